use std::fmt;
use std::path::{Path, PathBuf};

use throng_behavior::BuildError;

pub(super) const PATH_ADVICE: &str = "write a path with `/`, or between 'single quotes'";

/// A mistake in a scene, or in a file that it names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct SceneError {
    /// The file that has it.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: Option<u32>,
    /// What is wrong, and what to do about it.
    pub problem: String,
}

impl SceneError {
    pub(crate) fn of_file(file: &Path, problem: impl ToString) -> Self {
        Self { file: file.to_owned(), line: None, problem: problem.to_string() }
    }

    pub(crate) fn at(file: &Path, text: &str, offset: usize, problem: String) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1;
        Self { file: file.to_owned(), line: Some(line), problem }
    }

    pub(super) fn of_toml(file: &Path, text: &str, error: &toml::de::Error) -> Self {
        let message = error.message().trim_end();
        let problem = with_nearest_name(message).unwrap_or_else(|| match message {
            _ if message.contains("escape") || message.contains("unicode") => {
                format!("{message}; {PATH_ADVICE}")
            }
            _ => message.replace("missing field", "this table needs the key"),
        });
        Self::at(file, text, error.span().map_or(0, |span| span.start), problem)
    }
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`".
fn with_nearest_name(message: &str) -> Option<String> {
    let sorts = [("unknown field", "key"), ("unknown variant", "choice")];
    let (_, sort) = sorts.into_iter().find(|(start, _)| message.starts_with(start))?;
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next()?;
    Some(format!("there is no {sort} `{unknown}` here{}", throng_behavior::suggest(unknown, names)))
}

impl From<BuildError> for SceneError {
    fn from(error: BuildError) -> Self {
        Self { file: (&*error.place.file).into(), line: Some(error.place.line), problem: error.problem }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file.display(), self.problem),
            None => write!(formatter, "{}: {}", self.file.display(), self.problem),
        }
    }
}
