//! Doors that swing, gates that rise, and drawbridges.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Aabb, Affine, Point3, UnitQuaternion, Vector3};
use throng_model::{Level, Mark, MarkKind};
use throng_physics::{Body, BodyId, Placement, Shape};
use throng_store::StateHasher;

use super::rules::Rules;
use super::setup::{Plan, Reader};
use super::{Game, Noise};
use crate::physical::{PhysicsAction, Prop};
use crate::scene::values::or;
use crate::scene::{SceneError, written};
use crate::{Action, WorldError};

type Triangle = [Point3<f32>; 3];

/// Metres. A door that is wider than this rises, and a narrower one swings.
const WIDEST_SWINGING: f32 = 3.0;

/// The share of its height by which a gate rises, and the radians by which a bridge does.
const GATE_RISE: f32 = 0.85;
const BRIDGE_RISE: f32 = 1.4;

/// The seconds that a door takes to swing, and anything else to rise.
const SWINGING: f32 = 0.5;
const RISING: f32 = 2.5;

/// In a person's heights: how near a door, or the place that it is worked from, one must be.
const REACH: f32 = 1.0;

/// One of the level's doors, in the order of [`Level::doors`]. The navmesh says whether it can be passed.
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

#[derive(Clone, Debug)]
pub(super) struct DoorPlan {
    pub(super) name: String,
    is_open: bool,
    motion: Motion,
    seconds: f32,
    bounds: Aabb,
    /// Without one, it is worked by hand.
    pub(super) lever: Option<Point3<f32>>,
    shape: Option<Shape>,
    /// What blocks sight while it is shut.
    pub(super) leaf: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// About an upright hinge, with the way from that to its other edge.
    Swing(Point3<f32>, Vector3<f32>),
    Rise(f32),
    /// A bridge, about a hinge with this axis. It is modelled open.
    Tilt(Point3<f32>, Vector3<f32>),
}

impl Motion {
    fn of(mark: &Mark) -> Self {
        let furthest = |from: Point3<f32>| {
            let distance = |point: &Point3<f32>| (point - from).xz().norm();
            mark.points.iter().copied().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(from)
        };
        let hinge = furthest(mark.bounds().center());
        let across = (furthest(hinge) - hinge).component_mul(&Vector3::new(1.0, 0.0, 1.0));
        if across.norm() > WIDEST_SWINGING {
            Self::Rise(mark.bounds().size().y * GATE_RISE)
        } else {
            Self::Swing(hinge, across)
        }
    }

    fn placement(self, openness: f32, side: f32) -> Placement {
        let about = |hinge, turn| Placement::rotation_wrt_point(UnitQuaternion::from_scaled_axis(turn), hinge);
        let eased = openness * openness * (3.0 - 2.0 * openness);
        match self {
            Self::Swing(hinge, _) => about(hinge, Vector3::y() * side * FRAC_PI_2 * eased),
            Self::Rise(height) => Placement::translation(0.0, height * eased, 0.0),
            Self::Tilt(hinge, axis) => about(hinge, axis * BRIDGE_RISE * (1.0 - eased)),
        }
    }
}

impl DoorPlan {
    /// Takes out of the level's `solid` triangles those that move with a bridge.
    pub(super) fn read_all(reader: &Reader<'_>, solid: &mut Vec<Triangle>) -> Result<Vec<Self>, SceneError> {
        let mut doors: Vec<_> = reader.level.doors().map(|mark| Self::by_hand(reader.level, mark)).collect();
        for table in &reader.scene.tables.door {
            let number = reader.scene.find(
                written(&table.name),
                "door",
                reader.level.doors().map(|it| &*it.name).collect::<Vec<_>>(),
            )?;
            let door = &mut doors[number];
            door.is_open = table.open.unwrap_or(door.is_open);
            door.lever = table
                .worked_from
                .as_ref()
                .map(|place| Ok::<_, SceneError>(reader.ground(place)?[0].position()))
                .transpose()?;
            if let Some(hinge) = &table.hinge {
                let deck = door.bounds.grown(0.1);
                let planks = solid.extract_if(.., |triangle| triangle.iter().all(|&corner| deck.contains(corner)));
                let planks: Vec<_> = planks.collect();
                let problem =
                    || reader.scene.error(hinge.span(), "a bridge needs solid ground in it, and a hinge at one end");
                door.make_a_bridge(reader.points(hinge)?[0], &planks).ok_or_else(problem)?;
            }
            door.seconds = or(table.seconds, door.seconds);
        }
        Ok(doors)
    }

    fn by_hand(level: &Level, mark: &Mark) -> Self {
        let motion = Motion::of(mark);
        Self {
            name: mark.name.clone(),
            is_open: mark.kind == MarkKind::Door { is_open: true },
            motion,
            seconds: if let Motion::Swing(..) = motion { SWINGING } else { RISING },
            bounds: mark.bounds(),
            lever: None,
            // One with no thickness has no hull, but may have a mesh.
            shape: Shape::convex_hull(&mark.points).or_else(|_| Shape::mesh(&level.door_triangles(mark))).ok(),
            leaf: level.door_triangles(mark),
        }
    }

    fn make_a_bridge(&mut self, hinge: Point3<f32>, planks: &[Triangle]) -> Option<()> {
        self.motion = Motion::Tilt(hinge, (self.bounds.center() - hinge).cross(&Vector3::y()).try_normalize(1e-3)?);
        let raised = self.motion.placement(0.0, 1.0);
        self.leaf = planks.iter().map(|plank| plank.map(|corner| raised * corner)).collect();
        (self.shape, self.seconds) = (Some(Shape::mesh(planks).ok().filter(|_| !planks.is_empty())?), RISING);
        Some(())
    }

    pub(super) fn is_open_at_first(&self) -> bool {
        self.is_open
    }

    fn is_bridge(&self) -> bool {
        matches!(self.motion, Motion::Tilt(..))
    }

    /// How far someone's middle is from where it can be worked.
    fn distance(&self, feet: Point3<f32>, height: f32) -> f32 {
        let middle = feet + Vector3::y() * 0.5 * height;
        self.lever.map_or_else(|| (self.bounds.nearest(middle) - middle).norm(), |lever| (lever - feet).norm())
    }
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
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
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
