//! Checks a description, lays out an agent's memory for it, and turns it into a program.

mod layout;
mod machine;
mod tree;

use std::sync::Arc;

use throng_store::StateHasher;

use self::layout::Layout;
use crate::describe::MAX_DEPTH;
use crate::program::{Detail, Heading, Program, Site};
use crate::{BuildError, Node, Place};

/// The most nodes, states, transitions and facts in a behaviour, counting a shared branch once for each use. It bounds
/// the work of a tick, and lets any of them be numbered in a slot of 16 bits.
const MAX_SIZE: usize = 10_000;

pub(crate) fn too_deep(place: &Place) -> BuildError {
    place.error(format!("this nests more than {MAX_DEPTH} deep, counting the behaviours that it uses"))
}

pub(crate) fn compile<A: Clone, F: Clone>(root: &Node<A, F>) -> Result<Program<A, F>, BuildError> {
    // The slots that last come before those that are shared, so a first pass finds how much room they need.
    let mut trial = Compiler::new(root, Layout::new(0));
    trial.block(root)?;
    let mut compiler = Compiler::new(root, Layout::new(trial.layout.lasting_len()));
    let root = compiler.block(root)?;

    let Compiler { layout, outline, size, .. } = compiler;
    let (fingerprint, memory_len) = (fingerprint(&outline), layout.len());
    Ok(Program { root, fingerprint, memory_len, cooldowns: layout.cooldowns, outline, size })
}

/// Covers all that was written, but not where, so that a memory outlives a change to comments or blank lines.
fn fingerprint<F>(outline: &[Heading<F>]) -> u32 {
    let mut hasher = StateHasher::new();
    for heading in outline {
        hasher.write(&(heading.depth as u32));
        hasher.write_slice(heading.label.as_bytes());
    }
    hasher.finish() as u32
}

struct Compiler<F> {
    layout: Layout,
    outline: Vec<Heading<F>>,
    /// The heading that new ones go under.
    parent: Option<Site>,
    size: usize,
    root_place: Place,
}

impl<F: Clone> Compiler<F> {
    fn new<A>(root: &Node<A, F>, layout: Layout) -> Self {
        Self { layout, outline: Vec::new(), parent: None, size: 0, root_place: root.0.place.clone() }
    }

    /// Adds a heading to the outline, and compiles what goes under it.
    fn under<T>(
        &mut self,
        (place, label): (&Place, Arc<str>),
        detail: Detail<F>,
        compile: impl FnOnce(&mut Self, Site) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let (facts, checked) = match &detail {
            Detail::Condition(condition) => (condition.len(), condition.check()),
            Detail::Score(score) => (score.factors.len(), score.check()),
            _ => (0, Ok(())),
        };
        checked.map_err(|problem| place.error(problem))?;
        self.size += 1 + facts;
        if self.size > MAX_SIZE {
            let problem = format!("this has more than {MAX_SIZE} parts, counting a shared branch once for each use");
            return Err(self.root_place.error(problem));
        }

        let (site, parent) = (self.outline.len(), self.parent);
        let depth = parent.map_or(0, |parent| self.outline[parent].depth + 1);
        self.outline.push(Heading { parent, depth, label, place: place.clone(), detail });
        self.parent = Some(site);
        let compiled = compile(self, site);
        self.parent = parent;
        compiled
    }

    /// Compiles some parts. If only one of them runs at a time, they share their slots.
    fn each<I, T>(
        &mut self,
        parts: impl IntoIterator<Item = I>,
        run_together: bool,
        mut compile: impl FnMut(&mut Self, I) -> Result<T, BuildError>,
    ) -> Result<Vec<T>, BuildError> {
        let start = self.layout.len();
        let (mut compiled, mut end) = (Vec::new(), start);
        for part in parts {
            self.layout.go_on_from(if run_together { end } else { start });
            compiled.push(compile(self, part)?);
            end = end.max(self.layout.len());
        }
        self.layout.go_on_from(end);
        Ok(compiled)
    }
}
