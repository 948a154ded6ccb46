use std::collections::BTreeSet;

use throng_math::{Aabb, Affine, Point3};

/// Something that a level's author has pointed out: a door, a ladder, a kind of ground or a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What its author called it; may be empty or shared.
    pub name: String,
    /// What it marks.
    pub kind: MarkKind,
    /// It fills the convex hull of these, of which there is at least one. A place has just one.
    pub points: Vec<Point3<f32>>,
    /// The level's meshes that show it, by index.
    pub meshes: Vec<usize>,
}

/// What a [`Mark`] marks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MarkKind {
    /// A door, which fills the mark when it is shut. Its meshes are not solid, so the floor runs on under it.
    Door {
        /// How it starts.
        is_open: bool,
    },
    /// A ladder, from the bottom of the mark to the top.
    Ladder,
    /// Ground of a certain type.
    Area {
        /// The type, such as `mud`, which many marks may share. A liquid is `water`, `slime` or `lava`.
        ground: String,
    },
    /// A place that scenes and scripts refer to by its name.
    Point,
}

impl Mark {
    /// A mark that no mesh shows.
    pub fn new(name: impl Into<String>, kind: MarkKind, points: Vec<Point3<f32>>) -> Self {
        Self { name: name.into(), kind, points, meshes: Vec::new() }
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    /// Moves it, as [`Mesh::transform`](crate::Mesh::transform) moves a mesh.
    pub fn transform(&mut self, map: &Affine) {
        self.points.iter_mut().for_each(|point| *point = map.transform_point(*point));
    }

    pub(crate) fn check(&self, mesh_count: usize) -> Result<(), String> {
        if self.points.is_empty() {
            return Err("it has no points".to_owned());
        }
        if let Some(index) = self.points.iter().position(|point| !point.iter().all(|number| number.is_finite())) {
            return Err(format!("point {index} is not a finite number"));
        }
        if BTreeSet::from_iter(&self.meshes).len() < self.meshes.len() {
            return Err("it lists a mesh twice".to_owned());
        }
        match self.meshes.iter().find(|&&mesh| mesh >= mesh_count) {
            Some(mesh) => Err(format!("it uses mesh {mesh}, but there are {mesh_count}")),
            None => Ok(()),
        }
    }
}
