use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be imported. It prints as `keep.obj:212: face uses vertex 9001, but there are 8640`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportError {
    /// The file at fault.
    pub file: PathBuf,
    /// The line, counted from 1, in a format that has lines.
    pub line: Option<usize>,
    /// What is wrong, and in which part of the file.
    pub cause: String,
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_located(formatter, &self.file, self.line, &self.cause)
    }
}

impl std::error::Error for ImportError {}

/// Something that the import worked round, such as a missing texture. It prints as an error does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file at fault.
    pub file: PathBuf,
    /// The line, counted from 1, in a format that has lines.
    pub line: Option<usize>,
    /// What is wrong, and what was done instead.
    pub cause: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_located(formatter, &self.file, self.line, &self.cause)
    }
}

fn write_located(formatter: &mut fmt::Formatter<'_>, file: &Path, line: Option<usize>, cause: &str) -> fmt::Result {
    match line {
        Some(line) => write!(formatter, "{}:{line}: {cause}", file.display()),
        None => write!(formatter, "{}: {cause}", file.display()),
    }
}

/// An error on its way up through a reader, which gathers its place as it goes and its file at the top.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

impl Fault {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_file(self, file: &Path) -> ImportError {
        ImportError { file: file.to_owned(), line: self.line, cause: self.cause }
    }
}

/// Makes a [`Fault`] from a format string.
macro_rules! fault {
    ($($words:tt)*) => { $crate::error::Fault::new(format_args!($($words)*)) };
}
pub(crate) use fault;

/// Says which part of a file a fault is in.
pub(crate) trait Within {
    /// Puts, for example, `accessor 3: ` before the cause.
    fn within(self, kind: &str, which: impl fmt::Display) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, kind: &str, which: impl fmt::Display) -> Self {
        self.map_err(|fault| Fault { cause: format!("{kind} {which}: {}", fault.cause), ..fault })
    }
}
