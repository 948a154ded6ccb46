//! Bodies that move, collide and set off triggers.

mod agenda;
mod body;
mod course;
mod hooks;
mod response;
mod step;
mod triggers;

use throng_math::nalgebra::SVector;
use throng_math::{Aabb, OutOfRange, Point3, setters};
use throng_spatial::{Octree, SpatialQuery, TreeSettings};

use self::agenda::Agenda;
pub use self::body::{Body, BodyId, CollisionError, Layers, Response};
use self::body::{check_pose, checked_velocity};
use self::course::Entry;
pub use self::hooks::{Collision, Effects, Hooks};
pub use self::step::StepReport;
use self::triggers::Triggers;
pub use self::triggers::{TriggerEvent, TriggerPhase};
use crate::vector::lift;
use crate::{BroadPhase, Contact, Impact, Motion, Placed, Pose};

/// The tree is halved from this many metres each way, down to cells of a metre. Bodies further out are found too.
const TREE_REACH: f32 = 32_768.0;
const TREE_DEPTH: u32 = 16;

/// How a [`CollisionWorld`] steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionSettings {
    /// The gap that a response leaves, in metres, from 0.0001 to 1. Bodies collide at half of it, so one that slides
    /// along a floor clears the joints between its tiles.
    pub skin: f32,
    /// How many times a body responds in a step, at least 1. After that it waits for the next step.
    pub max_responses: u32,
}

impl Default for CollisionSettings {
    fn default() -> Self {
        Self { skin: 0.001, max_responses: 8 }
    }
}

impl CollisionSettings {
    setters! {
        with_skin: skin: f32,
        with_max_responses: max_responses: u32,
    }
}

/// Bodies in 2D or 3D that move in straight lines and respond when they meet. There are no forces: a game sets
/// velocities, and then takes a [`step`](Self::step).
#[derive(Clone, Debug)]
pub struct CollisionWorld<const D: usize> {
    settings: CollisionSettings,
    /// By the index of their ids.
    entries: Vec<Option<Entry<D>>>,
    /// A box around each body and, during a step, around the rest of its way.
    tree: Octree,
    /// The same boxes by index, and an empty one where there is no body.
    boxes: Vec<Aabb>,
    broad_phase: BroadPhase,
    agenda: Agenda,
    triggers: Triggers,
}

impl<const D: usize> CollisionWorld<D> {
    /// A world with no bodies.
    pub fn new(settings: CollisionSettings) -> Result<Self, CollisionError> {
        OutOfRange::check_in("the skin", settings.skin, 1e-4..=1.0, "m")?;
        OutOfRange::check("the most responses", settings.max_responses as f32, 1.0..=f32::INFINITY)?;
        let area = Aabb::around([Point3::origin()]).grown(TREE_REACH);
        let tree = Octree::new(&area, TreeSettings::default().with_max_depth(TREE_DEPTH));
        let (entries, boxes, broad_phase, agenda, triggers) = Default::default();
        Ok(Self {
            settings,
            entries,
            tree: tree.map_err(|_| CollisionError::NotFinite("area"))?,
            boxes,
            broad_phase,
            agenda,
            triggers,
        })
    }

    /// Adds a body.
    pub fn add(&mut self, body: Body<D>) -> Result<BodyId, CollisionError> {
        body.check()?;
        let bounds = body.placed().bounds();
        let id = BodyId(self.tree.insert(&bounds).map_err(|_| CollisionError::NotFinite("shape"))?);
        if id.index() == self.entries.len() {
            self.entries.push(None);
            self.boxes.push(Aabb::EMPTY);
        }
        self.entries[id.index()] = Some(Entry::new(id, body));
        self.fit(id, 0.0);
        Ok(id)
    }

    /// Takes a body out. It leaves its triggers in the next step.
    pub fn remove(&mut self, id: BodyId) -> Result<Body<D>, CollisionError> {
        self.tree.remove(id.0).map_err(|_| CollisionError::NoSuchBody)?;
        self.boxes[id.index()] = Aabb::EMPTY;
        self.entries[id.index()].take().map(|entry| entry.body).ok_or(CollisionError::NoSuchBody)
    }

    /// A body, unless it has been removed.
    pub fn get(&self, id: BodyId) -> Option<&Body<D>> {
        self.entry(id).map(|entry| &entry.body)
    }

    /// Every body, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body<D>)> {
        self.entries.iter().flatten().map(|entry| (entry.id, &entry.body))
    }

    /// Puts a body somewhere else or turns it, with no regard for what is in the way.
    pub fn set_pose(&mut self, id: BodyId, pose: Pose<D>) -> Result<(), CollisionError> {
        check_pose(&pose)?;
        self.entry_mut(id).ok_or(CollisionError::NoSuchBody)?.set_pose(pose);
        self.fit(id, 0.0);
        Ok(())
    }

    /// Gives a body another velocity, in metres a second.
    pub fn set_velocity(&mut self, id: BodyId, velocity: SVector<f32, D>) -> Result<(), CollisionError> {
        self.entry_mut(id).ok_or(CollisionError::NoSuchBody)?.body.velocity = checked_velocity(velocity)?;
        Ok(())
    }

    /// Puts a body on other layers.
    pub fn set_layers(&mut self, id: BodyId, layers: Layers) -> Result<(), CollisionError> {
        self.entry_mut(id).ok_or(CollisionError::NoSuchBody)?.body.layers = layers;
        Ok(())
    }

    /// Visits every two bodies that overlap and whose layers meet, the lower id first. Triggers are left out.
    pub fn for_each_contact(&mut self, mut visit: impl FnMut([BodyId; 2], &Contact<D>)) {
        self.broad_phase.for_each_pair(&self.boxes, |a, b| {
            if let (Some(a), Some(b)) = (&self.entries[a], &self.entries[b])
                && a.body.layers.meets(b.body.layers)
                && !(a.body.is_trigger() || b.body.is_trigger())
                && let Some(contact) = a.body.placed().contact(b.body.placed(), 0.0)
            {
                visit([a.id, b.id], &contact);
            }
        });
    }

    /// Visits every body on a layer of `mask` that a shape overlaps, triggers too.
    pub fn for_each_overlap(&self, shape: Placed<'_, D>, mask: u32, mut visit: impl FnMut(BodyId)) {
        self.tree.for_each_in_box(&shape.bounds(), |item| {
            if self.on_layers(BodyId(item), mask).is_some_and(|body| shape.overlaps(body.placed())) {
                visit(BodyId(item));
            }
        });
    }

    /// The first body on a layer of `mask` that a moving shape would hit, triggers apart. A tie goes to the lower id.
    pub fn cast_shape(&self, shape: Placed<'_, D>, travel: SVector<f32, D>, mask: u32) -> Option<(BodyId, Impact<D>)> {
        let mut first: Option<(BodyId, Impact<D>)> = None;
        self.tree.narrow_along_sweep(&shape.bounds(), lift(travel).cast(), |item| {
            let (id, body) = (BodyId(item), self.on_layers(BodyId(item), mask).filter(|body| !body.is_trigger()));
            let hit = body.and_then(|body| shape.time_of_impact(&Motion::along(travel), body.placed(), &Motion::STILL));
            if let Some(hit) = hit.filter(|hit| first.is_none_or(|(other, first)| (hit.t, id) < (first.t, other))) {
                first = Some((id, hit));
            }
            first.map_or(1.0, |(_, first)| first.t.next_up())
        });
        first
    }

    fn on_layers(&self, id: BodyId, mask: u32) -> Option<&Body<D>> {
        self.get(id).filter(|body| body.layers.member_of & mask != 0)
    }

    fn entry(&self, id: BodyId) -> Option<&Entry<D>> {
        self.entries.get(id.index())?.as_ref().filter(|entry| entry.id == id)
    }

    fn entry_mut(&mut self, id: BodyId) -> Option<&mut Entry<D>> {
        self.entries.get_mut(id.index())?.as_mut().filter(|entry| entry.id == id)
    }

    /// Fits a body's box around its way up to a time in the step.
    fn fit(&mut self, id: BodyId, until: f64) {
        let Some(entry) = self.entry(id) else { return };
        let bounds = entry.swept_bounds(until).grown(f64::from(self.settings.skin)).to_aabb();
        if bounds != self.boxes[id.index()] && self.tree.move_to(id.0, &bounds).is_ok() {
            self.boxes[id.index()] = bounds;
        }
    }
}
