use crate::geometry::{Plane, Vec3, winding};

/// Planes share a key if their normals and offsets round to the same multiples of these.
const NORMAL_STEP: f64 = 1.0 / 512.0;
const OFFSET_STEP: f64 = 1.0 / 128.0;

/// What a face does besides cutting space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Blocks sight by itself.
    Wall,
    /// Blocks sight while the door with this number is shut.
    Door(u32),
    /// Bounds a solid or a room.
    Side,
    /// Divides cells.
    Hint,
}

impl Role {
    pub(super) fn covers(self) -> bool {
        matches!(self, Self::Wall | Self::Door(_))
    }

    /// Whether it is of use only in a structural plane.
    pub(super) fn needs_portal(self) -> bool {
        matches!(self, Self::Hint | Self::Door(_))
    }
}

/// A convex polygon, counter-clockwise from the front of its plane.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub(crate) corners: Vec<Vec3>,
    pub(crate) plane: Plane,
    /// The same for most faces in one plane, whichever way they face. It guides choices, and decides nothing.
    pub(crate) plane_key: [i32; 4],
    pub(crate) area: f64,
    pub(crate) role: Role,
}

impl Face {
    /// `None` if it has no area. A polygon that isn't flat is flattened.
    pub(crate) fn new(corners: &[Vec3], role: Role) -> Option<Self> {
        let plane = Plane::of(corners)?;
        Some(Self::in_plane(plane, corners.iter().map(|&corner| plane.project(corner)).collect(), role))
    }

    pub(crate) fn in_plane(plane: Plane, corners: Vec<Vec3>, role: Role) -> Self {
        let Plane { normal: Vec3 { x, y, z }, offset } = plane;
        let key = [x / NORMAL_STEP, y / NORMAL_STEP, z / NORMAL_STEP, offset / OFFSET_STEP].map(|v| v.round() as i32);
        Self { area: winding::area(&corners), corners, plane, plane_key: key.max(key.map(|v| -v)), role }
    }

    /// A part of this face, unless it is empty.
    pub(crate) fn part(&self, corners: Vec<Vec3>) -> Option<Self> {
        (corners.len() >= 3).then(|| Self { area: winding::area(&corners), corners, ..*self })
    }

    pub(crate) fn total_area(faces: &[Self]) -> f64 {
        faces.iter().map(|face| face.area).sum()
    }

    /// The `count` runs of faces in one plane that have the most area, largest first. The faces are in order of key.
    pub(crate) fn largest_planes(faces: &[Self], count: usize) -> Vec<&[Self]> {
        let runs = faces.chunk_by(|a, b| a.plane_key == b.plane_key);
        let mut runs: Vec<_> = runs.map(|run| (Self::total_area(run), run)).collect();
        runs.sort_by(|a, b| b.0.total_cmp(&a.0));
        runs.into_iter().take(count).map(|(_, run)| run).collect()
    }

    /// Drops the smallest walls, until no more than `count` remain.
    pub(crate) fn keep_largest_walls(faces: &mut Vec<Self>, count: usize) {
        if faces.len() <= count {
            return;
        }
        let mut areas: Vec<f64> = faces.iter().filter(|face| face.role == Role::Wall).map(|face| face.area).collect();
        if areas.len() > count {
            let too_small = *areas.select_nth_unstable_by(count, |a, b| b.total_cmp(a)).1;
            faces.retain(|face| face.role != Role::Wall || face.area > too_small);
        }
    }
}
