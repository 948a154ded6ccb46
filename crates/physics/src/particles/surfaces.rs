//! What particles rest on.

use rapier3d::math::Pose;
use rapier3d::parry::shape::Ball;
use throng_math::{Point3, Ray, Vector3};

use crate::convert::to_rapier;
use crate::{Filter, Physics};

/// Things that particles can't pass through. Particles don't push them back.
pub trait Surfaces {
    /// Gives `touch` a point and the outward unit normal of each surface that a particle may meet on its way between
    /// two places. Each is then taken to be flat for the step.
    fn near(&self, way: [Point3<f32>; 2], radius: f32, touch: &mut dyn FnMut(Point3<f32>, Vector3<f32>));
}

/// Empty space.
impl Surfaces for () {
    fn near(&self, _: [Point3<f32>; 2], _: f32, _: &mut dyn FnMut(Point3<f32>, Vector3<f32>)) {}
}

/// Level ground at a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor(pub f32);

impl Surfaces for Floor {
    fn near(&self, _: [Point3<f32>; 2], _: f32, touch: &mut dyn FnMut(Point3<f32>, Vector3<f32>)) {
        touch(Point3::new(0.0, self.0, 0.0), Vector3::y());
    }
}

/// Every body.
impl Surfaces for Physics {
    fn near(&self, [from, to]: [Point3<f32>; 2], radius: f32, touch: &mut dyn FnMut(Point3<f32>, Vector3<f32>)) {
        // Constraints may pull a particle off its way, so what is merely near counts too.
        let ball = (&Ball::new(radius) as _, &Pose::from_translation(to_rapier(from.coords)));
        self.for_each_near(ball, radius, Filter::default(), |point, normal, _| touch(point, normal));
        let way = to - from;
        let ahead = self.ray(&Ray::new(from, way), 1.0 + radius / way.norm(), Filter::default());
        ahead.filter(|hit| hit.t > 0.0).inspect(|hit| touch(hit.point, hit.normal));
    }
}
