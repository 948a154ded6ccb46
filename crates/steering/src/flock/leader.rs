//! A band that follows whichever of its members is nearest the goal.

use throng_math::{Point3, setters};

use crate::behavior::{Arrive, Behavior};
use crate::vector::{right_of, unit_or};
use crate::{Control, Mover};

/// Who leads a band.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leadership {
    /// How many metres nearer to the goal a rival must be to take over, so that two who are level don't swap at every
    /// step. The default is 0.5.
    pub margin: f32,
    leader: Option<usize>,
}

impl Default for Leadership {
    fn default() -> Self {
        Self { margin: 0.5, leader: None }
    }
}

impl Leadership {
    setters!(with_margin: margin: f32);

    /// The last one elected.
    pub fn leader(&self) -> Option<usize> {
        self.leader
    }

    /// Makes the member nearest the goal the leader. `standing` has the number and position of each one that is fit
    /// to lead; a leader that is left out has fallen, and is replaced at once.
    pub fn elect(
        &mut self,
        goal: Point3<f32>,
        standing: impl IntoIterator<Item = (usize, Point3<f32>)>,
    ) -> Option<usize> {
        let claims = standing.into_iter().map(|(member, position)| {
            ((position - goal).norm() - if Some(member) == self.leader { self.margin } else { 0.0 }, member)
        });
        let best = claims.filter(|(distance, _)| distance.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0));
        self.leader = best.map(|(_, member)| member);
        self.leader
    }
}

/// Keeps to a place behind a leader, and steps out of its way. Add a flock's separation, or all take the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowLeader<'a> {
    /// Whom to follow.
    pub leader: &'a Mover,
    /// How far behind, in metres. The default is 2.
    pub behind: f32,
    /// Half the width of the way that is left clear for twice that far ahead of it, in metres. The default is 1.
    pub clearance: f32,
}

impl<'a> FollowLeader<'a> {
    /// Follows a leader.
    pub fn new(leader: &'a Mover) -> Self {
        Self { leader, behind: 2.0, clearance: 1.0 }
    }

    setters! {
        with_behind: behind: f32,
        with_clearance: clearance: f32,
    }
}

impl Behavior for FollowLeader<'_> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let (course, from_leader) = (self.leader.forward(), -mover.offset_to(self.leader.position));
        let along = from_leader.dot(&course);
        let aside = from_leader - course * along;
        if (0.0..2.0 * self.behind).contains(&along) && aside.norm() < self.clearance {
            return mover.match_velocity(unit_or(aside, right_of(course)) * mover.limits.max_speed, dt);
        }
        let place = Arrive::new(self.leader.position - course * self.behind);
        mover.match_velocity(self.leader.velocity + place.velocity(mover, dt), dt)
    }
}
