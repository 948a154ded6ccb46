//! Steers a player along a path, as a person at the controls would: round corners, through doors and over gaps.

use throng_math::{Point3, Vector2};
use throng_nav::{LinkKind, Path, PathRules, PathSearch};

use super::{Game, Move, Pace, Prompt};

/// In a person's heights. A corner that is this near has been passed.
const PAST: f32 = 0.2;

/// The way is given in steps of this size, so that a replay needs an input only now and then.
const STICK_STEP: f32 = 1.0 / 16.0;

/// The seconds that a jump is in the air, and those in which it means to reach its landing from wherever it is.
const AIRTIME: f32 = 0.8;
const HOMING: f32 = 0.4;

/// Multiplies the cost of drops and vaults, which it is clumsy at.
const RELUCTANCE: f32 = 10.0;

#[derive(Debug, Default)]
pub(super) struct Pilot {
    search: PathSearch,
    path: Path,
    /// Where it means to land, while it is in the air.
    landing: Option<Point3<f32>>,
}

/// What to do on one tick.
pub(super) struct Course {
    pub(super) way: Vector2<f32>,
    pub(super) pace: Pace,
    pub(super) also: Option<Move>,
}

impl Pilot {
    pub(super) fn steer(&mut self, game: &Game, player: usize, place: Point3<f32>, pace: Pace) -> Course {
        let (plan, feet) = (game.setup().plan(), game.world().crowd().positions()[player]);
        let top_speed = plan.player.as_ref().map_or(1.0, |it| it.speeds[Pace::Run as usize]);
        let leap = |to: Point3<f32>, seconds: f32, also| {
            Course::new((to - feet).xz() / (seconds * top_speed), Pace::Run, also)
        };
        self.landing.take_if(|_| game.world().is_on_the_ground(game.players()[player].agent));
        if let Some(landing) = self.landing {
            return leap(landing, HOMING, None);
        }

        let is_barred = self.find_path(game, feet, place);
        let is_ahead = |point: &Point3<f32>| (point - feet).xz().norm() > PAST * plan.height;
        let next = self.path.points().iter().skip(1).position(is_ahead).map(|passed| passed + 1);
        match self.path.links().iter().find(|link| Some(link.point + 1) == next).map(|link| link.leap) {
            Some(link) => {
                self.landing = Some(link.to.position());
                leap(link.to.position(), AIRTIME, Some(Move::Jump))
            }
            None => {
                let way = next.map_or(place, |next| self.path.points()[next]) - feet;
                let opens = is_barred && matches!(game.prompt(player as u32), Some(Prompt::Open(_)));
                Course::new(way.xz().try_normalize(0.0).unwrap_or_default(), pace, opens.then_some(Move::Use))
            }
        }
    }

    /// Returns whether the path leads through a shut door. It is one that can be opened by hand.
    fn find_path(&mut self, game: &Game, from: Point3<f32>, to: Point3<f32>) -> bool {
        let (now, doors) = (game.world().navmesh(), &game.setup().plan().doors);
        let rules = PathRules::default().with_link_factor(LinkKind::Ladder, f32::INFINITY);
        let rules = rules.with_link_factor(LinkKind::Drop, RELUCTANCE).with_link_factor(LinkKind::Vault, RELUCTANCE);
        if let Some(unlatched) = game.world().content().latches.as_ref().map(|latches| &latches.navmesh)
            && self.search.find_with(unlatched, from, to, &rules, &mut self.path).is_ok()
        {
            let passed = self.path.polygons().iter().filter_map(|&polygon| unlatched.door_of(polygon));
            let mut shut = passed.filter(|&door| now.is_door_open(door) == Some(false)).peekable();
            if shut.peek().is_some() && shut.all(|door| doors[door as usize].lever.is_none()) {
                return true;
            }
        }
        // A failure leaves no path, and it then makes straight for the place.
        _ = self.search.find_with(now, from, to, &rules, &mut self.path);
        false
    }
}

impl Course {
    fn new(way: Vector2<f32>, pace: Pace, also: Option<Move>) -> Self {
        Self { way: way.map(|share| (share / STICK_STEP).round() * STICK_STEP), pace, also }
    }
}
