//! One agent's way along its corridor.

mod motion;

use throng_math::{Point3, Rng, Vector2};
use throng_nav::{Location, NavMesh};
use throng_store::StateHasher;

use crate::aim::Aim;
use crate::blend::Blend;
use crate::corridor::{Corridor, Ending};
use crate::goal::Goal;
use crate::ground::between;
use crate::headway::Headway;
use crate::{AgentId, AgentSettings, Status};

/// Seconds between looks at the corridor, when nothing else calls for one.
const REVIEW_PERIOD: f32 = 0.4;

/// The seconds of crawling after which an agent may make do with a place beside those who have arrived.
const PATIENCE: f32 = 2.0;

/// What moves an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It is at its location, and walks.
    Walking,
    /// It is off the navmesh, and steps straight to its location.
    Returning,
    /// It is on its way over a link, and its location is the far end.
    OnLink,
    /// The caller moves it, and its location follows.
    Driven,
}

/// The part of an agent's state that every step reads.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    pub(crate) settings: AgentSettings,
    pub(crate) location: Location,
    pub(crate) footing: Footing,
    pub(crate) blend: Blend,
    /// The travel that its position has too few digits to show, in metres. Far from the origin, that can be all of a
    /// short step.
    remainder: Vector2<f32>,
    /// Whether it is in the queue for a path search.
    pub(crate) wants_path: bool,
    /// Whether it has been in a jam on this trip, so that its searches look for a way round.
    pub(crate) minds_jams: bool,
    /// Whether it stands until the link ahead is free.
    pub(crate) is_waiting: bool,
    /// Whether it takes rough paths, and looks ahead only when it is held up.
    pub(crate) is_rough: bool,
    /// The heading that it turns to, in place of the way that it goes.
    pub(crate) facing: Option<f32>,
    /// Whether `aim` must be found again before it is used.
    is_aim_stale: bool,
    aim: Aim,
    /// Seconds.
    until_review: f32,
    /// How far from corners it likes to pass, in radii. Agents differ, so that they don't file along one line.
    berth: f32,
    headway: Headway,
}

impl Walker {
    pub(crate) fn new(id: AgentId, location: Location, settings: AgentSettings) -> Self {
        let mut rng = Rng::new(id.to_bits());
        Self {
            settings,
            location,
            footing: Footing::Walking,
            blend: Blend::PATH_ALONE,
            remainder: Vector2::zeros(),
            wants_path: false,
            minds_jams: false,
            is_waiting: false,
            is_rough: false,
            facing: None,
            is_aim_stale: false,
            aim: Aim::Nowhere,
            until_review: rng.range(0.0..REVIEW_PERIOD),
            berth: rng.range(1.0..3.0),
            headway: Headway::new(&mut rng),
        }
    }

    pub(crate) fn send_to(&mut self, goal: Goal, corridor: &mut Corridor, status: &mut Status) {
        self.facing = None;
        if *status == Status::Unreachable && goal == corridor.goal() {
            return;
        }
        // A chaser that is sent anew on every tick must still notice that it is blocked.
        if *status != Status::Walking {
            self.minds_jams &= *status == Status::Stuck;
            self.headway.forget_being_blocked();
        }
        *status = Status::Walking;
        corridor.retarget(goal);
        self.wants_path |= corridor.needs_search();
        self.is_aim_stale = true;
    }

    pub(crate) fn halt(&mut self, corridor: &mut Corridor) {
        corridor.clear();
        (self.aim, self.is_aim_stale, self.wants_path) = (Aim::Nowhere, false, false);
        self.headway.forget_being_blocked();
    }

    /// Ends the trip, as near to the goal as the corridor leads.
    pub(crate) fn finish(&mut self, corridor: &mut Corridor, status: &mut Status) {
        match corridor.ending() {
            Ending::Goal => *status = Status::Arrived,
            Ending::Nearest => *status = Status::Unreachable,
            Ending::Link | Ending::Unfinished | Ending::Outdated => return,
        }
        self.halt(corridor);
    }

    /// Moves its location to a place that its corridor doesn't begin at.
    pub(crate) fn relocate(&mut self, place: Location, corridor: &mut Corridor) {
        let wants_path = self.wants_path || !corridor.polygons().is_empty();
        self.halt(corridor);
        (self.location, self.wants_path) = (place, wants_path);
    }

    /// Asks for a new path, and follows what there is of the old one meanwhile.
    pub(crate) fn search_again(&mut self) {
        (self.wants_path, self.is_aim_stale) = (true, true);
    }

    /// Where the link begins that it is walking straight to.
    pub(crate) fn link_ahead(&self) -> Option<Point3<f32>> {
        match (self.aim, self.footing) {
            (Aim::Link(start), Footing::Walking | Footing::Driven) => Some(start),
            _ => None,
        }
    }

    /// Notes that the link ahead is in use, and whether the agent is near enough to it to stand. To queue for a link
    /// is not to be stuck.
    pub(crate) fn wait_for_link(&mut self, stands: bool) {
        self.is_waiting = stands;
        self.headway.forgive_blockage();
    }

    pub(crate) fn is_crawling(&self) -> bool {
        self.headway.is_crawling()
    }

    pub(crate) fn has_path(&self) -> bool {
        self.is_aim_stale || !matches!(self.aim, Aim::Nowhere)
    }

    pub(crate) fn has_finished(&self) -> bool {
        !self.has_path() && !self.wants_path
    }

    pub(crate) fn sees_end(&self) -> bool {
        !self.is_aim_stale && matches!(self.aim, Aim::End(_))
    }

    pub(crate) fn is_held_up(&self) -> bool {
        self.headway.crawled_for() >= PATIENCE || self.headway.blocked_for() >= 0.5 * PATIENCE
    }

    /// Whether it is one to gather, and is due to review its path.
    pub(crate) fn may_settle_within(&self, seconds: f32) -> bool {
        self.until_review <= seconds && self.settings.gathers && self.footing != Footing::OnLink && self.has_path()
    }

    /// Notes that its search has been served.
    pub(crate) fn receive_path(&mut self) {
        (self.wants_path, self.is_aim_stale) = (false, true);
    }

    /// Brings the aim up to date, and stops if it has got there.
    #[inline]
    pub(crate) fn navigate(&mut self, navmesh: &NavMesh, corridor: &mut Corridor, status: &mut Status, dt: f32) {
        if matches!(self.footing, Footing::Returning | Footing::OnLink) {
            return;
        }
        let position = self.location.position();
        self.until_review -= dt;
        if self.until_review <= 0.0 {
            self.until_review += REVIEW_PERIOD;
            self.review(navmesh, corridor);
        } else if self.is_aim_stale || self.aim.is_passed(position) {
            self.take_aim(navmesh, corridor);
        }

        let Aim::End(end) = self.aim else { return };
        if between(position, end).norm_squared() <= self.settings.arrival_radius * self.settings.arrival_radius {
            self.wants_path |= matches!(corridor.ending(), Ending::Unfinished | Ending::Outdated);
            self.finish(corridor, status);
        }
    }

    fn review(&mut self, navmesh: &NavMesh, corridor: &mut Corridor) {
        if self.has_path() {
            self.take_aim(navmesh, corridor);
        }
        if let Aim::Corner(turn) = self.aim
            && turn.try_to_cut(navmesh, corridor, self.location)
        {
            self.take_aim(navmesh, corridor);
        }
    }

    fn take_aim(&mut self, navmesh: &NavMesh, corridor: &mut Corridor) {
        let aim = Aim::along(navmesh, corridor, self.location.position(), self.berth * self.settings.radius);
        if aim.is_none() {
            corridor.clear();
        }
        (self.aim, self.is_aim_stale) = (aim.unwrap_or(Aim::Nowhere), false);
        self.wants_path |= corridor.needs_search();
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            settings,
            location,
            footing,
            blend,
            remainder,
            wants_path,
            minds_jams,
            is_waiting,
            is_rough,
            facing,
            is_aim_stale,
            aim,
            until_review,
            berth,
            headway,
        } = self;
        settings.hash_into(hasher);
        hasher.write(location);
        hasher.write(&[remainder.x, remainder.y, *until_review, *berth]);
        hasher.write(&[
            *footing as u8,
            u8::from(*wants_path),
            u8::from(*minds_jams),
            u8::from(*is_waiting),
            u8::from(*is_rough),
            u8::from(*is_aim_stale),
        ]);
        hasher.write_slice(facing.as_slice());
        blend.hash_into(hasher);
        aim.hash_into(hasher);
        headway.hash_into(hasher);
    }
}
