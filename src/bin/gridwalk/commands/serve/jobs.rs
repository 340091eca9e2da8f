//! Runs each request on a thread of its own, within limits, for as long as its client waits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::Response;
use gridwalk::Budget;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::reply::{Refusal, style_named};
use crate::shared::{Style, work};

const MOST_AT_ONCE: usize = 8;
const LARGEST_BODY: usize = 16 << 20;
/// How long a request may wait for its turn, and then for its body.
const PATIENCE: Duration = Duration::from_secs(10);

pub type Handler = fn(&Job) -> Result<Response, Refusal>;

pub struct Jobs {
    timeout: Duration,
    max_memory: u64,
    threads: usize,
    turns: Arc<Semaphore>,
}

/// One request, as its handler sees it.
pub struct Job {
    pub body: Bytes,
    pub budget: Budget,
    /// The time that the budget began with.
    pub timeout: Duration,
    /// The format of the file asked for, in place of the page's JSON.
    pub download: Option<Style>,
    query: HashMap<String, String>,
}

impl Job {
    pub fn json<Body: DeserializeOwned>(&self) -> Result<Body, Refusal> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Refusal::bad(format!("the request is malformed: {error}")))
    }

    /// A parameter of the query string, unless it is missing or empty.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }
}

/// The server drops a request's future when its connection closes, and this with it.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Jobs {
    pub fn new(timeout: Duration, max_memory: u64, threads: usize) -> Self {
        Self { timeout, max_memory, threads, turns: Arc::new(Semaphore::new(MOST_AT_ONCE)) }
    }

    pub async fn run(self: Arc<Self>, handler: Handler, request: Request) -> Result<Response, Refusal> {
        let Query(query) = Query::<HashMap<String, String>>::try_from_uri(request.uri())
            .map_err(|error| Refusal::bad(error.body_text()))?;
        let download = query.get("format").map(|name| style_named(name)).transpose()?;
        let asked = query.get("timeout").map(|text| work::seconds(text)).transpose();
        let asked = asked.map_err(|error| Refusal::bad(error).about("timeout"))?;
        let time = asked.map_or(self.timeout, |asked| asked.min(self.timeout));

        // The turn comes first, so that only so many bodies are ever in memory.
        let Ok(Ok(turn)) = timeout(PATIENCE, self.turns.clone().acquire_owned()).await else {
            let message = format!("the server is busy with {MOST_AT_ONCE} other requests: try again soon");
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
        };
        let body = read_body(request).await?;
        let budget =
            Budget::new().with_threads(self.threads).with_max_memory(self.max_memory).with_timeout(time);
        let _cancel = CancelOnDrop(budget.clone());
        let job = Job { body, budget, timeout: time, download, query };
        let answer = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            handler(&job)
        });
        let failed = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed, which is a bug");
        answer.await.map_err(failed)?
    }
}

async fn read_body(request: Request) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("the page takes at most {} MiB: use the command line", LARGEST_BODY >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let declared =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if declared.is_some_and(|length: u64| length > LARGEST_BODY as u64) {
        return Err(too_large());
    }
    match timeout(PATIENCE, to_bytes(request.into_body(), LARGEST_BODY)).await {
        // The only other failure is a broken connection, which no answer reaches.
        Ok(body) => body.map_err(|_| too_large()),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's body did not arrive in time")),
    }
}

pub async fn status(State(jobs): State<Arc<Jobs>>) -> Json<Value> {
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "running": MOST_AT_ONCE - jobs.turns.available_permits(),
        "timeout": jobs.timeout.as_secs_f64(),
        "max_memory": jobs.max_memory,
        "max_body": LARGEST_BODY,
    }))
}
