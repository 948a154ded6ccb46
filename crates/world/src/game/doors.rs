//! Opening and shutting doors, in the navmesh, the physics and the picture alike.

use throng_math::{Affine, Point3, Vector3};
use throng_physics::{Body, BodyId};
use throng_store::StateHasher;

use super::door_plan::Motion;
use super::rules::Rules;
use super::setup::Plan;
use super::{Game, Noise};
use crate::physical::{PhysicsAction, Prop};
use crate::{Action, WorldError};

/// In a person's heights: how near a door, or the place that it is worked from, one must be.
const REACH: f32 = 1.0;

/// One of the level's doors, in the order of [`Level::doors`](throng_model::Level::doors). The navmesh says whether it
/// can be passed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Door {
    /// Whether it is open or on its way there. A drawbridge is open when it is down.
    pub is_opening: bool,
    /// From 0 when it is shut, to 1.
    pub openness: f32,
    /// 1 or -1: which way it swings.
    side: f32,
    /// A bridge always has one, and any other door while it is shut.
    body: Option<BodyId>,
}

impl Plan {
    /// The nearest door that can be worked from a place.
    pub(super) fn door_near(&self, feet: Point3<f32>) -> Option<usize> {
        let distances = self.doors.iter().map(|door| door.distance(feet, self.height)).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(_, distance)| distance < REACH * self.height).map(|(door, _)| door)
    }
}

impl Door {
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.is_opening.into(), self.openness, self.side]);
    }
}

impl Game {
    /// The level's doors.
    pub fn doors(&self) -> &[Door] {
        &self.play.doors
    }

    /// For each door, the map from where its meshes are in the level to where they are now.
    pub fn door_placements(&self) -> impl Iterator<Item = Affine> {
        let doors = self.setup.plan().doors.iter().zip(&self.play.doors);
        doors.map(|(plan, door)| Affine::from_matrix(&plan.motion.placement(door.openness, door.side).to_matrix()))
    }
}

impl Rules<'_> {
    pub(super) fn hang_doors(&mut self) -> Result<(), WorldError> {
        self.play.doors = vec![Door { is_opening: false, openness: 0.0, side: 1.0, body: None }; self.plan.doors.len()];
        self.plan.doors.iter().enumerate().try_for_each(|(door, plan)| self.set_door(door, plan.is_open))
    }

    /// Has a door be open or shut at once.
    pub(super) fn set_door(&mut self, number: usize, is_open: bool) -> Result<(), WorldError> {
        let door = &mut self.play.doors[number];
        (door.is_opening, door.openness) = (is_open, is_open.into());
        if let Some(body) = door.body.take() {
            self.act(PhysicsAction::RemoveProp(body));
        }
        self.fit_door(number)
    }

    /// For a guard, who must have come to it.
    pub(super) fn work_door_from_nearby(&mut self, door: usize, opens: bool, index: usize) {
        if self.plan.doors[door].distance(self.position(index), self.plan.height) < 2.0 * REACH * self.plan.height {
            self.work_door(door, opens, self.position(index));
        }
    }

    /// Sets a door moving, away from the one who opens it. It won't shut on a player.
    pub(super) fn work_door(&mut self, number: usize, opens: bool, from: Point3<f32>) {
        let plan = &self.plan.doors[number];
        let doorway = plan.bounds.grown(self.plan.body.radius);
        let is_blocked =
            !plan.is_bridge() && (0..self.play.players.len()).any(|player| doorway.contains(self.chest(player)));
        let door = &mut self.play.doors[number];
        if door.is_opening == opens || (is_blocked && !opens) {
            return;
        }
        door.is_opening = opens;
        if let (Motion::Swing(hinge, across), 0.0) = (plan.motion, door.openness) {
            door.side = 1_f32.copysign(Vector3::y().cross(&across).dot(&(hinge - from)));
        }
        self.sound(Noise::Door, plan.bounds.center());
        _ = self.fit_door(number);
    }

    pub(super) fn move_doors(&mut self) {
        for (number, plan) in self.plan.doors.iter().enumerate() {
            let (step, door) = (self.dt() / plan.seconds, &mut self.play.doors[number]);
            if door.openness != f32::from(door.is_opening) {
                door.openness = (door.openness + if door.is_opening { step } else { -step }).clamp(0.0, 1.0);
                _ = self.fit_door(number);
            }
        }
    }

    /// Brings the navmesh and the door's body into line with it. Nobody may cross a bridge until it is right down.
    fn fit_door(&mut self, number: usize) -> Result<(), WorldError> {
        let (plan, door) = (&self.plan.doors[number], self.play.doors[number]);
        let is_passable = door.is_opening && (door.openness == 1.0 || !plan.is_bridge());
        if self.world.navmesh().is_door_open(number as u32) != Some(is_passable) {
            self.try_to([Action::ShutDoor, Action::OpenDoor][usize::from(is_passable)](number as u32))?;
        }
        let placement = plan.motion.placement(if plan.is_bridge() { door.openness } else { 0.0 }, 1.0);
        self.play.doors[number].body =
            match (door.body, plan.shape.as_ref().filter(|_| plan.is_bridge() || !is_passable)) {
                (Some(body), Some(_)) => self.try_to(PhysicsAction::MoveProp(body, placement)).map(|()| Some(body))?,
                (Some(body), None) => self.try_to(PhysicsAction::RemoveProp(body)).map(|()| None)?,
                (None, Some(shape)) => Some(self.add_prop(
                    Prop::new(Body::kinematic(shape.clone()).with_placement(placement)).with_obstacle(false),
                )?),
                (None, None) => None,
            };
        Ok(())
    }
}
