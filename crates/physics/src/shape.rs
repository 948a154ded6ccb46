use std::sync::Arc;

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::shape::{self, HeightFieldCellStatus, HeightFieldFlags, SharedShape, TriMeshFlags};
use rapier3d::parry::utils::Array2;
use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::HeightField;

use crate::convert::{point, to_rapier};
use crate::error::{PhysicsError, check_point, check_range};

/// Metres.
const THINNEST: f32 = 1e-3;
const WIDEST: f32 = 1e5;

/// The form of a body, about the body's own origin. Clones share their data.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(crate) form: SharedShape,
    /// Where the form's origin is in the body.
    pub(crate) offset: Pose,
}

impl Shape {
    /// A sphere. Every size of a shape is in metres, in `0.001..=100_000`.
    pub fn ball(radius: f32) -> Result<Self, PhysicsError> {
        Ok(Self::of(SharedShape::ball(checked("the radius", radius)?)))
    }

    /// A box with these whole lengths.
    pub fn cuboid(size: Vector3<f32>) -> Result<Self, PhysicsError> {
        let half = |side| Ok::<_, PhysicsError>(checked("the side of a box", side)? / 2.0);
        Ok(Self::of(SharedShape::cuboid(half(size.x)?, half(size.y)?, half(size.z)?)))
    }

    /// All that is within a radius of a segment.
    pub fn capsule(ends: [Point3<f32>; 2], radius: f32) -> Result<Self, PhysicsError> {
        ends.into_iter().try_for_each(check_point)?;
        let [start, end] = ends.map(|end| to_rapier(end.coords));
        Ok(Self::of(SharedShape::capsule(start, end, checked("the radius", radius)?)))
    }

    /// A cylinder about Y, with its whole height.
    pub fn cylinder(height: f32, radius: f32) -> Result<Self, PhysicsError> {
        Ok(Self::of(SharedShape::cylinder(checked("the height", height)? / 2.0, checked("the radius", radius)?)))
    }

    /// The least convex solid that holds some points.
    pub fn convex_hull(points: &[Point3<f32>]) -> Result<Self, PhysicsError> {
        points.iter().copied().try_for_each(check_point)?;
        let points: Vec<_> = points.iter().map(|point| to_rapier(point.coords)).collect();
        let (corners, faces) =
            rapier3d::parry::transformation::try_convex_hull(&points).map_err(|_| PhysicsError::EmptyShape)?;
        let hull = SharedShape::convex_mesh(corners, &faces);
        let has_volume = |hull: &SharedShape| hull.mass_properties(1.0).mass() >= THINNEST * THINNEST * THINNEST;
        hull.filter(has_volume).map(Self::of).ok_or(PhysicsError::EmptyShape)
    }

    /// A level's triangles, which block from both sides. Bodies slide over the seams between them without catching.
    pub fn mesh(triangles: &[[Point3<f32>; 3]]) -> Result<Self, PhysicsError> {
        triangles.as_flattened().iter().copied().try_for_each(check_point)?;
        let with_area = triangles.iter().filter(|[a, b, c]| (b - a).cross(&(c - a)).norm() > THINNEST * THINNEST);
        let corners: Vec<_> = with_area.flatten().map(|corner| to_rapier(corner.coords)).collect();
        let faces = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
        SharedShape::trimesh_with_flags(corners, faces, flags).map(Self::of).map_err(|_| PhysicsError::EmptyShape)
    }

    /// Ground, with the same triangles as the field has, and in the same place.
    pub fn height_field(field: &HeightField) -> Result<Self, PhysicsError> {
        let (bounds, columns, heights) = (field.bounds(), field.columns(), field.heights());
        [bounds.min, bounds.max].into_iter().try_for_each(check_point)?;
        let heights = Array2::from_fn(heights.len() / columns, columns, |row, column| heights[row * columns + column]);
        let scale = Vector::new(bounds.size().x, 1.0, bounds.size().z);
        let mut ground = shape::HeightField::with_flags(heights, scale, HeightFieldFlags::FIX_INTERNAL_EDGES);
        ground.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
        let offset = Pose::from_translation(Vector::new(bounds.center().x, 0.0, bounds.center().z));
        Ok(Self { form: SharedShape::new(ground), offset })
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        let bounds = self.form.compute_aabb(&self.offset);
        Aabb::new(point(bounds.mins), point(bounds.maxs))
    }

    pub(crate) fn check_solid(&self) -> Result<(), PhysicsError> {
        if self.form.is_convex() { Ok(()) } else { Err(PhysicsError::NotSolid) }
    }

    fn of(form: SharedShape) -> Self {
        Self { form, offset: Pose::IDENTITY }
    }
}

/// A shape equals its clones, and no other.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.form.0, &other.form.0)
    }
}

fn checked(name: &'static str, size: f32) -> Result<f32, PhysicsError> {
    check_range(name, size, THINNEST..=WIDEST).map(|()| size)
}
