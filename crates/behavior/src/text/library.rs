use std::collections::BTreeMap;

use super::outline::{self, Line};
use super::tree::{KEYWORDS, TreeReader};
use super::{Arguments, Vocabulary};
use crate::{Behavior, BuildError, Node};

/// The most parts in all of a library's behaviours together, so that a short file can't take long to load.
const MAX_SIZE: usize = 200_000;

/// The behaviours that some text files define, by name.
///
/// ```
/// use throng_behavior::{Library, Vocabulary};
///
/// let vocabulary = Vocabulary::new()
///     .with_action("flee", |_| Ok("flee"))
///     .with_action("graze", |_| Ok("graze"))
///     .with_number("wolf_distance", |_| Ok("wolf distance"));
/// let text = "
/// behavior sheep
///     rules
///         when wolf_distance < 10: flee
///         otherwise: graze
/// ";
/// assert!(Library::load(&vocabulary, [("farm.behavior", text)])?.get("sheep").is_some());
///
/// let error = Library::load(&vocabulary, [("farm.behavior", &*text.replace("graze", "grase"))]).unwrap_err();
/// assert_eq!(error.to_string(), "farm.behavior:5: `grase` is no action, behaviour or keyword; did you mean `graze`?");
/// # Ok::<(), throng_behavior::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Library<A, F> {
    entries: BTreeMap<String, Entry<A, F>>,
}

#[derive(Clone, Debug)]
struct Entry<A, F> {
    node: Node<A, F>,
    behavior: Behavior<A, F>,
}

impl<A: Clone, F: Clone> Library<A, F> {
    /// Reads, checks and compiles some files, each given as its name and its text. A behaviour may use those of any
    /// of them. The error is the first mistake that was found.
    pub fn load<'a>(
        vocabulary: &Vocabulary<'_, A, F>,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, BuildError> {
        let mut lines = Vec::new();
        for (file, text) in files {
            lines.append(&mut outline::read(file, text)?);
        }
        let (mut definitions, mut names) = (BTreeMap::new(), Vec::new());
        for line in &lines {
            let name = defined_name(line, vocabulary)?;
            if let Some(first) = definitions.insert(name, line) {
                return Err(line.place.error(format!("`{name}` is already defined, at {}", first.place)));
            }
            names.push(name);
        }

        let mut reader = TreeReader::new(vocabulary, definitions);
        let (mut entries, mut size) = (BTreeMap::new(), 0);
        for (name, line) in names.into_iter().zip(&lines) {
            let node = reader.definition(name, line, &line.place)?;
            let behavior = Behavior::new(&node)?;
            size += behavior.0.size;
            if size > MAX_SIZE {
                return Err(line.place.error(format!("the behaviours up to here have more than {MAX_SIZE} parts")));
            }
            entries.insert(name.to_owned(), Entry { node, behavior });
        }
        Ok(Self { entries })
    }
}

impl<A, F> Library<A, F> {
    /// A behaviour, ready to run.
    pub fn get(&self, name: &str) -> Option<&Behavior<A, F>> {
        self.entries.get(name).map(|entry| &entry.behavior)
    }

    /// A behaviour as a branch, for use in a tree that is built in Rust.
    pub fn node(&self, name: &str) -> Option<Node<A, F>> {
        self.entries.get(name).map(|entry| entry.node.clone())
    }

    /// The names of the behaviours, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }
}

fn defined_name<'a, A, F>(line: &'a Line<'a>, vocabulary: &Vocabulary<'_, A, F>) -> Result<&'a str, BuildError> {
    let mut words = Arguments::of(line);
    if !(words.accept("behavior") || words.accept("behaviour")) {
        return Err(words.expected("`behavior` and a name, with the rest indented under it"));
    }
    let name = words.name()?;
    words.finish()?;
    match KEYWORDS.contains(&name).then_some("a keyword").or(vocabulary.describe(name)) {
        Some(what) => Err(words.error(format!("`{name}` is already {what}; give this behaviour another name"))),
        None => Ok(name),
    }
}
