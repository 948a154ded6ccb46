//! Sweeps the body through a profile along each move that the agent has, and keeps the cheapest that is clear.

use std::ops::RangeInclusive;

use super::body::{Body, nearest_whole};
use super::profile::Profile;
use crate::LinkKind;

/// How high the arc of a jump rises, as a share of its length.
pub(super) const JUMP_RISE: f32 = 0.125;
/// What starting and ending a move costs, as a walk of so many of the agent's heights.
const JUMP_EFFORT: f32 = 1.5;
const DROP_EFFORT: f32 = 1.0;
const VAULT_EFFORT: f32 = 2.0;

/// A way from one floor to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub kind: LinkKind,
    /// What it costs beyond the distance along and up or down, in metres of walking.
    pub effort: f32,
    /// How far above the start the feet must pass, in metres.
    pub rise: f32,
}

/// The cheapest clear move from the start of a profile to its landing, and the one back.
pub(super) type Verdict = [Option<Move>; 2];

/// A profile, and the body's measures in its cells.
pub(super) struct Sweep<'a> {
    body: &'a Body,
    profile: &'a Profile,
    step: i32,
    height: i32,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(body: &'a Body, profile: &'a Profile) -> Self {
        Self { body, profile, step: body.cells(body.step), height: body.cells(body.height) }
    }

    pub(super) fn verdict(&self) -> Verdict {
        let gap = self.gap();
        let is_in_arms_reach =
            gap <= self.body.cells(self.body.radius) && self.profile.span <= self.body.cells(self.body.arm_reach);
        let (jump, scramble) = (self.jump(gap), if is_in_arms_reach { self.scramble() } else { [None; 2] });
        [0, 1].map(|way| [scramble[way], jump[way]].into_iter().flatten().min_by(|a, b| a.effort.total_cmp(&b.effort)))
    }

    /// The columns between the brink of the start's floor and that of the landing's.
    fn gap(&self) -> i32 {
        let lacks_floor = |column: i32, at: i32| !self.profile.is_solid(column, at - self.step..=at + self.step);
        let first = (0..=self.profile.span).find(|&column| lacks_floor(column, 0));
        let last = (0..=self.profile.span).rev().find(|&column| lacks_floor(column, -self.profile.fall));
        first.zip(last).map_or(0, |(first, last)| last - first + 1)
    }

    /// Across a gap, on the level or downward. The feet get no help from the arc, so nothing is hurdled.
    fn jump(&self, gap: i32) -> Verdict {
        let (abilities, &Profile { span, fall, .. }) = (&self.body.abilities, self.profile);
        let share = |column: f32| (column / span as f32).clamp(0.0, 1.0);
        let feet = |column: f32| -fall as f32 * share(column) * share(column);
        let is_clear_at = |column: i32| {
            let (before, after, share) = (feet(column as f32 - 0.5), feet(column as f32 + 0.5), share(column as f32));
            let arc = 4.0 * JUMP_RISE * span as f32 * share * (1.0 - share);
            self.has_room(column, nearest_whole(before.min(after))..=nearest_whole(before.max(after) + arc))
        };
        let rise = JUMP_RISE * span as f32 * self.body.cell;
        let jump = Move { kind: LinkKind::Jump, effort: JUMP_EFFORT * self.body.height, rise };
        // Cells make each floor up to half a column longer than it is.
        let is_able = (1..self.body.cells(abilities.jump)).contains(&gap)
            && fall <= self.body.cells(abilities.drop).max(self.step);
        let jump = (is_able && (0..=span).all(is_clear_at)).then_some(jump);
        [jump, jump.filter(|_| fall <= self.step)]
    }

    /// Off a ledge and back onto it, or over whatever stands between two floors, as low as can be.
    fn scramble(&self) -> Verdict {
        let (abilities, fall) = (&self.body.abilities, self.profile.fall);
        let [drop, vault] = [abilities.drop, abilities.vault].map(|limit| self.body.cells(limit));
        let Some(lift) = (0..=(vault - self.step).max(0)).find(|&lift| self.is_clear_over(lift)) else {
            return [None; 2];
        };
        let rise = if lift > 0 { (lift + self.step) as f32 * self.body.cell } else { 0.0 };
        let vault_move = Move { kind: LinkKind::Vault, effort: VAULT_EFFORT * self.body.height + rise, rise };
        if lift > 0 {
            let far_side = fall + lift + self.step;
            return [far_side <= drop.max(vault), far_side <= vault].map(|is_able| is_able.then_some(vault_move));
        }
        // Between level floors with nothing in the way, the navmesh has a break because the agent doesn't fit.
        let is_ledge = 2 * fall > self.step;
        let drop_move = Move { kind: LinkKind::Drop, effort: DROP_EFFORT * self.body.height, rise };
        [(is_ledge && fall <= drop).then_some(drop_move), (is_ledge && fall <= vault).then_some(vault_move)]
    }

    /// Whether the body can rise by some cells, cross to the landing and go down to it.
    pub(super) fn is_clear_over(&self, lift: i32) -> bool {
        let &Profile { span, fall, .. } = self.profile;
        (0..=span).all(|column| self.has_room(column, lift..=lift))
            && self.has_room(0, 0..=lift)
            && self.has_room(span, lift.min(-fall)..=lift.max(-fall))
    }

    /// Whether the body fits at a column with its feet at each of some heights.
    fn has_room(&self, column: i32, feet: RangeInclusive<i32>) -> bool {
        self.profile.has_room(column, feet.start() + self.step + 1..=feet.end() + self.height - 1)
    }
}
