use std::borrow::Borrow;

use throng_math::setters;

use super::seek::stoppable_speed;
use super::{Behavior, Route};
use crate::vector::unit;
use crate::{Control, Mover};

/// Follows a [`Route`] by chasing a point a little way along it, and stops at its end.
///
/// It joins the route at the nearest point, and from then on looks only a little ahead of its progress, so that a
/// route may cross or pass close to itself. It can own its route, borrow it, or share it in an `Arc`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowRoute<R> {
    /// How far along the route the chased point is, in metres. The default is 0.5.
    pub lead: f32,
    /// That point is reckoned from where the mover will be in this many seconds, so that it turns before a bend and
    /// not after. The default is 0, for plain path following; about the mover's response time suits most.
    pub prediction: f32,
    route: R,
    progress: Option<f32>,
}

impl<R: Borrow<Route>> FollowRoute<R> {
    /// Follows a route.
    pub fn new(route: R) -> Self {
        Self { lead: 0.5, prediction: 0.0, route, progress: None }
    }

    setters! {
        with_lead: lead: f32,
        with_prediction: prediction: f32,
    }

    /// The route.
    pub fn route(&self) -> &Route {
        self.route.borrow()
    }

    /// How far along the route the mover was when it was last steered, in metres.
    pub fn progress(&self) -> f32 {
        self.progress.unwrap_or(0.0)
    }
}

impl<R: Borrow<Route>> Behavior for FollowRoute<R> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let route = self.route.borrow();
        let sight = 2.0 * (self.lead + mover.velocity.norm() * (self.prediction + dt));
        let stretch = self.progress.map_or(0.0..route.length(), |progress| progress..progress + sight);
        let progress = *self.progress.insert(route.nearest(mover, mover.position, stretch));

        let expected = mover.position + mover.velocity * self.prediction;
        let chased = route.nearest(mover, expected, progress..progress + sight) + self.lead;
        let offset = mover.offset_to(route.position(chased));
        let left = if route.is_loop() { f32::INFINITY } else { offset.norm() + (route.length() - chased).max(0.0) };
        mover.match_velocity(unit(offset) * stoppable_speed(mover, left, dt).min(mover.limits.max_speed), dt)
    }
}
