//! All that a leaf can know and do.

use std::fmt;
use std::sync::Arc;

use throng_ai::senses::{Beliefs, Senses, Signal};
use throng_crowd::{AgentId, Crowd};
use throng_math::{Point3, Vector3, heading};
use throng_nav::{Location, NavMesh};

use super::Latches;
use super::orders::{Order, Orders};
use super::thinker::Thoughts;
use crate::{Event, WorldError};

/// Radians. An agent that is this near to a heading faces it.
const FACING: f32 = 0.05;

/// One agent on its turn: its own body, the lie of the land, and what it believes.
///
/// It gives no way to another agent or to the world, so a behaviour can know of others only through its senses. What it
/// does takes effect when everyone has had their turn, in the order of the agents.
pub struct Mind<'a> {
    pub(super) situation: Situation<'a>,
    pub(super) thoughts: &'a mut Thoughts,
    orders: &'a mut Orders,
    /// Whether the errand has changed in this turn, and whether the gaze has.
    pub(super) has_new_errand: bool,
    pub(super) has_new_gaze: bool,
}

/// Where an agent is when it thinks.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) index: usize,
    pub(super) crowd: &'a Crowd,
    pub(super) navmesh: &'a NavMesh,
    pub(super) senses: &'a Senses,
    /// If it opens doors.
    pub(super) latches: Option<&'a Latches>,
    /// Metres a second.
    pub(super) walking_speed: f32,
    /// Seconds.
    pub(super) time: f64,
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

/// Its dealings with the game.
#[cfg(feature = "game")]
impl Mind<'_> {
    pub(crate) fn briefing(&self) -> &crate::game::Briefing {
        &self.thoughts.briefing
    }

    pub(crate) fn briefing_mut(&mut self) -> &mut crate::game::Briefing {
        &mut self.thoughts.briefing
    }

    pub(crate) fn request(&mut self, request: crate::game::Request) {
        self.order(Order::Request(request));
    }

    /// Stops, even if it was the game that sent it on its way.
    pub(crate) fn stand(&mut self) {
        (self.thoughts.errand, self.has_new_errand) = (None, true);
    }
}

impl Thoughts {
    pub(crate) fn set_note(&mut self, note: usize, value: f32) -> Result<(), WorldError> {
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
            self.order(self.thoughts.errand.map_or(Order::Stop, |errand| Order::Go(errand.next_stop(), errand.speed)));
        }
        if self.has_new_gaze {
            self.order(Order::Face(self.thoughts.gaze));
        }
    }

    pub(super) fn order(&mut self, order: Order) {
        self.orders.push((self.id(), order));
    }
}

impl fmt::Debug for Mind<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mind").field("id", &self.id()).field("thoughts", &self.thoughts).finish_non_exhaustive()
    }
}
