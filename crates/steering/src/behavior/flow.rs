use throng_math::{Point3, Vector3};

use super::Behavior;
use crate::vector::unit;
use crate::{Control, Mover};

/// Goes at full speed the way that a field points.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FollowFlow<F> {
    /// The direction at a point, of any length: zero to stop, and `None` where the field doesn't reach.
    pub field: F,
    /// The field is read where the mover will be in this many seconds, which makes up for its inertia. The default,
    /// `None`, is the mover's response time.
    pub prediction: Option<f32>,
}

impl<F: FnMut(Point3<f32>) -> Option<Vector3<f32>>> FollowFlow<F> {
    /// Follows a field.
    pub fn new(field: F) -> Self {
        Self { field, prediction: None }
    }

    /// Sets [`prediction`](Self::prediction).
    #[must_use]
    pub fn with_prediction(self, prediction: f32) -> Self {
        Self { prediction: Some(prediction), ..self }
    }
}

impl<F: FnMut(Point3<f32>) -> Option<Vector3<f32>>> Behavior for FollowFlow<F> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let ahead = mover.position + mover.velocity * self.prediction.unwrap_or(mover.limits.response_time);
        let flow = (self.field)(ahead).or_else(|| (self.field)(mover.position));
        flow.map_or(Control::NONE, |flow| mover.match_velocity(unit(mover.confine(flow)) * mover.limits.max_speed, dt))
    }
}
