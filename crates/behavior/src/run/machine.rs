//! State machines, by the rules of a microstep in W3C's SCXML (2015), appendix D.

use smallvec::SmallVec;

use super::{Flow, Interruption, Raised, Runner};
use crate::describe::MAX_DEPTH;
use crate::program::{self, ROOT, Route, Site};
use crate::{Agent, History, Status};

type Machine<C> = program::Machine<<C as Agent>::Action, <C as Agent>::Fact>;
type Edge<C> = program::Edge<<C as Agent>::Action, <C as Agent>::Fact>;

/// The transitions of one tick.
struct Selection<'m, C: Agent> {
    /// Only more regions than this, all moving at once, need the heap.
    edges: SmallVec<[&'m Edge<C>; 32]>,
    /// A bit for each depth: whether the state there, around the one in hand, has had its say for an earlier region.
    asked: u64,
}

const _: () = assert!(MAX_DEPTH <= u64::BITS as usize);

impl<'m, C: Agent> Selection<'m, C> {
    /// Of two transitions that would leave the same state, the earlier is taken, unless the later starts inside its
    /// source.
    fn offer(&mut self, machine: &Machine<C>, edge: &'m Edge<C>) {
        let holds = |outer: usize, inner: usize| machine.shapes[outer].inside.contains(&inner);
        let overlap =
            |(a, b): (Route, Route)| a.domain == b.domain || holds(a.domain, b.domain) || holds(b.domain, a.domain);
        let conflicts = |earlier: &Edge<C>| edge.route.zip(earlier.route).is_some_and(overlap);
        if self.edges.iter().all(|earlier| !conflicts(earlier) || holds(earlier.source, edge.source)) {
            self.edges.retain(|earlier| !conflicts(earlier));
            self.edges.push(edge);
        }
    }
}

/// How a state is being entered.
#[derive(Clone, Copy)]
struct Entry {
    /// The site of the transition.
    cause: Site,
    /// The state that the transition names.
    target: usize,
    /// Whether a deep history further out is being restored.
    is_restored: bool,
}

impl<C: Agent> Runner<'_, C> {
    #[inline(never)]
    pub(super) fn machine(&mut self, machine: &Machine<C>) -> Flow {
        let root = &machine.states[ROOT];
        if root.entered_by.get(self.memory).is_none() {
            self.enter(machine, ROOT, Entry { cause: root.site, target: ROOT, is_restored: false });
        } else {
            self.age(machine, ROOT);
        }
        if self.fault.is_none() {
            self.take_transitions(machine);
        }
        if self.fault.is_some() {
            return Err(Raised);
        }
        if let Some(is_success) = machine.finish(ROOT, self.memory) {
            self.exit(machine, ROOT);
            return Ok(is_success.into());
        }
        self.run_activities(machine, ROOT)?;
        Ok(Status::Running)
    }

    pub(super) fn interrupt_machine(&mut self, machine: &Machine<C>, how: Interruption) {
        match how {
            Interruption::Halt => self.exit(machine, ROOT),
            Interruption::Suspend => self.suspend(machine, ROOT),
        }
    }

    fn take_transitions(&mut self, machine: &Machine<C>) {
        let mut selection = Selection { edges: SmallVec::new(), asked: 0 };
        self.select(machine, ROOT, &mut selection);
        // The domains lie apart and in document order, so this leaves in reverse document order, and enters in it.
        for route in selection.edges.iter().rev().filter_map(|edge| edge.route) {
            self.exit_children(machine, route.domain);
        }
        for edge in &selection.edges {
            self.call(&edge.effects);
        }
        for edge in &selection.edges {
            if let Some(Route { target, domain }) = edge.route {
                self.enter_children(machine, domain, Entry { cause: edge.site, target, is_restored: false });
            }
        }
    }

    /// Lets each innermost state offer the first enabled transition of its own, or else of the states around it.
    fn select<'m>(&self, machine: &'m Machine<C>, state: usize, selection: &mut Selection<'m, C>) {
        let depth_bit = |state: usize| 1 << machine.shapes[state].depth;
        selection.asked &= !depth_bit(state);
        let children = machine.current_children(state, self.memory);
        if !children.is_empty() {
            return children.iter().for_each(|&child| self.select(machine, child, selection));
        }
        let mut asking = Some(state);
        while let Some(state) = asking.filter(|&state| selection.asked & depth_bit(state) == 0) {
            selection.asked |= depth_bit(state);
            if let Some(edge) = self.first_enabled(machine, state) {
                return selection.offer(machine, edge);
            }
            asking = machine.shapes[state].parent;
        }
    }

    /// A transition of the outermost state that is in its target already is not taken. It still comes before the later
    /// ones, or two that both hold would take turns on every tick.
    fn first_enabled<'m>(&self, machine: &'m Machine<C>, state: usize) -> Option<&'m Edge<C>> {
        let mut enabled = machine.states[state].edges.iter().filter(|edge| self.is_enabled(machine, edge));
        let first = enabled.next()?;
        let is_there = state == ROOT && first.route.is_some_and(|route| machine.is_in(route.target, self.memory));
        if is_there { enabled.find(|edge| edge.route.is_none()) } else { Some(first) }
    }

    fn is_enabled(&self, machine: &Machine<C>, edge: &Edge<C>) -> bool {
        let source = &machine.states[edge.source];
        let has_ended = |is_success| {
            source
                .activity
                .as_ref()
                .is_some_and(|(_, outcome)| outcome.get(self.memory) == Some(usize::from(is_success)))
                || machine.finish(edge.source, self.memory) == Some(is_success)
        };
        edge.outcome.is_none_or(has_ended)
            && source.age.is_none_or(|age| age.get(self.memory) >= edge.after)
            && edge.condition.as_ref().is_none_or(|condition| condition.holds(self.agent))
    }

    fn enter(&mut self, machine: &Machine<C>, state: usize, entry: Entry) {
        let vertex = &machine.states[state];
        vertex.entered_by.set(self.memory, Some(entry.cause));
        vertex.age.inspect(|age| age.restart(self.memory));
        self.call(&vertex.on_entry);
        self.enter_children(machine, state, entry);
    }

    fn enter_children(&mut self, machine: &Machine<C>, state: usize, entry: Entry) {
        let (shape, vertex) = (&machine.shapes[state], &machine.states[state]);
        let holds_target = shape.inside.contains(&entry.target);
        let history = vertex.history.filter(|_| !holds_target && machine.finish(state, self.memory).is_none());
        let is_restored = entry.is_restored || history == Some(History::Deep);
        if let Some(current) = vertex.current {
            let child = if holds_target {
                shape.children.partition_point(|&child| child <= entry.target) - 1
            } else {
                current.get(self.memory).filter(|_| is_restored || history.is_some()).unwrap_or(0)
            };
            current.set(self.memory, Some(child));
        }
        for &child in machine.current_children(state, self.memory) {
            self.enter(machine, child, Entry { is_restored, ..entry });
        }
    }

    fn exit(&mut self, machine: &Machine<C>, state: usize) {
        self.exit_children(machine, state);
        let vertex = &machine.states[state];
        vertex.activity.as_ref().inspect(|(activity, _)| self.halt(activity));
        self.call(&vertex.on_exit);
        self.memory[vertex.slots.clone()].fill(0);
    }

    fn exit_children(&mut self, machine: &Machine<C>, state: usize) {
        machine.current_children(state, self.memory).iter().rev().for_each(|&child| self.exit(machine, child));
    }

    fn suspend(&mut self, machine: &Machine<C>, state: usize) {
        machine.current_children(state, self.memory).iter().rev().for_each(|&child| self.suspend(machine, child));
        if let Some((activity, _)) = &machine.states[state].activity {
            self.interrupt(activity, Interruption::Suspend);
        }
    }

    fn age(&mut self, machine: &Machine<C>, state: usize) {
        machine.states[state].age.inspect(|age| _ = age.advance(self.memory, self.beats));
        machine.current_children(state, self.memory).iter().for_each(|&child| self.age(machine, child));
    }

    fn run_activities(&mut self, machine: &Machine<C>, state: usize) -> Result<(), Raised> {
        if let Some((activity, outcome)) = &machine.states[state].activity {
            let status = self.run_nested(activity)?;
            outcome.set(self.memory, (status != Status::Running).then_some(usize::from(status == Status::Success)));
        }
        machine.current_children(state, self.memory).iter().try_for_each(|&child| self.run_activities(machine, child))
    }

    /// Calls actions once each. An error is kept for later, so that every state that is entered is also left.
    fn call(&mut self, actions: &[(Site, C::Action)]) {
        for (site, action) in actions {
            if let Ok(Status::Running) = self.act(*site, action, true) {
                self.agent.halt(action);
            }
        }
    }
}
