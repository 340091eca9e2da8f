//! Long work: its limits, Ctrl-C, the progress line and `--stats`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use gridwalk::{Budget, GaveUp, Progress};
use indicatif::{HumanBytes, HumanCount, ProgressBar};

use super::{Failure, output};

static STARTED: OnceLock<Instant> = OnceLock::new();
static PROGRESS_LINE: OnceLock<ProgressBar> = OnceLock::new();

pub fn start_clock() {
    STARTED.get_or_init(Instant::now);
}

/// Writes a line to standard error, clear of the progress line. A closed stream is no error.
pub fn note(message: impl Display) {
    clear_of_progress(|| drop(io::stderr().write_all(format!("{message}\n").as_bytes())));
}

/// Runs `write` with the progress line out of its way.
pub fn clear_of_progress<T>(write: impl FnOnce() -> T) -> T {
    match PROGRESS_LINE.get() {
        Some(line) => line.suspend(write),
        None => write(),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct WorkArgs {
    /// Use at most N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Give up rather than use more memory than this, such as 500M or 8G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Report placements, states, time and memory on standard error
    #[arg(long)]
    stats: bool,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

/// K, M, G and T are powers of 1024, as in `sort` and `docker`; KB, MB, GB and TB of 1000.
pub fn size(text: &str) -> Result<u64, String> {
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let scale = match unit.as_bytes() {
        [] | b"b" => Some(1.0),
        [prefix, rest @ ..] => {
            let power = b"kmgt".iter().position(|known| known == prefix);
            let base = match rest {
                b"" | b"i" | b"ib" => Some(1024f64),
                b"b" => Some(1000f64),
                _ => None,
            };
            base.zip(power).map(|(base, power)| base.powi(power as i32 + 1))
        }
    };
    let bytes = amount.trim().parse::<f64>().ok().zip(scale).map(|(amount, scale)| amount * scale);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size such as 500M or 8G".into())
}

/// Work under way. Dropping it clears the progress line and reports `--stats`.
pub struct Work {
    budget: Budget,
    stats: bool,
}

impl WorkArgs {
    /// Starts the time limit and takes over Ctrl-C. Call it once, after the input has arrived.
    pub fn start(&self) -> Work {
        let mut budget = Budget::new().with_threads(self.threads.map_or(0, usize::from));
        if let Some(timeout) = self.timeout {
            budget = budget.with_timeout(timeout);
        }
        if let Some(bytes) = self.max_memory {
            budget = budget.with_max_memory(bytes);
        }
        let interrupted = budget.clone();
        // Without a handler Ctrl-C still ends the program, so a failure to set one is no error.
        let _ = ctrlc::set_handler(move || {
            // A second Ctrl-C does not wait, even for a reader that has stalled.
            if interrupted.check() == Err(GaveUp::Cancelled) {
                output::remove_drafts();
                std::process::exit(Failure::INTERRUPTED.into());
            }
            interrupted.cancel();
        });
        Work { budget, stats: self.stats }
    }
}

impl Work {
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Shows progress on a terminal once the work proves long, until [`Work::hide_progress`].
    pub fn show_progress(&self) {
        if !io::stderr().is_terminal() {
            return;
        }
        let line = PROGRESS_LINE.get_or_init(ProgressBar::new_spinner);
        let budget = self.budget.clone();
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(Duration::from_millis(500));
            while !line.is_finished() {
                line.set_message(describe(budget.progress()));
                line.tick();
                thread::sleep(Duration::from_millis(100));
            }
        });
    }

    /// Call before writing the answer, which may go to the same terminal.
    pub fn hide_progress(&self) {
        if let Some(line) = PROGRESS_LINE.get() {
            line.finish_and_clear();
        }
    }
}

fn describe(progress: Progress) -> String {
    let Progress { placements, states, found, done, total, memory, .. } = progress;
    let seconds = STARTED.get().map_or(0, |started| started.elapsed().as_secs());
    let figures = [
        (total > 0).then(|| format!("{} of {} cells", HumanCount(done), HumanCount(total))),
        (found > 0).then(|| format!("{} found", HumanCount(found))),
        (placements > 0).then(|| format!("{} placements", HumanCount(placements))),
        (states > 0).then(|| format!("{} states", HumanCount(states))),
        (memory > 0).then(|| HumanBytes(memory).to_string()),
        Some(format!("{seconds} s")),
    ];
    figures.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl Drop for Work {
    fn drop(&mut self) {
        self.hide_progress();
        if self.stats {
            let Progress { placements, states, found, .. } = self.budget.progress();
            let seconds = STARTED.get().map_or(0.0, |started| started.elapsed().as_secs_f64());
            let memory = peak_memory().map_or("not known".into(), |bytes| HumanBytes(bytes).to_string());
            note(format_args!(
                "found: {found}\nplacements: {placements}\nstates: {states}\ntime: {seconds:.3} s\nmemory: {memory}"
            ));
        }
    }
}

/// Peak resident bytes.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_take_the_usual_units() {
        for (text, bytes) in [("77", 77), ("2k", 2048), ("50MB", 50_000_000), ("1.5 GiB", 3 << 29)] {
            assert_eq!(size(text), Ok(bytes));
        }
        for text in ["", "0", "-1G", "G", "5X", "nan"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
