use std::{fmt, io};

/// Why a call has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed or past a stated limit. The sentence names the cause and the place.
    #[error("{0}")]
    Input(String),
    /// The [`Budget`](crate::Budget) ran out. A call that returns an
    /// [`Outcome`](crate::tour::Outcome) reports this there instead.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// A read or write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn input(sentence: impl Into<String>) -> Self {
        Self::Input(sentence.into())
    }
}

/// The limit that ended the work. It says nothing about whether an answer exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GaveUp {
    /// The time limit passed.
    Time,
    /// The work would not fit in memory.
    #[non_exhaustive]
    Memory {
        /// The least that it would need, in bytes.
        needed: u64,
        /// What it was allowed, in bytes.
        limit: u64,
    },
    /// [`Budget::cancel`](crate::Budget::cancel) was called.
    Cancelled,
}

impl std::error::Error for GaveUp {}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time => f.write_str("gave up at the time limit"),
            Self::Memory { needed: u64::MAX, limit } => {
                write!(f, "gave up: this needs far more than the limit of {} of memory", Size(limit))
            }
            Self::Memory { needed, limit } => write!(
                f,
                "gave up: this needs at least {} of memory, and the limit is {}",
                Size(needed),
                Size(limit)
            ),
            Self::Cancelled => f.write_str("interrupted"),
        }
    }
}

struct Size(u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        match self.0.max(1).ilog(1024) as usize {
            0 => write!(f, "{} bytes", self.0),
            power => {
                let amount = self.0 as f64 / 1024f64.powi(power as i32);
                write!(f, "{amount:.1} {}", UNITS[power - 1])
            }
        }
    }
}

/// The user's text for a message: in quotes, cut short, with control characters made visible.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut shown = String::from('"');
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "\""
}
