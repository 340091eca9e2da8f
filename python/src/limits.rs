//! Running work without the GIL, and turning its failures into exceptions.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use gridwalk::tour::{Obstacle, Outcome};
use gridwalk::{Budget, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(gridwalk._errors, NoTour);
pyo3::import_exception!(gridwalk._errors, GaveUp);

/// How long Ctrl-C may go unnoticed.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// What the program's main thread has, so that the engines behave as they do there.
const STACK_BYTES: usize = 8 << 20;

pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::GaveUp(limit) => GaveUp::new_err(limit.to_string()),
        Error::Io(error) => error.into(),
        other => PyValueError::new_err(other.to_string()),
    }
}

/// The answer, or the reason that there is no tour.
pub fn settled<T>(outcome: Outcome<T>) -> PyResult<Result<T, Obstacle>> {
    match outcome {
        Outcome::Found(answer) => Ok(Ok(answer)),
        Outcome::Impossible(obstacle) => Ok(Err(obstacle)),
        Outcome::GaveUp(limit) => Err(raise(limit)),
    }
}

pub fn found<T>(outcome: Outcome<T>) -> PyResult<T> {
    settled(outcome)?.map_err(|obstacle| NoTour::new_err(obstacle.to_string()))
}

/// What a call may spend. Each call starts its own clock.
#[pyclass(frozen, module = "gridwalk._native")]
#[derive(Default)]
pub struct Limits {
    threads: usize,
    timeout: Option<Duration>,
    max_memory: Option<u64>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(threads: Option<usize>, timeout: Option<f64>, max_memory: Option<u64>) -> Self {
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self { threads: threads.unwrap_or(0), timeout, max_memory }
    }
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let budget = Budget::new().with_threads(self.threads);
        let budget = self.timeout.into_iter().fold(budget, Budget::with_timeout);
        self.max_memory.into_iter().fold(budget, Budget::with_max_memory)
    }

    /// Runs `work` on its own thread, while this one watches for Ctrl-C without holding the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let budget = &self.budget();
        py.detach(|| {
            thread::scope(|scope| {
                let (running, ended) = channel::<()>();
                let worker =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        let _running = running;
                        work(budget)
                    })?;
                while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| budget.cancel())?;
                }
                worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(raise)
            })
        })
    }
}
