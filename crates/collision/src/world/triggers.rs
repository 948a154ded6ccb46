//! Which bodies are in which triggers, and how that changed in a step.

use std::mem;

use super::{Body, BodyId, CollisionWorld};

/// How a body stands to a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TriggerPhase {
    /// It touched the trigger in this step and not in the last. One that went right through leaves in the next.
    Enter,
    /// It is still inside.
    Stay,
    /// It is no longer inside, or one of the two has been removed.
    Leave,
}

/// A body in a trigger, or just out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TriggerEvent {
    /// The body whose response is [`Trigger`](crate::Response::Trigger).
    pub trigger: BodyId,
    /// The other.
    pub body: BodyId,
    /// What happened.
    pub phase: TriggerPhase,
}

/// Each pair is a trigger and a body.
#[derive(Clone, Debug, Default)]
pub(super) struct Triggers {
    /// After the last step, sorted.
    inside: Vec<[BodyId; 2]>,
    /// So far in this step.
    found: Vec<[BodyId; 2]>,
    events: Vec<TriggerEvent>,
}

impl Triggers {
    /// A body that was inside already stays only if it is inside at the end.
    pub(super) fn note_crossing(&mut self, pair: [BodyId; 2]) {
        if self.inside.binary_search(&pair).is_err() {
            self.found.push(pair);
        }
    }

    /// A body that has been put in a trigger since the last step enters it, however fast it leaves.
    pub(super) fn note_start<const D: usize>(&mut self, [a, b]: [&Body<D>; 2], [first, second]: [BodyId; 2]) {
        let pair = if a.is_trigger() { [first, second] } else { [second, first] };
        if a.is_trigger() != b.is_trigger()
            && a.layers.meets(b.layers)
            && self.inside.binary_search(&pair).is_err()
            && a.placed().overlaps(b.placed())
        {
            self.found.push(pair);
        }
    }

    fn compare(&mut self, mut found: Vec<[BodyId; 2]>) {
        found.sort_unstable();
        found.dedup();
        let event = |&[trigger, body]: &[BodyId; 2], phase| TriggerEvent { trigger, body, phase };
        let phase_of =
            |pair| if self.inside.binary_search(pair).is_ok() { TriggerPhase::Stay } else { TriggerPhase::Enter };
        self.events.clear();
        self.events.extend(found.iter().map(|pair| event(pair, phase_of(pair))));
        let gone = self.inside.iter().filter(|pair| found.binary_search(pair).is_err());
        self.events.extend(gone.map(|pair| event(pair, TriggerPhase::Leave)));
        self.events.sort_unstable_by_key(|event| (event.trigger, event.body));

        self.found = mem::replace(&mut self.inside, found);
        self.found.clear();
    }
}

impl<const D: usize> CollisionWorld<D> {
    /// What happened at the triggers in the last step, in order of the trigger's id and then the body's.
    pub fn trigger_events(&self) -> &[TriggerEvent] {
        &self.triggers.events
    }

    pub(super) fn update_triggers(&mut self) {
        let mut found = mem::take(&mut self.triggers.found);
        for (id, trigger) in self.bodies().filter(|(_, body)| body.is_trigger()) {
            self.for_each_overlap(trigger.placed(), trigger.layers.mask, |other| {
                if self.get(other).is_some_and(|body| !body.is_trigger() && body.layers.meets(trigger.layers)) {
                    found.push([id, other]);
                }
            });
        }
        self.triggers.compare(found);
    }
}
