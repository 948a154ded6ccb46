//! A body's way through a step. Each body has its own clock, and is only moved when something happens to it.

use super::{Body, BodyId, Response};
use crate::Pose;
use crate::bounds::Bounds;
use crate::composite::Site;
use crate::impact::{Hit, Sweep};
use crate::pose::{Frame, Screw};
use crate::vector::Vec3;

#[derive(Clone, Debug)]
pub(super) struct Entry<const D: usize> {
    pub(super) id: BodyId,
    pub(super) body: Body<D>,
    /// The box around the body, about its position.
    extent: Bounds,
    pub(super) course: Course,
}

/// What lasts for one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Course {
    /// When the body is at its pose, in seconds into the step.
    time: f64,
    /// Counts its changes of course, so that a collision foreseen before one is known to be void.
    pub(super) revision: u32,
    pub(super) responses: u32,
    pub(super) pace: Pace,
    /// The last walls that it slid against, the latest first.
    pub(super) walls: [Option<Wall>; 2],
}

/// What moves a body. In a step it only goes down this list, which bounds the work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Pace {
    /// Its own velocity.
    #[default]
    Own,
    /// Nothing, since it has used up its responses.
    Waiting,
    /// The velocity of something that ran into it as it waited, such as a lift.
    Carried(Vec3),
    /// Nothing, since it was carried into something else.
    Jammed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// Toward the body.
    pub(super) normal: Vec3,
    /// Where the body was.
    pub(super) position: Vec3,
}

impl<const D: usize> Entry<D> {
    pub(super) fn new(id: BodyId, body: Body<D>) -> Self {
        Self { id, extent: extent_of(&body), body, course: Course::default() }
    }

    pub(super) fn set_pose(&mut self, pose: Pose<D>) {
        self.body.pose = pose;
        self.extent = extent_of(&self.body);
    }

    pub(super) fn velocity(&self) -> Vec3 {
        match self.course.pace {
            Pace::Own => self.body.velocity,
            Pace::Carried(velocity) => velocity,
            Pace::Waiting | Pace::Jammed => Vec3::zeros(),
        }
    }

    /// Whether a collision can change its course.
    pub(super) fn can_turn(&self) -> bool {
        self.gives_way() || matches!(self.course.pace, Pace::Waiting | Pace::Carried(_))
    }

    /// Whether it responds to a collision.
    pub(super) fn gives_way(&self) -> bool {
        self.course.pace == Pace::Own && !matches!(self.body.response, Response::Unmoved | Response::Trigger)
    }

    pub(super) fn advance_to(&mut self, time: f64) {
        self.body.pose.0 = self.frame_at(time);
        self.course.time = time;
    }

    pub(super) fn swept_bounds(&self, until: f64) -> Bounds {
        let (position, travel) = (self.body.pose.0.origin, self.velocity() * (until - self.course.time));
        self.extent.moved_by(position).swept(travel)
    }

    /// When it next comes within a clearance of another, between two times. The hit's time is in the step's seconds.
    pub(super) fn next_hit(&self, other: &Self, [now, end]: [f64; 2], clearance: f64) -> Option<Hit> {
        let hit = self.sweep(other, now, [self, other].map(|entry| entry.velocity() * (end - now)), clearance)?;
        Some(Hit { time: (now + hit.time * (end - now)).min(end), ..hit })
    }

    /// The first hit of two bodies that travel from where they are at a time.
    pub(super) fn sweep(&self, other: &Self, time: f64, travels: [Vec3; 2], clearance: f64) -> Option<Hit> {
        let frames = [self, other].map(|entry| entry.frame_at(time));
        let sites = [(self, &frames[0]), (other, &frames[1])];
        let sites = sites.map(|(entry, frame)| Site { geometry: &entry.body.shape.0, frame });
        Sweep { sites, motions: travels.map(Screw::along), clearance }.first_hit()
    }

    fn frame_at(&self, time: f64) -> Frame {
        let frame = self.body.pose.0;
        Frame { origin: frame.origin + self.velocity() * (time - self.course.time), ..frame }
    }
}

fn extent_of<const D: usize>(body: &Body<D>) -> Bounds {
    body.placed().0.bounds_in(&Frame { origin: body.pose.0.origin, ..Frame::IDENTITY })
}
