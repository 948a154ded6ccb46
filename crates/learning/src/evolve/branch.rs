//! Walking and printing a tree.

use std::fmt;

use super::Grammar;
use super::kind::{BLANK, MAX_CONSTANTS};

const INDENT: usize = 4;

/// A tree is its nodes in preorder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) kind: usize,
    pub(super) constants: [f32; MAX_CONSTANTS],
    /// How many nodes its branch has, and how many levels.
    pub(super) size: u16,
    pub(super) height: u8,
}

impl Node {
    /// A node that has yet to be measured.
    pub(super) fn new(kind: usize, constants: [f32; MAX_CONSTANTS]) -> Self {
        Self { kind, constants, size: 0, height: 0 }
    }
}

/// A node of an evolved tree, with all that is under it.
///
/// Printed, it is the texts of its [`Kind`](super::Kind)s. A width indents every line: `format!("{branch:4}")`.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub(super) grammar: &'a Grammar,
    pub(super) nodes: &'a [Node],
}

impl<'a> Branch<'a> {
    /// The place of its kind in the list that the grammar was made from.
    pub fn kind(self) -> usize {
        self.nodes[0].kind
    }

    /// Its constants, in the order that its kind has them.
    pub fn constants(self) -> &'a [f32] {
        &self.nodes[0].constants[..self.grammar.kinds[self.kind()].constants.len()]
    }

    /// Its children, in the order that its kind has them.
    pub fn children(self) -> impl Iterator<Item = Branch<'a>> + Clone {
        let mut rest = &self.nodes[1..];
        std::iter::from_fn(move || Some(Branch { nodes: rest.split_off(..usize::from(rest.first()?.size))?, ..self }))
    }

    /// How many nodes it has, itself included.
    pub fn size(self) -> usize {
        self.nodes.len()
    }

    fn write_lines(self, indent: usize, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:indent$}", "")?;
        let mut below = Vec::new();
        self.write_text(&mut below, formatter)?;
        below.into_iter().try_for_each(|child| {
            writeln!(formatter)?;
            child.write_lines(indent + INDENT, formatter)
        })
    }

    /// Writes its text with the blanks filled, and gathers the children for which there was no blank.
    fn write_text(self, below: &mut Vec<Self>, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut constants, mut children) = (self.constants().iter(), self.children());
        for (place, piece) in self.grammar.kinds[self.kind()].text.split(BLANK).enumerate() {
            if place > 0 {
                if let Some(constant) = constants.next() {
                    write!(formatter, "{constant}")?;
                } else if let Some(child) = children.next() {
                    child.write_text(below, formatter)?;
                }
            }
            formatter.write_str(piece)?;
        }
        below.extend(children);
        Ok(())
    }
}

impl fmt::Display for Branch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_lines(formatter.width().unwrap_or(0), formatter)
    }
}

impl fmt::Debug for Branch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Branch").field(&self.to_string()).finish()
    }
}
