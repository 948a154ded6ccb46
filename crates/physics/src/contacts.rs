//! Contact events. They come from comparing two sorted lists, so their order owes nothing to the solver's.

use rapier3d::prelude::{ContactManifold, ContactPair, PhysicsWorld};
use throng_math::{Point3, Vector3};

use crate::convert::{point, vector};
use crate::physics::Record;
use crate::{BodyId, Physics, PhysicsSettings};

/// Metres. Bodies this near touch, even if they don't press.
const TOUCHING: f32 = 0.005;

/// Two bodies that touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The lower handle first.
    pub bodies: [BodyId; 2],
    /// Where they press hardest.
    pub point: Point3<f32>,
    /// The unit vector from the first body into the second.
    pub normal: Vector3<f32>,
    /// How hard they pressed in the step, in newton seconds.
    pub impulse: f32,
}

/// What a step did to a pair of bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ContactEvent {
    /// They touch, and didn't before.
    Began(Contact),
    /// They struck each other, with at least the [hit speed](PhysicsSettings::hit_speed). A load at rest never does.
    Hit(Contact),
    /// They have parted, or one has been removed.
    Ended([BodyId; 2]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    /// Each sorted by its bodies.
    now: Vec<Contact>,
    before: Vec<Contact>,
    events: Vec<ContactEvent>,
}

impl Physics {
    /// The events of the last call to `step` or `advance`. Within a step, those that ended come first, and then the
    /// rest, each in the order of their handles.
    pub fn events(&self) -> &[ContactEvent] {
        &self.ledger.contacts.events
    }

    /// The pairs that touched in the last step, in the order of their handles.
    pub fn contacts(&self) -> &[Contact] {
        &self.ledger.contacts.now
    }
}

impl Contacts {
    pub(crate) fn forget_events(&mut self) {
        self.events.clear();
    }

    pub(crate) fn gather(&mut self, rapier: &PhysicsWorld, records: &[Record], settings: &PhysicsSettings) {
        let Self { now, before, events } = self;
        std::mem::swap(now, before);
        now.clear();
        if records.iter().any(|record| record.reports_contacts) {
            now.extend(rapier.narrow_phase.contact_pairs().filter_map(|pair| contact(rapier, records, pair)));
            now.sort_unstable_by_key(|contact| contact.bodies);
        }

        let lacks = |list: &[Contact], bodies| list.binary_search_by_key(&bodies, |contact| contact.bodies).is_err();
        events.extend(before.iter().filter(|old| lacks(now, old.bodies)).map(|old| ContactEvent::Ended(old.bodies)));
        for contact in now.iter() {
            if lacks(before, contact.bodies) {
                events.push(ContactEvent::Began(*contact));
            }
            let is_jolted = |id: BodyId| {
                let body = &rapier.bodies[id.handle()];
                let change = (body.linvel() - records[id.slot()].velocity).length();
                body.is_dynamic() && change.min(contact.impulse / body.mass()) >= settings.hit_speed
            };
            if contact.bodies.into_iter().any(is_jolted) {
                events.push(ContactEvent::Hit(*contact));
            }
        }
    }
}

fn contact(rapier: &PhysicsWorld, records: &[Record], pair: &ContactPair) -> Option<Contact> {
    if !pair.has_any_active_contact() {
        return None;
    }
    let colliders = [rapier.colliders.get(pair.collider1)?, rapier.colliders.get(pair.collider2)?];
    let [first, second] = [colliders[0].parent()?, colliders[1].parent()?].map(BodyId::of);
    if !(records[first.slot()].reports_contacts || records[second.slot()].reports_contacts) {
        return None;
    }
    // A crate that slides into a wall is deepest in the floor, which is the same mesh; but it is the wall that counts.
    let pressure = |manifold: &&ContactManifold| manifold.points.iter().map(|point| point.data.impulse).sum::<f32>();
    let hardest = pair.solver_manifolds().iter().max_by(|a, b| pressure(a).total_cmp(&pressure(b)));
    let pressed =
        hardest.filter(|hardest| pressure(hardest) > 0.0).and_then(|it| Some((it, it.find_deepest_contact()?)));
    let ((manifold, deepest), impulse) = (pressed.or(pair.find_deepest_contact())?, pair.total_impulse_magnitude());
    let normal = vector(manifold.data.normal);
    (impulse > 0.0 || deepest.dist <= TOUCHING).then(|| Contact {
        bodies: [first.min(second), first.max(second)],
        point: point(colliders[0].position() * deepest.local_p1),
        normal: if first < second { normal } else { -normal },
        impulse,
    })
}
