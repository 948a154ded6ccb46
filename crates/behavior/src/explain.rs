use std::fmt;
use std::sync::Arc;

use crate::program::{Block, Control, Detail, Heading, Machine, Op, Program, ROOT, Site};
use crate::{Agent, Place, time};

/// What one agent is doing and why: its whole behaviour, line by line, with what is running and what it senses.
///
/// It prints as the running lines, and the alternatives that were passed over for them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Every line, each followed by those inside it. Rules are in order of priority.
    pub lines: Vec<ExplainedLine>,
}

/// A node, state or transition in an [`Explanation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainedLine {
    /// How many lines it is inside.
    pub depth: usize,
    /// What it says, as the text format has it.
    pub text: Arc<str>,
    /// Where it was written.
    pub place: Place,
    /// Whether it is running, or in a suspended layer.
    pub is_active: bool,
    /// Whether it is active, or shows why something that would come first is not.
    pub is_relevant: bool,
    /// Its facts, score or timer, or the transition that led to it. It may be empty.
    pub note: String,
}

impl Explanation {
    pub(crate) fn new<A, F>(program: &Program<A, F>, agent: &impl Agent<Fact = F>, memory: &[u8]) -> Self {
        let outline = &program.outline;
        let (lines, is_blocked): (_, Vec<_>) = outline.iter().map(|heading| read(heading, agent, memory)).unzip();
        let mut tracer = Tracer { outline, memory, lines };
        tracer.block(&program.root);
        tracer.mark_passed_over(&is_blocked);
        Self { lines: tracer.lines }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.lines.iter().any(|line| line.is_active) {
            return writeln!(formatter, "nothing is running");
        }
        for line in self.lines.iter().filter(|line| line.is_relevant) {
            let mark = if line.is_active { '>' } else { '-' };
            write!(formatter, "{:indent$}{mark} {}", "", line.text, indent = 2 * line.depth)?;
            if !line.note.is_empty() {
                write!(formatter, "  ({})", line.note)?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

/// A line with what can be said of it whether it is running or not, and whether that keeps it from running.
fn read<F>(heading: &Heading<F>, agent: &impl Agent<Fact = F>, memory: &[u8]) -> (ExplainedLine, bool) {
    let (note, is_blocked) = match &heading.detail {
        Detail::Condition(condition) => (condition.readings(agent), !condition.holds(agent)),
        Detail::Score(score) => (format!("scores {:.2}", score.value(agent)), false),
        Detail::Cooldown(left) if left.get(memory) == time::FOREVER => ("never again".to_owned(), true),
        Detail::Cooldown(left) if left.get(memory) > 0 => {
            (format!("{:.1}s left", time::seconds(left.get(memory))), true)
        }
        _ => (String::new(), false),
    };
    let (text, place) = (heading.label.clone(), heading.place.clone());
    (ExplainedLine { depth: heading.depth, text, place, is_active: false, is_relevant: false, note }, is_blocked)
}

/// Follows the bookmarks of a memory down to what is running.
struct Tracer<'a, F> {
    outline: &'a [Heading<F>],
    memory: &'a [u8],
    lines: Vec<ExplainedLine>,
}

impl<F> Tracer<'_, F> {
    fn block<A>(&mut self, block: &Block<A, F>) {
        let Some((at, is_suspended)) = block.bookmark.get(self.memory) else { return };
        let Some(step) = block.steps.get(at) else { return };
        self.activate(step.site);
        match &step.op {
            Op::Act(_) if is_suspended => self.lines[step.site].note = "suspended".to_owned(),
            Op::Control(control, _) => self.control(step.site, control),
            _ => {}
        }
    }

    fn control<A>(&mut self, site: Site, control: &Control<A, F>) {
        match control {
            Control::Wait { watch, .. } | Control::TimeLimit { watch, .. } => {
                self.lines[site].note = format!("{:.1}s so far", time::seconds(watch.get(self.memory)));
            }
            Control::Loop { limit: Some((_, rounds)), .. } => {
                self.lines[site].note = format!("{} so far", rounds.get(self.memory));
            }
            Control::Machine(machine) => self.state(machine, ROOT, Some(machine.states[ROOT].site)),
            _ => {}
        }
        control.live_blocks(self.memory).iter().for_each(|block| self.block(block));
    }

    fn state<A>(&mut self, machine: &Machine<A, F>, state: usize, parents_cause: Option<Site>) {
        let vertex = &machine.states[state];
        self.activate(vertex.site);
        let cause = vertex.entered_by.get(self.memory);
        if let Some(transition) = cause.filter(|_| cause != parents_cause).and_then(|site| self.outline.get(site)) {
            self.lines[vertex.site].note = format!("by `{}` at {}", transition.label, transition.place);
        }
        vertex.activity.as_ref().inspect(|(activity, _)| self.block(activity));
        machine.current_children(state, self.memory).iter().for_each(|&child| self.state(machine, child, cause));
    }

    fn activate(&mut self, site: Site) {
        for site in std::iter::successors(Some(site), |&site| self.outline[site].parent) {
            self.lines[site].is_active = true;
            self.lines[site].is_relevant = true;
        }
    }

    /// Marks the rivals of what is running and, inside each, the way to the first line that blocks it.
    fn mark_passed_over(&mut self, is_blocked: &[bool]) {
        let mut has_active_child = vec![false; self.lines.len()];
        for (site, heading) in self.outline.iter().enumerate() {
            let Some(parent) = heading.parent.filter(|&parent| self.lines[parent].is_active) else { continue };
            has_active_child[parent] |= self.lines[site].is_active;
            let came_first = matches!(self.outline[parent].detail, Detail::Alternatives) && !has_active_child[parent];
            if !self.lines[site].is_active && (came_first || matches!(heading.detail, Detail::Score(_))) {
                let inside = self.outline[site + 1..].iter().take_while(|inner| inner.depth > heading.depth).count();
                let blocker = (site..=site + inside).find(|&inner| is_blocked[inner]).unwrap_or(site);
                let way = std::iter::successors(Some(blocker), |&inner| self.outline[inner].parent);
                way.take_while(|&inner| inner >= site).for_each(|inner| self.lines[inner].is_relevant = true);
            }
        }
    }
}
