//! The text format: lines are cut into words, nested by their indentation, and read as nodes.

mod expression;
mod library;
mod machine;
mod outline;
mod tree;
mod vocabulary;
mod words;

pub use library::Library;
pub use vocabulary::Vocabulary;
pub use words::Arguments;
