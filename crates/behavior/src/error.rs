use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use throng_math::OutOfRange;

/// Where a part of a behaviour was written: in a text file, or in your Rust source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file's name.
    pub file: Arc<str>,
    /// The line, counted from 1.
    pub line: u32,
}

impl Place {
    #[track_caller]
    pub(crate) fn of_caller() -> Self {
        let caller = Location::caller();
        Self { file: caller.file().into(), line: caller.line() }
    }

    pub(crate) fn error(&self, problem: impl Into<String>) -> BuildError {
        BuildError { place: self.clone(), problem: problem.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

/// A mistake in a behaviour, found while it was read or compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct BuildError {
    /// Where the mistake is.
    pub place: Place,
    /// What is wrong, and what to do about it.
    pub problem: String,
}

/// Why a tick came to nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TickError {
    /// An action raised an error. All that was running has been halted, and the next tick starts from the top.
    #[error("{place}: `{action}` raised an error: {error}")]
    #[non_exhaustive]
    Action {
        /// Where the action was written.
        place: Place,
        /// The action, as it was written.
        action: Arc<str>,
        /// What it raised.
        error: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The time step is negative, infinite or NaN. Nothing has changed.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// The end of a message about an unknown name: the nearest of the known ones, or else a few of them.
#[doc(hidden)]
pub fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 8;
    /// Comparing two names takes the product of their lengths.
    const LETTERS_COMPARED: usize = 100;
    let start = |name: &str| name.chars().take(LETTERS_COMPARED).collect::<String>().to_lowercase();
    let unknown = start(unknown);
    let distance = |name: &str| strsim::osa_distance(&unknown, &start(name));
    let mut known: Vec<_> = known.into_iter().map(|name| (distance(name), name)).collect();
    known.sort_unstable();
    match known[..] {
        [] => String::new(),
        [(distance, name), ..] if distance <= unknown.len().div_ceil(3) => format!("; did you mean `{name}`?"),
        _ => {
            let listed: Vec<_> = known.iter().take(MOST_LISTED).map(|(_, name)| format!("`{name}`")).collect();
            format!("; try {}{}", listed.join(", "), if known.len() > MOST_LISTED { " and others" } else { "" })
        }
    }
}
