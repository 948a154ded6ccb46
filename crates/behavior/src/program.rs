//! A behaviour in the form that runs.
//!
//! Parts that never run together share their slots of an agent's memory, so a memory grows with the depth of a tree
//! and not with its size. That works because every part leaves its slots zero when it ends or is halted, and zero
//! means "not begun". Only cooldowns and the current child of a state have slots that last.

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use crate::jumps::Jumps;
use crate::memory::{Bits, Pick, Slot, Stopwatch};
use crate::time::Beats;
use crate::{Condition, History, Place, Score};

/// The slot that tells whose memory this is.
pub(crate) const FINGERPRINT: Slot<u32> = Slot::at(0);

#[derive(Debug)]
pub(crate) struct Program<A, F> {
    pub(crate) root: Block<A, F>,
    pub(crate) fingerprint: u32,
    pub(crate) memory_len: usize,
    /// The beats that each cooldown has left.
    pub(crate) cooldowns: Vec<Slot<Beats>>,
    pub(crate) outline: Vec<Heading<F>>,
    /// The number of nodes, states, transitions and facts.
    pub(crate) size: usize,
}

/// An index into the outline.
pub(crate) type Site = usize;

/// One line of the behaviour as it was written, with shared branches written out.
#[derive(Debug)]
pub(crate) struct Heading<F> {
    pub(crate) parent: Option<Site>,
    pub(crate) depth: usize,
    pub(crate) label: Arc<str>,
    pub(crate) place: Place,
    pub(crate) detail: Detail<F>,
}

/// What an explanation can tell about a line.
#[derive(Debug)]
pub(crate) enum Detail<F> {
    None,
    /// Its children are tried from first to last.
    Alternatives,
    Condition(Condition<F>),
    Score(Score<F>),
    Cooldown(Slot<Beats>),
}

/// Steps joined by jumps, of which one at a time is running.
#[derive(Debug)]
pub(crate) struct Block<A, F> {
    pub(crate) guard: Option<Condition<F>>,
    pub(crate) steps: Vec<Step<A, F>>,
    pub(crate) bookmark: Bookmark,
}

/// A slot for the step of a block that is running, and for whether that is an action which has been suspended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark(pub(crate) Pick);

impl Bookmark {
    #[inline]
    pub(crate) fn get(self, memory: &[u8]) -> Option<(usize, bool)> {
        self.0.get(memory).map(|mark| (mark >> 1, mark & 1 == 1))
    }

    #[inline]
    pub(crate) fn set(self, memory: &mut [u8], step: usize, is_suspended: bool) {
        self.0.set(memory, Some(step << 1 | usize::from(is_suspended)));
    }

    #[inline]
    pub(crate) fn clear(self, memory: &mut [u8]) {
        self.0.set(memory, None);
    }
}

#[derive(Debug)]
pub(crate) struct Step<A, F> {
    pub(crate) op: Op<A, F>,
    pub(crate) jumps: Jumps,
    pub(crate) site: Site,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Op<A, F> {
    Act(A),
    Check(Condition<F>),
    /// With the bytes that it and the blocks inside it use.
    Control(Box<Control<A, F>>, Range<usize>),
}

/// A step with a memory of its own, or with blocks inside it.
#[derive(Debug)]
pub(crate) enum Control<A, F> {
    Constant(bool),
    Wait { duration: Beats, watch: Stopwatch },
    Guarded(Block<A, F>),
    Loop { goes_on: bool, limit: Option<(u32, Slot<u32>)>, body: Block<A, F> },
    Cooldown { duration: Beats, left: Slot<Beats>, body: Block<A, F> },
    TimeLimit { duration: Beats, watch: Stopwatch, body: Block<A, F> },
    Shuffle(Shuffle<A, F>),
    Parallel(Parallel<A, F>),
    Rules { current: Pick, rules: Vec<Block<A, F>> },
    Layers(Vec<Block<A, F>>),
    Choice(Choice<A, F>),
    Machine(Machine<A, F>),
}

impl<A, F> Control<A, F> {
    /// The blocks directly inside it that may be running. A machine's are in its states.
    pub(crate) fn live_blocks(&self, memory: &[u8]) -> &[Block<A, F>] {
        match self {
            Self::Constant(_) | Self::Wait { .. } | Self::Machine(_) => &[],
            Self::Guarded(body)
            | Self::Loop { body, .. }
            | Self::Cooldown { body, .. }
            | Self::TimeLimit { body, .. } => slice::from_ref(body),
            Self::Parallel(Parallel { children, .. }) | Self::Layers(children) => children,
            Self::Shuffle(Shuffle { current, children: blocks, .. })
            | Self::Rules { current, rules: blocks }
            | Self::Choice(Choice { current, options: blocks, .. }) => current.among(memory, blocks),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Shuffle<A, F> {
    pub(crate) goes_on: bool,
    pub(crate) current: Pick,
    pub(crate) tried: Bits,
    pub(crate) children: Vec<Block<A, F>>,
}

#[derive(Debug)]
pub(crate) struct Parallel<A, F> {
    pub(crate) needed: usize,
    pub(crate) succeeded: Bits,
    pub(crate) failed: Bits,
    pub(crate) children: Vec<Block<A, F>>,
}

#[derive(Debug)]
pub(crate) struct Choice<A, F> {
    pub(crate) margin: f32,
    pub(crate) hold: Beats,
    pub(crate) current: Pick,
    pub(crate) watch: Stopwatch,
    pub(crate) scores: Vec<Score<F>>,
    pub(crate) options: Vec<Block<A, F>>,
}

/// The number of a machine's outermost state.
pub(crate) const ROOT: usize = 0;

/// States in document order, so that the outermost is first and each is followed by those inside it.
#[derive(Debug)]
pub(crate) struct Machine<A, F> {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) states: Vec<Vertex<A, F>>,
}

/// Where a state is among the others.
#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) parent: Option<usize>,
    pub(crate) depth: usize,
    pub(crate) children: Vec<usize>,
    /// All the states inside it, however deep.
    pub(crate) inside: Range<usize>,
    pub(crate) is_concurrent: bool,
}

#[derive(Debug)]
pub(crate) struct Vertex<A, F> {
    pub(crate) site: Site,
    pub(crate) history: Option<History>,
    pub(crate) ending: Option<bool>,
    pub(crate) on_entry: Vec<(Site, A)>,
    pub(crate) on_exit: Vec<(Site, A)>,
    pub(crate) edges: Vec<Edge<A, F>>,
    /// With how it ended on the last tick, if it did: 0 for failure and 1 for success.
    pub(crate) activity: Option<(Block<A, F>, Pick)>,
    /// For a state that is in one child at a time, which. It lasts after the state is left, and so is its history.
    pub(crate) current: Option<Pick>,
    /// The site of the transition that led here, or that of the outermost state if the machine started here.
    pub(crate) entered_by: Pick,
    /// Only if a transition asks for it.
    pub(crate) age: Option<Stopwatch>,
    /// The bytes of its own slots, apart from `current`.
    pub(crate) slots: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Edge<A, F> {
    pub(crate) site: Site,
    pub(crate) source: usize,
    pub(crate) route: Option<Route>,
    pub(crate) outcome: Option<bool>,
    pub(crate) after: Beats,
    pub(crate) condition: Option<Condition<F>>,
    pub(crate) effects: Vec<(Site, A)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(crate) target: usize,
    /// The state that is not left, though all inside it are: SCXML's transition domain.
    pub(crate) domain: usize,
}

impl<A, F> Machine<A, F> {
    /// The children that a state is in, or was in when it was left.
    pub(crate) fn current_children(&self, state: usize, memory: &[u8]) -> &[usize] {
        let children = &self.shapes[state].children;
        self.states[state].current.map_or(children, |current| current.among(memory, children))
    }

    /// Whether a state has reached a final child, or a concurrent one's children have, and if so whether with success.
    pub(crate) fn finish(&self, state: usize, memory: &[u8]) -> Option<bool> {
        let children = self.current_children(state, memory);
        if !self.shapes[state].is_concurrent {
            return self.states[*children.first()?].ending;
        }
        let mut all_succeeded = true;
        for &child in children {
            match self.finish(child, memory) {
                Some(false) => return Some(false),
                finish => all_succeeded &= finish.is_some(),
            }
        }
        all_succeeded.then_some(true)
    }

    /// Whether a running machine is in a state.
    pub(crate) fn is_in(&self, state: usize, memory: &[u8]) -> bool {
        let holds_it = |parent| self.current_children(parent, memory).contains(&state) && self.is_in(parent, memory);
        self.shapes[state].parent.is_none_or(holds_it)
    }
}
