//! How each of a level's doors moves: it swings, rises as a gate does, or tilts as a drawbridge.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Aabb, Point3, UnitQuaternion, Vector3, scalar};
use throng_model::{Level, Mark, MarkKind};
use throng_physics::{Placement, Shape};

use super::setup::Reader;
use crate::scene::values::or;
use crate::scene::{SceneError, written};

type Triangle = [Point3<f32>; 3];

/// Metres. A door that is wider than this rises, and a narrower one swings.
const WIDEST_SWINGING: f32 = 3.0;

/// The share of its height by which a gate rises, and the radians by which a bridge does.
const GATE_RISE: f32 = 0.85;
const BRIDGE_RISE: f32 = 1.4;

/// The seconds that a door takes to swing, and anything else to rise.
const SWINGING: f32 = 0.5;
const RISING: f32 = 2.5;

#[derive(Clone, Debug)]
pub(super) struct DoorPlan {
    pub(super) name: String,
    pub(super) is_open: bool,
    pub(super) motion: Motion,
    pub(super) seconds: f32,
    pub(super) bounds: Aabb,
    /// Without one, it is worked by hand.
    pub(super) lever: Option<Point3<f32>>,
    pub(super) shape: Option<Shape>,
    /// What blocks sight while it is shut.
    pub(super) leaf: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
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

    pub(super) fn placement(self, openness: f32, side: f32) -> Placement {
        let about = |hinge, turn| Placement::rotation_wrt_point(UnitQuaternion::from_scaled_axis(turn), hinge);
        let eased = scalar::smoothstep(openness);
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
                .map(|place| reader.only(place, Reader::ground).map(|ground| ground.position()))
                .transpose()?;
            if let Some(hinge) = &table.hinge {
                let deck = door.bounds.grown(0.1);
                let planks = solid.extract_if(.., |triangle| triangle.iter().all(|&corner| deck.contains(corner)));
                let planks: Vec<_> = planks.collect();
                let problem =
                    || reader.scene.error(hinge.span(), "a bridge needs solid ground in it, and a hinge at one end");
                door.make_a_bridge(reader.only(hinge, Reader::points)?, &planks).ok_or_else(problem)?;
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

    pub(super) fn is_bridge(&self) -> bool {
        matches!(self.motion, Motion::Tilt(..))
    }

    /// How far someone's middle is from where it can be worked.
    pub(super) fn distance(&self, feet: Point3<f32>, height: f32) -> f32 {
        let middle = feet + Vector3::y() * 0.5 * height;
        self.lever.map_or_else(|| (self.bounds.nearest(middle) - middle).norm(), |lever| (lever - feet).norm())
    }
}
