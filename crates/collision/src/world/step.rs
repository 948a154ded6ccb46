//! The kinematic step. Collisions are foreseen, and taken from a queue in order of time. Each response voids what was
//! foreseen for the bodies that it turns, and looks along their new ways.

use std::mem;

use throng_math::OutOfRange;
use throng_spatial::SpatialQuery;

use super::agenda::Foreseen;
use super::course::Course;
use super::hooks::Effect;
use super::response::respond;
use super::{BodyId, Collision, CollisionError, CollisionWorld, Effects, Hooks};
use crate::Contact;
use crate::vector::{Vec3, lower};

/// A body that steps back from one collision stays this share of the skin from everything else.
const LEAST_GAP: f64 = 0.25;

/// What a step did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The collisions that had a response.
    pub responses: usize,
    /// The collisions that a prologue refused.
    pub vetoes: usize,
    /// The bodies that used up their responses, and moved no further in the step unless they were carried.
    pub waiting: usize,
}

impl<const D: usize> CollisionWorld<D> {
    /// Moves every body on by `dt` seconds, and takes their collisions in order of time. Each goes through the hooks'
    /// prologue, the bodies' responses and the hooks' epilogue. Then come the [trigger events](Self::trigger_events).
    ///
    /// Bodies that overlap at the start may slide along each other or part, but go no deeper.
    pub fn step(&mut self, dt: f32, hooks: &mut impl Hooks<D>) -> Result<StepReport, CollisionError> {
        OutOfRange::check("the time step", dt, OutOfRange::NOT_NEGATIVE)?;
        let end = f64::from(dt);
        self.begin(end);
        while let Some(next) = self.agenda.queue.pop() {
            if next.bodies.map(|id| self.entry(id).map(|entry| entry.course.revision)) == next.revisions.map(Some) {
                self.meet(&next, hooks);
                self.look_along_new_courses([next.hit.time, end]);
            }
        }
        for entry in self.entries.iter_mut().flatten() {
            entry.advance_to(end);
            entry.course = Course::default();
        }
        self.update_triggers();
        Ok(self.agenda.report)
    }

    fn begin(&mut self, end: f64) {
        self.agenda.vetoed.clear();
        self.agenda.report = StepReport::default();
        for index in 0..self.entries.len() {
            if let Some(entry) = &self.entries[index] {
                self.fit(entry.id, end);
            }
        }
        self.broad_phase.for_each_pair(&self.boxes, |a, b| {
            if let (Some(a), Some(b)) = (&self.entries[a], &self.entries[b]) {
                self.triggers.note_start([&a.body, &b.body], [a.id, b.id]);
                self.agenda.foresee([a, b], [0.0, end], self.settings.skin);
            }
        });
    }

    fn meet(&mut self, &Foreseen { hit, bodies, .. }: &Foreseen, hooks: &mut impl Hooks<D>) {
        let Ok([Some(a), Some(b)]) = self.entries.get_disjoint_mut(bodies.map(BodyId::index)) else { return };
        if a.body.is_trigger() || b.body.is_trigger() {
            return self.triggers.note_crossing(if a.body.is_trigger() { [a.id, b.id] } else { [b.id, a.id] });
        }
        let (contact, velocities) = (Contact::new(&hit.gap, hit.parts), [a.velocity(), b.velocity()].map(lower));
        let collision = Collision { bodies, time: hit.time as f32, contact, velocities };
        if !hooks.prologue(&collision) {
            self.agenda.vetoed.insert(self.agenda.vetoed.partition_point(|&pair| pair < bodies), bodies);
            self.agenda.report.vetoes += 1;
            return;
        }

        a.advance_to(hit.time);
        b.advance_to(hit.time);
        let steps_back = respond([a, b], &hit.gap, f64::from(self.settings.skin));
        self.agenda.charge([a, b], self.settings.max_responses);

        bodies.into_iter().zip(steps_back).for_each(|(id, offset)| self.step_back(id, offset, hit.time));

        let mut effects = Effects(mem::take(&mut self.agenda.effects));
        hooks.epilogue(&collision, &mut effects);
        effects.0.drain(..).for_each(|(id, effect)| self.apply(id, effect, hit.time));
        self.agenda.effects = effects.0;
    }

    /// Moves a body by as much of a small offset as there is room for, so that the bodies of a heap never overlap.
    fn step_back(&mut self, id: BodyId, offset: Vec3, time: f64) {
        let Some(entry) = self.entry(id).filter(|_| offset != Vec3::zeros()) else { return };
        let (mut share, clearance) = (1.0_f64, LEAST_GAP * f64::from(self.settings.skin));
        self.tree.for_each_in_box(&entry.swept_bounds(time).swept(offset).to_aabb(), |item| {
            if let Some(other) = self.entry(BodyId(item)).filter(|other| other.id != id && !other.body.is_trigger())
                && self.agenda.may_meet(entry, other)
                && let Some(hit) = entry.sweep(other, time, [offset, Vec3::zeros()], clearance)
            {
                share = share.min(hit.time);
            }
        });
        if let Some(entry) = self.entry_mut(id) {
            entry.body.pose.0.origin += offset * share;
        }
    }

    fn apply(&mut self, id: BodyId, effect: Effect, time: f64) {
        match (effect, self.entry_mut(id)) {
            (Effect::Remove, _) => _ = self.remove(id),
            (Effect::Velocity(velocity), Some(entry)) => {
                entry.advance_to(time);
                entry.body.velocity = velocity;
                self.agenda.turned.push(id);
            }
            (Effect::Velocity(_), None) => {}
        }
    }

    fn look_along_new_courses(&mut self, [now, end]: [f64; 2]) {
        let mut turned = mem::take(&mut self.agenda.turned);
        turned.sort_unstable();
        turned.dedup();
        turned.retain(|&id| self.entry_mut(id).map(|entry| entry.course.revision += 1).is_some());
        turned.iter().for_each(|&id| self.fit(id, end));
        for &id in &turned {
            self.tree.for_each_in_box(&self.boxes[id.index()], |item| {
                let other = BodyId(item);
                // Of two that both turned, the lower looks for the higher.
                if (other > id || turned.binary_search(&other).is_err())
                    && let [Some(a), Some(b)] = [id.min(other), id.max(other)].map(|id| &self.entries[id.index()])
                {
                    self.agenda.foresee([a, b], [now, end], self.settings.skin);
                }
            });
        }
        turned.clear();
        self.agenda.turned = turned;
    }
}
