//! All that a leaf can know and do.

use std::fmt;
use std::sync::Arc;

use throng_ai::senses::{Beliefs, Senses, Signal};
use throng_behavior::Status;
use throng_crowd::{AgentId, Crowd};
use throng_math::{Point3, Vector3, heading};
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use super::orders::{Order, Orders};
use super::thinker::Thoughts;
use crate::assignment::TOP_SPEED;
use crate::{Event, WorldError};

/// Radians. An agent that is this near to a heading faces it.
const FACING: f32 = 0.05;

/// An agent that can't reach its goal has got as near as it can when it is slower than this, in metres a second.
const AT_REST: f32 = 0.1;

/// The seconds that it is first given to get going.
const SETTING_OFF: f32 = 1.0;

/// One agent on its turn: its own body, the lie of the land, and what it believes.
///
/// It gives no way to another agent or to the world, so a behaviour can know of others only through its senses. What it
/// does takes effect when everyone has had their turn, in the order of the agents.
pub struct Mind<'a> {
    situation: Situation<'a>,
    pub(super) thoughts: &'a mut Thoughts,
    orders: &'a mut Orders,
    /// Whether the errand has changed in this turn, and whether the gaze has.
    has_new_errand: bool,
    has_new_gaze: bool,
}

/// Where an agent is when it thinks.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) index: usize,
    pub(super) crowd: &'a Crowd,
    pub(super) navmesh: &'a NavMesh,
    pub(super) senses: &'a Senses,
    /// Metres a second.
    pub(super) walking_speed: f32,
    /// Seconds.
    pub(super) time: f64,
}

/// A walk that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Errand {
    /// As it was asked for.
    point: Point3<f32>,
    goal: Location,
    /// Metres a second.
    speed: f32,
    /// The time at which it began.
    since: f64,
}

impl Errand {
    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let Self { point, goal, speed, since } = self;
        hasher.write(&[point.x, point.y, point.z, *speed]);
        hasher.write(goal);
        hasher.write(since);
    }
}

/// What it knows.
impl Mind<'_> {
    /// Its handle.
    pub fn id(&self) -> AgentId {
        self.situation.crowd.ids()[self.situation.index]
    }

    /// Where its feet are.
    pub fn position(&self) -> Point3<f32> {
        self.situation.crowd.positions()[self.situation.index]
    }

    /// Where its eyes and its mouth are.
    pub fn head(&self) -> Point3<f32> {
        self.position() + Vector3::y() * self.situation.senses.eye_height
    }

    /// Its place on the navmesh.
    pub fn location(&self) -> Location {
        let place = self.situation.crowd.location(self.id()).expect("the agent is in the crowd");
        self.navmesh().refresh(place).unwrap_or(place)
    }

    /// Which way it faces.
    pub fn heading(&self) -> f32 {
        self.situation.crowd.headings()[self.situation.index]
    }

    /// Where it took up its role.
    pub fn home(&self) -> Point3<f32> {
        self.thoughts.home
    }

    /// The seconds since the world began.
    pub fn time(&self) -> f64 {
        self.situation.time
    }

    /// The ground, which every agent knows.
    pub fn navmesh(&self) -> &NavMesh {
        self.situation.navmesh
    }

    /// What it believes about others.
    pub fn beliefs(&self) -> &Beliefs {
        &self.thoughts.beliefs
    }

    /// One of the [few](super::NOTES) numbers that it keeps for its leaves. They begin at 0, which any other is too.
    pub fn note(&self, note: usize) -> f32 {
        self.thoughts.notes.get(note).copied().unwrap_or(0.0)
    }
}

/// What it can do.
impl Mind<'_> {
    /// Heads for the ground nearest to a point, at a `pace` that multiplies its walking speed. Call it on each turn
    /// while it is running; the point may move. It fails if the agent is stuck, or has got as near as it can.
    pub fn go_to(&mut self, point: Point3<f32>, pace: f32) -> Result<Status, WorldError> {
        if !(point.iter().all(|coordinate| coordinate.is_finite()) && (0.0..f32::INFINITY).contains(&pace)) {
            return Err(WorldError::BadErrand(point, pace));
        }
        let speed = (self.situation.walking_speed * pace).min(TOP_SPEED);
        if self.thoughts.errand.is_some_and(|errand| errand.point == point && errand.speed == speed) {
            return Ok(self.keep_going().unwrap_or(Status::Failure));
        }
        let Some(goal) = self.navmesh().nearest(point) else {
            self.stop();
            return Ok(Status::Failure);
        };
        self.thoughts.errand = Some(Errand { point, goal, speed, since: self.time() });
        (self.has_new_errand, self.has_new_gaze) = (true, false);
        Ok(Status::Running)
    }

    /// Goes on to where it was last [sent](Self::go_to), for a leaf that chose that at random. `None` if it has no goal.
    pub fn keep_going(&mut self) -> Option<Status> {
        use throng_crowd::Status as Walk;
        let (Situation { crowd, index, time, .. }, errand) = (self.situation, self.thoughts.errand?);
        let has_come_to_rest =
            || crowd.velocities()[index].norm() < AT_REST && time > errand.since + f64::from(SETTING_OFF);
        match crowd.statuses()[index] {
            _ if self.has_new_errand => {}
            // It was knocked down or moved on the way.
            Walk::Idle => self.has_new_errand = true,
            Walk::Arrived => return self.thoughts.errand.take().map(|_| Status::Success),
            Walk::Unreachable if !has_come_to_rest() => {}
            Walk::Unreachable | Walk::Stuck => {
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

    /// Stops, and turns toward a heading. Returns whether it faces that way yet.
    pub fn face(&mut self, radians: f32) -> Result<bool, WorldError> {
        if !radians.is_finite() {
            return Err(WorldError::BadHeading(radians));
        }
        self.stop();
        (self.thoughts.gaze, self.has_new_gaze) = (heading::wrap(radians), true);
        Ok(heading::wrap(self.heading() - self.thoughts.gaze).abs() < FACING)
    }

    /// Makes a noise, shouts, gestures or puts up a notice.
    pub fn send(&mut self, signal: Signal) -> Result<(), WorldError> {
        signal.check()?;
        self.order(Order::Send(signal.with_sender(self.id().to_bits())));
        Ok(())
    }

    /// Raises [`Event::Emitted`], for the game to act on.
    pub fn emit(&mut self, name: Arc<str>) {
        self.report(Event::Emitted(self.id(), name));
    }

    /// Puts a kind of thing out of its mind.
    pub fn forget(&mut self, kind: u8) {
        self.thoughts.beliefs.forget(kind);
    }

    /// Changes a [note](Self::note) to a finite number.
    pub fn set_note(&mut self, note: usize, value: f32) -> Result<(), WorldError> {
        self.thoughts.set_note(note, value)
    }
}

impl Thoughts {
    pub(super) fn set_note(&mut self, note: usize, value: f32) -> Result<(), WorldError> {
        *self.notes.get_mut(note).filter(|_| value.is_finite()).ok_or(WorldError::BadNote(note, value))? = value;
        Ok(())
    }
}

impl<'a> Mind<'a> {
    pub(super) fn new(situation: Situation<'a>, thoughts: &'a mut Thoughts, orders: &'a mut Orders) -> Self {
        Self { situation, thoughts, orders, has_new_errand: false, has_new_gaze: false }
    }

    pub(super) fn report(&mut self, event: Event) {
        self.order(Order::Report(event));
    }

    /// Ends its turn. Of all the ways that it was told to move, only the last counts.
    pub(super) fn finish(mut self) {
        if self.has_new_errand {
            self.order(self.thoughts.errand.map_or(Order::Stop, |errand| Order::Go(errand.goal, errand.speed)));
        }
        if self.has_new_gaze {
            self.order(Order::Face(self.thoughts.gaze));
        }
    }

    fn order(&mut self, order: Order) {
        self.orders.push((self.id(), order));
    }
}

impl fmt::Debug for Mind<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mind").field("id", &self.id()).field("thoughts", &self.thoughts).finish_non_exhaustive()
    }
}
