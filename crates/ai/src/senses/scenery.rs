//! The level, as far as it bears on sight and sound.

use std::sync::Arc;

use throng_math::{Aabb, Point3, Ray, Vector3};
use throng_spatial::TriangleMesh;
use throng_visibility::{Hearing, Visibility};

use crate::AiError;
use crate::error::{check_finite, check_range};

type Triangle = [Point3<f32>; 3];

/// Metres. A line stops this short of its end, so that a notice isn't hidden by the wall that it hangs on.
const CLEARANCE: f32 = 0.05;

/// Metres. A sound starts this far above its origin, which may be on the floor.
pub(super) const SOUND_LIFT: Vector3<f32> = Vector3::new(0.0, 0.1, 0.0);

/// The share of its reach that a sound keeps behind a wall, in a level that has no rooms to find a way through.
const BEHIND_A_WALL: f32 = 0.3;

/// What blocks sight and sound, and where there is light. It never changes; doors are asked about by number.
#[derive(Clone, Debug)]
pub struct Scenery {
    walls: TriangleMesh,
    doors: Vec<Door>,
    rooms: Option<Arc<Visibility>>,
    ambient_light: f32,
    /// Each with its reach.
    lamps: Vec<(Point3<f32>, f32)>,
}

#[derive(Clone, Debug)]
struct Door {
    number: u32,
    bounds: Aabb,
    leaf: TriangleMesh,
}

impl Default for Scenery {
    /// An open plain in full light.
    fn default() -> Self {
        Self::new(&[]).expect("there is no triangle to refuse")
    }
}

impl Scenery {
    /// A level in full light, whose triangles block sight from both sides.
    pub fn new(walls: &[Triangle]) -> Result<Self, AiError> {
        Ok(Self {
            walls: TriangleMesh::new(walls)?,
            doors: Vec::new(),
            rooms: None,
            ambient_light: 1.0,
            lamps: Vec::new(),
        })
    }

    /// Adds triangles that block sight while a door is shut.
    pub fn with_door(mut self, number: u32, leaf: &[Triangle]) -> Result<Self, AiError> {
        self.doors.push(Door {
            number,
            bounds: Aabb::around(leaf.iter().flatten().copied()),
            leaf: TriangleMesh::new(leaf)?,
        });
        Ok(self)
    }

    /// Gives it the cells and portals of the same walls and doors, through which sounds then find their way. Their PVS,
    /// whenever it is baked, saves rays and changes no outcome.
    #[must_use]
    pub fn with_rooms(self, rooms: impl Into<Arc<Visibility>>) -> Self {
        Self { rooms: Some(rooms.into()), ..self }
    }

    /// Sets the light that is everywhere, from 0 for pitch dark to 1 for day.
    pub fn with_ambient_light(self, ambient_light: f32) -> Result<Self, AiError> {
        check_range("ambient light", ambient_light, 0.0..=1.0)?;
        Ok(Self { ambient_light, ..self })
    }

    /// Adds a lamp, whose light falls off evenly from 1 to nothing over some metres.
    pub fn with_lamp(mut self, position: Point3<f32>, reach: f32) -> Result<Self, AiError> {
        check_finite("lamp's position", position)?;
        check_range("lamp's reach", reach, 0.001..=1e5)?;
        self.lamps.push((position, reach));
        Ok(self)
    }

    /// Whether no wall or shut door is between two points. It asks the PVS first, and then casts a ray.
    pub fn is_clear(&self, from: Point3<f32>, to: Point3<f32>, is_shut: impl Fn(u32) -> bool) -> bool {
        let reach = 1.0 - CLEARANCE / (to - from).norm();
        let (ray, bounds) = (Ray::new(from, to - from), Aabb::around([from, to]));
        if reach <= 0.0 {
            return true;
        }
        let blocks = |door: &Door| {
            door.bounds.intersects(&bounds) && is_shut(door.number) && door.leaf.any_hit(&ray, reach).is_some()
        };
        self.rooms.as_ref().is_none_or(|rooms| rooms.may_see(from, ray.at(reach)))
            && self.walls.any_hit(&ray, reach).is_none()
            && !self.doors.iter().any(blocks)
    }

    /// The light at a point, in `0..=1`: the ambient light, and that of the strongest lamp unless it is in shadow.
    pub fn light_at(&self, point: Point3<f32>, is_shut: impl Fn(u32) -> bool) -> f32 {
        if self.ambient_light == 1.0 {
            return 1.0;
        }
        let lights = self.lamps.iter().map(|&(lamp, reach)| (1.0 - (lamp - point).norm() / reach, lamp));
        let strongest = lights.filter(|&(light, _)| light > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        let lit = strongest.filter(|&(_, lamp)| self.is_clear(point, lamp, is_shut));
        (self.ambient_light + lit.map_or(0.0, |(light, _)| light)).min(1.0)
    }

    /// How far a sound seems to have come when the straight way is blocked: the length of its way round, over its
    /// clarity. `None` if that is certain to be more than `reach`.
    pub(super) fn way_round(
        &self,
        [source, ear]: [Point3<f32>; 2],
        reach: f32,
        is_shut: impl Fn(u32) -> bool,
        hearing: &mut Hearing,
    ) -> Option<f32> {
        let Some(rooms) = &self.rooms else { return Some((ear - source).norm() / BEHIND_A_WALL) };
        let route = hearing.route_within(rooms, source, ear, reach, is_shut)?;
        Some(route.distance / (1.0 - route.muffling))
    }
}
