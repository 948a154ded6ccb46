use std::collections::BTreeMap;

use throng_math::Point3;

use crate::brush::{is_in_range, widen};
use crate::geometry::Vec3;
use crate::{Brush, VisibilityError};

/// What blocks sight in a level: the input of [`Visibility::build`](crate::Visibility::build).
///
/// Add only what is opaque and never moves. Leaving something out costs culling, and never hides anything.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) brushes: Vec<Brush>,
    pub(crate) triangles: Vec<[Vec3; 3]>,
    pub(crate) hints: Vec<Vec<Vec3>>,
    pub(crate) insides: Vec<Vec3>,
    pub(crate) doors: BTreeMap<u32, Vec<[Vec3; 3]>>,
}

impl Scene {
    /// A scene where nothing blocks sight.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a structural solid. Brushes may touch and overlap, and one with no volume is ignored. Detail brushes are
    /// those that you don't add.
    pub fn add_brush(&mut self, brush: Brush) -> &mut Self {
        self.brushes.push(brush);
        self
    }

    /// Adds triangles that are opaque from both sides. They may be wound any way, cross, and leave gaps.
    pub fn add_triangles(&mut self, triangles: impl IntoIterator<Item = [Point3<f32>; 3]>) -> &mut Self {
        self.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(Vec3::from)));
        self
    }

    /// Adds a convex polygon that blocks nothing, but that no cell may reach across.
    pub fn add_hint(&mut self, corners: &[Point3<f32>]) -> &mut Self {
        self.hints.push(widen(corners));
        self
    }

    /// Adds a point that is meant to be indoors, such as an entity's origin. If the brushes shut all such points off
    /// from the void, the level is sealed, and only the space that they can reach gets cells. One that is in a brush
    /// is ignored.
    pub fn add_inside(&mut self, point: Point3<f32>) -> &mut Self {
        self.insides.push(point.into());
        self
    }

    /// Adds the opaque triangles of a door, where they are when it is shut. Its two largest planes get portals.
    pub fn add_door(&mut self, number: u32, triangles: impl IntoIterator<Item = [Point3<f32>; 3]>) -> &mut Self {
        self.doors.entry(number).or_default().extend(triangles.into_iter().map(|triangle| triangle.map(Vec3::from)));
        self
    }

    pub(crate) fn check(&self) -> Result<(), VisibilityError> {
        let bad_door = self.doors.iter().find(|(_, triangles)| !is_in_range(triangles.as_flattened()));
        let faults = [
            ("brush", self.brushes.iter().position(|brush| !brush.is_in_range())),
            ("triangle", self.triangles.iter().position(|corners| !is_in_range(corners))),
            ("hint", self.hints.iter().position(|corners| !is_in_range(corners))),
            ("inside point", self.insides.iter().position(|&point| !is_in_range(&[point]))),
            ("door", bad_door.map(|(&number, _)| number as usize)),
        ];
        let first = faults.into_iter().find_map(|(part, index)| Some(VisibilityError::TooFar { part, index: index? }));
        first.map_or(Ok(()), Err)
    }
}
