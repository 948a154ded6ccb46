//! From a level to what its cells and portals are made from.

use throng_math::Point3;
use throng_model::{Level, Structure};
use throng_visibility::{Brush, Scene};

type Triangle = [Point3<f32>; 3];

/// What blocks sight in a level: its brushes if it has them, or else its triangles; and its doors.
pub(crate) struct Blockers<'a> {
    pub(crate) structure: Option<&'a Structure>,
    pub(crate) triangles: Vec<Triangle>,
    /// The opaque triangles of each, when it is shut.
    pub(crate) doors: Vec<Vec<Triangle>>,
}

impl<'a> Blockers<'a> {
    pub(crate) fn of(level: &'a Level) -> Self {
        let structure = level.structure.as_ref();
        let mut triangles = if structure.is_some() { Vec::new() } else { level.occluding_triangles() };
        // Open ground has no rooms to find. Its hills are left to the z-buffer.
        if triangles.iter().all(|[a, b, c]| (b - a).cross(&(c - a)).y > 0.0) {
            triangles = Vec::new();
        }
        Self { structure, triangles, doors: level.doors().map(|door| level.door_triangles(door)).collect() }
    }

    pub(crate) fn scene(&self) -> Scene {
        let mut scene = Scene::new();
        if let Some(Structure { brushes, hints, inside, .. }) = self.structure {
            for brush in brushes {
                scene.add_brush(Brush::from_planes(brush.planes.iter().map(|it| [it.x, it.y, it.z, -it.w])));
            }
            for hint in hints {
                scene.add_hint(&hint.iter().map(|corner| corner.cast::<f32>()).collect::<Vec<_>>());
            }
            for &place in inside {
                scene.add_inside(place);
            }
        }
        scene.add_triangles(self.triangles.iter().copied());
        for (triangles, number) in self.doors.iter().zip(0..) {
            scene.add_door(number, triangles.iter().copied());
        }
        scene
    }
}
