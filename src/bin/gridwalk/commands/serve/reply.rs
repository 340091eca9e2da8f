//! What a route sends back: an outcome as JSON, a file, or a refusal.

use std::io::{self, Write};

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gridwalk::tour::Outcome;
use gridwalk::write::{Format, Picture, PictureFormat};
use gridwalk::{Budget, Cell, Error, GaveUp};
use serde::Serialize;
use serde_json::{Value, json};

use crate::shared::Style;

const LARGEST_FILE: usize = 64 << 20;

const FORMATS: [(&str, Style, &str); 9] = [
    ("plain", Style::Text(Format::Plain), "text/plain; charset=utf-8"),
    ("grid", Style::Text(Format::Grid), "text/plain; charset=utf-8"),
    ("cells", Style::Text(Format::Cells), "text/plain; charset=utf-8"),
    ("chess", Style::Text(Format::Chess), "text/plain; charset=utf-8"),
    ("csv", Style::Text(Format::Csv), "text/csv; charset=utf-8"),
    ("json", Style::Text(Format::Json), "application/json"),
    ("svg", Style::Picture(PictureFormat::Svg), "image/svg+xml"),
    ("png", Style::Picture(PictureFormat::Png), "image/png"),
    ("gif", Style::Picture(PictureFormat::Gif), "image/gif"),
];

pub type Reply = Result<Response, Refusal>;

/// Why a request has no answer, and which of its fields is at fault, if one is.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'static str>,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, error: error.into(), field: None }
    }

    pub fn bad(error: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    /// Blames a field. Running out of time or memory is no field's fault.
    pub fn about(self, field: &'static str) -> Self {
        Self { field: (self.status == StatusCode::BAD_REQUEST).then_some(field), ..self }
    }
}

/// For `map_err`: bad input is the fault of `field`.
pub fn about(field: &'static str) -> impl Fn(Error) -> Refusal {
    move |error| Refusal::from(error).about(field)
}

impl From<GaveUp> for Refusal {
    fn from(limit: GaveUp) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, limit.to_string())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::GaveUp(limit) => limit.into(),
            other => Self::bad(other.to_string()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

pub fn style_named(name: &str) -> Result<Style, Refusal> {
    let known = FORMATS.iter().find(|format| format.0 == name).map(|format| format.1);
    let names = || FORMATS.map(|format| format.0).join(", ");
    known.ok_or_else(|| Refusal::bad(format!("the formats are {}", names())).about("format"))
}

pub fn answer(body: impl Serialize) -> Reply {
    Ok(Json(body).into_response())
}

/// A cell as the routes write it.
pub fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

/// `found` gives the fields of the answer, as an object.
pub fn outcome<T>(outcome: Outcome<T>, found: impl FnOnce(T) -> Value) -> Reply {
    answer(match outcome.map(found) {
        Outcome::Found(mut fields) => {
            fields["status"] = "found".into();
            fields
        }
        Outcome::Impossible(obstacle) => json!({"status": "none", "reason": obstacle.to_string()}),
        Outcome::GaveUp(limit) => json!({"status": "unknown", "reason": limit.to_string()}),
    })
}

/// The answer in `outcome`, for a file, which has no way to say that there is none.
pub fn required<T>(outcome: Outcome<T>) -> Result<T, Refusal> {
    match outcome {
        Outcome::Found(answer) => Ok(answer),
        Outcome::Impossible(obstacle) => {
            Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, format!("no tour: {obstacle}")))
        }
        Outcome::GaveUp(limit) => Err(limit.into()),
    }
}

/// A file is made whole before any of it is sent, so that a limit never leaves the user with half of one.
pub fn file(style: Style, write: impl FnOnce(&mut Draft) -> Result<(), Error>) -> Reply {
    let mut draft = Draft(Vec::new());
    write(&mut draft)?;
    let media_type = FORMATS.iter().find(|format| format.1 == style).map_or("text/plain", |format| format.2);
    Ok(([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, "attachment")], draft.0)
        .into_response())
}

pub fn picture(picture: &Picture, format: PictureFormat, budget: &Budget) -> Reply {
    file(Style::Picture(format), |out| picture.write(format, budget, out))
}

/// A file in memory, of limited size.
pub struct Draft(Vec<u8>);

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_FILE {
            let limit = LARGEST_FILE >> 20;
            return Err(io::Error::other(format!(
                "the file would be over {limit} MiB: use the command line"
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
