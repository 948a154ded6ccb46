//! The collisions that a step foresees, in order of time, and the account of those that it has taken.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::course::{Entry, Pace};
use super::hooks::Effect;
use super::response::carried_pace;
use super::{BodyId, StepReport};
use crate::impact::Hit;

/// Bodies collide at this share of the skin.
const COLLISION_GAP: f64 = 0.5;

/// A collision, or a body's way into a trigger, that will happen unless either changes course first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foreseen {
    pub(super) hit: Hit,
    pub(super) bodies: [BodyId; 2],
    pub(super) revisions: [u32; 2],
}

/// The earliest is the greatest, and a tie goes to the lower ids.
impl Ord for Foreseen {
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .hit
            .time
            .total_cmp(&self.hit.time)
            .then_with(|| (other.bodies, other.revisions).cmp(&(self.bodies, self.revisions)))
    }
}

impl PartialOrd for Foreseen {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Foreseen {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Foreseen {}

/// What a step has yet to do, kept for its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub(super) queue: BinaryHeap<Foreseen>,
    /// Sorted.
    pub(super) vetoed: Vec<[BodyId; 2]>,
    pub(super) effects: Vec<(BodyId, Effect)>,
    /// The bodies whose course the latest collision changed.
    pub(super) turned: Vec<BodyId>,
    pub(super) report: StepReport,
}

impl Agenda {
    pub(super) fn may_meet<const D: usize>(&self, a: &Entry<D>, b: &Entry<D>) -> bool {
        a.body.layers.meets(b.body.layers) && self.vetoed.binary_search(&[a.id.min(b.id), a.id.max(b.id)]).is_err()
    }

    /// Every response spends some body's allowance or lowers its pace, which is what bounds the work.
    pub(super) fn charge<const D: usize>(&mut self, [a, b]: [&mut Entry<D>; 2], allowance: u32) {
        self.report.responses += 1;
        let is_absorbed = a.gives_way() || b.gives_way();
        let paces = if is_absorbed { [None; 2] } else { [carried_pace(a, b), carried_pace(b, a)] };
        for (entry, pace) in [a, b].into_iter().zip(paces) {
            if entry.gives_way() {
                entry.course.responses += 1;
                if entry.course.responses >= allowance {
                    entry.course.pace = Pace::Waiting;
                    self.report.waiting += 1;
                }
                self.turned.push(entry.id);
            } else if let Some(pace) = pace {
                entry.course.pace = pace;
                self.turned.push(entry.id);
            }
        }
    }

    /// Looks between two times for the next meeting of two bodies, the lower id first.
    pub(super) fn foresee<const D: usize>(&mut self, [a, b]: [&Entry<D>; 2], times: [f64; 2], skin: f32) {
        let (is_trigger, bodies) = ([a, b].map(|entry| entry.body.is_trigger()), [a.id, b.id]);
        let is_solid = is_trigger == [false; 2];
        let matters = if is_solid { a.can_turn() || b.can_turn() } else { is_trigger != [true; 2] };
        if matters
            && a.velocity() != b.velocity()
            && self.may_meet(a, b)
            && let Some(hit) = a.next_hit(b, times, if is_solid { COLLISION_GAP * f64::from(skin) } else { 0.0 })
        {
            self.queue.push(Foreseen { hit, bodies, revisions: [a.course.revision, b.course.revision] });
        }
    }
}
