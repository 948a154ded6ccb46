//! Rays and shapes, cast through the world.

use rapier3d::math::Pose;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::parry::shape::Shape as Form;
use rapier3d::prelude::{self as rapier, ColliderHandle, QueryFilter, QueryFilterFlags, QueryPipeline};
use throng_math::{Point3, Ray, Vector3, setters};

use crate::convert::{point, to_pose, to_rapier, vector};
use crate::error::{PhysicsError, check_placement, check_point, check_range};
use crate::{BodyId, Physics, Placement, Shape};

/// Which bodies a cast can hit. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// A body to pass through, such as the one that casts.
    pub except: Option<BodyId>,
    /// Whether to pass through every dynamic body.
    pub skip_dynamic: bool,
}

impl Filter {
    setters! {
        with_except: except: Option<BodyId>,
        with_skip_dynamic: skip_dynamic: bool,
    }
}

/// Where a cast first meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Which.
    pub body: BodyId,
    /// How far along, in lengths of the ray's direction or of the shape's motion.
    pub t: f32,
    /// The point of the body that is met.
    pub point: Point3<f32>,
    /// The unit vector out of the body there; zero for a ray that starts inside.
    pub normal: Vector3<f32>,
}

impl Physics {
    /// The first body on a ray, within `reach` lengths of its direction. One with no direction hits nothing.
    pub fn cast_ray(&self, ray: &Ray, reach: f32, filter: Filter) -> Result<Option<Hit>, PhysicsError> {
        [ray.origin, ray.direction.into()].into_iter().try_for_each(check_point)?;
        check_range("the reach", reach, 0.0..=f32::INFINITY)?;
        Ok(self.ray(ray, reach.min(f32::MAX), filter))
    }

    /// The first body that a convex shape meets as it moves from a placement by `motion`. A body that it already
    /// touches is hit at once, unless the motion leads away from it.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: &Placement,
        motion: Vector3<f32>,
        filter: Filter,
    ) -> Result<Option<Hit>, PhysicsError> {
        shape.check_solid()?;
        check_placement(from)?;
        check_point(motion.into())?;
        Ok(self.sweep(&*shape.form, &to_pose(from), motion, filter))
    }

    pub(crate) fn ray(&self, ray: &Ray, reach: f32, filter: Filter) -> Option<Hit> {
        ray.direction.try_normalize(0.0)?;
        let cast = rapier::Ray::new(to_rapier(ray.origin.coords), to_rapier(ray.direction));
        let (collider, hit) = self.queries(filter).cast_ray_and_get_normal(&cast, reach, true)?;
        let t = hit.time_of_impact;
        Some(Hit { body: self.owner(collider)?, t, point: ray.at(t), normal: vector(hit.normal) })
    }

    pub(crate) fn sweep(&self, form: &dyn Form, from: &Pose, motion: Vector3<f32>, filter: Filter) -> Option<Hit> {
        let options = ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(1.0) };
        let (collider, hit) = self.queries(filter).cast_shape(from, to_rapier(motion), form, options)?;
        let (t, normal) = (hit.time_of_impact, vector(hit.normal1));
        Some(Hit { body: self.owner(collider)?, t, point: point(hit.witness1), normal })
    }

    /// For each body within `margin` of a form: the nearest point of it, the way out, and the gap, which is negative
    /// if they overlap.
    pub(crate) fn for_each_near(
        &self,
        (form, pose): (&dyn Form, &Pose),
        margin: f32,
        filter: Filter,
        mut visit: impl FnMut(Point3<f32>, Vector3<f32>, f32),
    ) {
        let (queries, area) =
            (self.queries(filter), form.compute_aabb(pose).add_half_extents(to_rapier(Vector3::repeat(margin))));
        for (_, collider) in queries.intersect_aabb_conservative(area) {
            let contact = rapier3d::parry::query::contact(collider.position(), collider.shape(), pose, form, margin);
            if let Ok(Some(contact)) = contact {
                visit(point(contact.point1), vector(contact.normal1), contact.dist);
            }
        }
    }

    fn queries(&self, filter: Filter) -> QueryPipeline<'_> {
        let flags = if filter.skip_dynamic { QueryFilterFlags::EXCLUDE_DYNAMIC } else { QueryFilterFlags::empty() };
        let exclude_rigid_body = filter.except.map(BodyId::handle);
        self.rapier.query_pipeline_with_filter(QueryFilter { flags, exclude_rigid_body, ..QueryFilter::default() })
    }

    fn owner(&self, collider: ColliderHandle) -> Option<BodyId> {
        self.rapier.colliders.get(collider)?.parent().map(BodyId::of)
    }
}
