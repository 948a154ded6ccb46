//! A walk that a leaf sends its agent on, through whatever doors it can open.

use throng_behavior::Status;
use throng_crowd::Status as Walk;
use throng_math::Point3;
use throng_nav::Location;
use throng_store::StateHasher;

use super::Mind;
use super::orders::Order;
use super::view::Situation;
use crate::WorldError;
use crate::assignment::TOP_SPEED;

/// An agent that can't reach its goal has got as near as it can when it is slower than this, in metres a second.
const AT_REST: f32 = 0.1;

/// The seconds that it is first given to get going.
const SETTING_OFF: f32 = 1.0;

/// Metres. A goal that moves less than this between two turns is the same one, so what was learnt of the way still
/// holds.
const SAME_QUARRY: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    /// As it was asked for.
    point: Point3<f32>,
    goal: Location,
    way: Way,
    /// Metres a second.
    pub(super) speed: f32,
    /// The time at which it began.
    since: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Open,
    /// First to a place before a door that is shut.
    ToDoor(u32, Location),
    /// There is none, and no door would help.
    Barred,
}

impl Errand {
    pub(super) fn next_stop(&self) -> Location {
        if let Way::ToDoor(_, threshold) = self.way { threshold } else { self.goal }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { point, goal, way, speed, since } = *self;
        hasher.write(&[point.x, point.y, point.z, speed]);
        hasher.write(&goal);
        hasher.write(&self.next_stop());
        let way = if let Way::ToDoor(door, _) = way { 2 + u64::from(door) } else { (way == Way::Barred).into() };
        hasher.write(&[way, since.to_bits()]);
    }
}

impl Mind<'_> {
    /// Heads for the ground nearest to a point, at a `pace` that multiplies its walking speed. Call it on each turn
    /// while it is running; the point may move. It fails if the agent is stuck, or has got as near as it can.
    pub fn go_to(&mut self, point: Point3<f32>, pace: f32) -> Result<Status, WorldError> {
        if !(point.iter().all(|coordinate| coordinate.is_finite()) && (0.0..f32::INFINITY).contains(&pace)) {
            return Err(WorldError::BadErrand(point, pace));
        }
        let speed = (self.situation.walking_speed * pace).min(TOP_SPEED);
        let mut earlier = None;
        if let Some(errand) = self.thoughts.errand.filter(|errand| (errand.point - point).norm() < SAME_QUARRY) {
            let status = self.keep_going().unwrap_or(Status::Failure);
            if status == Status::Failure || (errand.point, errand.speed) == (point, speed) {
                return Ok(status);
            }
            earlier = self.thoughts.errand;
        }
        let Some(goal) = self.navmesh().nearest(point) else {
            self.stop();
            return Ok(Status::Failure);
        };
        let (way, since) = earlier.map_or((Way::Open, self.time()), |errand| (errand.way, errand.since));
        self.set_out(Errand { point, goal, way, speed, since });
        Ok(Status::Running)
    }

    /// Goes on to where it was last [sent](Self::go_to), for a leaf that chose that at random. `None` if it has no
    /// goal.
    pub fn keep_going(&mut self) -> Option<Status> {
        let (Situation { crowd, index, time, navmesh, latches, .. }, errand) = (self.situation, self.thoughts.errand?);
        let is_at_rest = || crowd.velocities()[index].norm() < AT_REST && time > errand.since + f64::from(SETTING_OFF);
        let by = |way| Errand { way, since: time, ..errand };
        match (crowd.statuses()[index], errand.way) {
            _ if self.has_new_errand => {}
            (Walk::Arrived, Way::ToDoor(door, _)) => {
                self.order(Order::Open(door));
                self.set_out(by(Way::Open));
            }
            (_, Way::ToDoor(door, _)) if navmesh.is_door_open(door) == Some(true) => self.set_out(by(Way::Open)),
            (Walk::Arrived, _) => return self.thoughts.errand.take().map(|_| Status::Success),
            // It was knocked down or moved on the way.
            (Walk::Idle, _) => self.set_out(errand),
            (Walk::Unreachable, Way::Open) => {
                match latches.and_then(|latches| latches.first_between(navmesh, self.position(), errand.point)) {
                    Some((door, threshold)) => self.set_out(by(Way::ToDoor(door, threshold))),
                    None => self.thoughts.errand = Some(Errand { way: Way::Barred, ..errand }),
                }
            }
            (Walk::Unreachable, _) if !is_at_rest() => {}
            (Walk::Unreachable | Walk::Stuck, _) => {
                self.stop();
                return Some(Status::Failure);
            }
            _ => {}
        }
        Some(Status::Running)
    }

    /// Gives up its walk, if it is on one.
    pub fn stop(&mut self) {
        self.has_new_errand |= self.thoughts.errand.take().is_some();
    }

    fn set_out(&mut self, errand: Errand) {
        (self.thoughts.errand, self.has_new_errand, self.has_new_gaze) = (Some(errand), true, false);
    }
}
