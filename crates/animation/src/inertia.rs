//! Inertialisation, after David Bollo's talk at GDC 2018: a transition that evaluates only the pose that it leads to.

use crate::offset::Offset;
use crate::{Pose, Skeleton};

/// The pose on screen is carried on by at most this many times its last move, however long the next frame is.
const FURTHEST_GUESS: f32 = 2.0;

/// Hides the jumps in one character's stream of poses, whatever makes them.
///
/// At a jump it notes how the pose on screen differs from the new one, in place and in velocity, and lets that
/// difference die away. The old animation is never evaluated again, and a transition that is interrupted goes on from
/// the pose on screen. It allocates only when it is made.
///
/// ```
/// # use throng_animation::{Inertializer, Joint, Pose, Skeleton};
/// # use throng_math::{Transform, Vector3};
/// # let skeleton = Skeleton::new(vec![Joint::default()])?;
/// let mut pose = Pose::rest(&skeleton);
/// let mut inertializer = Inertializer::new(&skeleton);
/// inertializer.apply(&mut pose, 0.016);
///
/// pose.set_transform(0, &Transform::from_translation(Vector3::x()));
/// inertializer.transition(0.2);
/// inertializer.apply(&mut pose, 0.016);
/// assert_eq!(pose.transform(0).translation.x, 0.0);
/// # Ok::<(), throng_animation::AnimationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inertializer {
    shown: Pose,
    earlier: Pose,
    /// The seconds from the earlier pose to the one shown, which are 0 if that was a cut. `None` before any pose.
    interval: Option<f32>,
    /// The length of a transition that starts with the next pose.
    pending: Option<f32>,
    fade: Option<Fade>,
    gap: Offset,
    /// How the gap would change in the course of the whole transition, at its first velocity.
    drift: Offset,
    sum: Offset,
}

#[derive(Clone, Copy, Debug)]
struct Fade {
    elapsed: f32,
    duration: f32,
}

impl Inertializer {
    /// One that has shown nothing yet, and so will show its first pose as it is.
    pub fn new(skeleton: &Skeleton) -> Self {
        let (rest, mut none) = (Pose::rest(skeleton), Offset::default());
        none.measure(&rest, &rest);
        let (gap, drift, sum) = (none.clone(), none.clone(), none);
        Self { shown: rest.clone(), earlier: rest, interval: None, pending: None, fade: None, gap, drift, sum }
    }

    /// Says that the next pose jumps, and is to be reached in so many seconds. 0 cuts to it, as after a teleport.
    pub fn transition(&mut self, seconds: f32) {
        self.pending = Some(if seconds.is_finite() { seconds } else { 0.0 });
    }

    /// Whether it still changes the poses that it is given.
    pub fn is_active(&self) -> bool {
        self.pending.is_some() || self.fade.is_some()
    }

    /// Turns a frame's pose into the one to show, `dt` seconds after the last. Call it on every frame, since it learns
    /// velocities from them. A `dt` that is negative or not finite counts as 0.
    ///
    /// # Panics
    /// If the pose is of another skeleton.
    pub fn apply(&mut self, pose: &mut Pose, dt: f32) {
        assert!(pose.skeleton() == self.shown.skeleton(), "the pose is of another skeleton");
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let pending = self.pending.take();
        let is_cut = self.interval.is_none() || pending.is_some_and(|duration| duration <= dt);
        match pending {
            _ if is_cut => self.fade = None,
            Some(duration) => self.begin(pose, dt, duration),
            None => self.go_on(pose, dt),
        }

        if dt > 0.0 || is_cut {
            std::mem::swap(&mut self.shown, &mut self.earlier);
            self.interval = Some(if is_cut { 0.0 } else { dt });
        }
        self.shown.clone_from(pose);
    }

    fn begin(&mut self, pose: &mut Pose, dt: f32, duration: f32) {
        self.measure_gap(pose, dt);
        self.gap.copy_from(&self.drift);
        self.gap.add_to(pose, 1.0);
        self.fade = Some(Fade { elapsed: 0.0, duration });
    }

    fn go_on(&mut self, pose: &mut Pose, dt: f32) {
        let Some(Fade { elapsed, duration }) = self.fade else { return };
        let share = (elapsed + dt) / duration;
        self.fade = (share < 1.0).then_some(Fade { elapsed: elapsed + dt, duration });
        if self.fade.is_none() {
            return;
        }
        // Only the new animation's second pose shows its velocity, and with that the gap's.
        if elapsed == 0.0 && dt > 0.0 {
            self.measure_gap(pose, dt);
            let frames = (duration / dt).min(1.0 / f32::EPSILON);
            self.drift.combine(frames, &self.gap, -frames);
        }
        // A quartic that ends with no offset, velocity or acceleration.
        let left = (1.0 - share) * (1.0 - share) * (1.0 - share);
        self.sum.copy_from(&self.gap);
        self.sum.combine(left * (1.0 + 3.0 * share), &self.drift, left * share);
        self.sum.add_to(pose, 1.0);
    }

    /// Leaves in `drift` the gap from a pose to where the one on screen would be after `dt`, if it kept its velocity.
    fn measure_gap(&mut self, pose: &Pose, dt: f32) {
        let interval = self.interval.filter(|&interval| interval > 0.0);
        self.sum.measure(&self.earlier, &self.shown);
        self.drift.measure(pose, &self.shown);
        if let Some(interval) = interval.filter(|_| dt > 0.0) {
            // The earlier pose has served, and is replaced at the end of this frame.
            self.earlier.clone_from(&self.shown);
            self.sum.add_to(&mut self.earlier, (dt / interval).min(FURTHEST_GUESS));
            self.drift.measure(pose, &self.earlier);
        }
    }
}
