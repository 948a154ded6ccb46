//! Bread crumbs: a way that is known to be passable, because someone has just passed along it.

use std::collections::VecDeque;

use throng_math::{Point3, setters};

use super::{Arrive, Behavior, Seek};
use crate::error::{SteeringError, check_finite, check_range, check_time_step};
use crate::{Control, Mover};

/// The most crumbs that a trail holds. Past that, the oldest go early.
const MOST_CRUMBS: usize = 4096;

/// A mark on a [`Trail`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crumb {
    /// Where it lies.
    pub position: Point3<f32>,
    /// 1 when it is dropped, falling steadily to 0, when it is gone.
    pub freshness: f32,
}

/// The marks that something leaves as it goes, which fade.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    spacing: f32,
    lifetime: f32,
    crumbs: VecDeque<Crumb>,
}

impl Trail {
    /// An empty trail that gets a crumb every `spacing` metres, each of which lasts for `lifetime` seconds.
    pub fn new(spacing: f32, lifetime: f32) -> Result<Self, SteeringError> {
        check_range("the spacing of crumbs", spacing, 0.001..=1e6)?;
        check_range("the lifetime of a crumb", lifetime, 0.001..=1e6)?;
        Ok(Self { spacing, lifetime, crumbs: VecDeque::new() })
    }

    /// Drops a crumb where the trail's maker is, unless the last is nearer than the spacing.
    pub fn mark(&mut self, position: Point3<f32>) -> Result<(), SteeringError> {
        check_finite("crumb's position", position.iter())?;
        if self.crumbs.back().is_none_or(|last| (last.position - position).norm() >= self.spacing) {
            if self.crumbs.len() == MOST_CRUMBS {
                self.crumbs.pop_front();
            }
            self.crumbs.push_back(Crumb { position, freshness: 1.0 });
        }
        Ok(())
    }

    /// Ages the crumbs by `dt` seconds.
    pub fn fade(&mut self, dt: f32) -> Result<(), SteeringError> {
        check_time_step(dt)?;
        self.crumbs.retain_mut(|crumb| {
            crumb.freshness -= dt / self.lifetime;
            crumb.freshness > 0.0
        });
        Ok(())
    }

    /// The crumbs, the oldest first.
    pub fn crumbs(&self) -> impl DoubleEndedIterator<Item = Crumb> + ExactSizeIterator {
        self.crumbs.iter().copied()
    }
}

/// Makes for the freshest crumb that it can sense, and so cuts out a trail's loops. It stops at the last crumb, and
/// does nothing when it senses none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowTrail<'a> {
    /// What to follow.
    pub trail: &'a Trail,
    /// How far off a crumb is sensed, in metres. The default is twice the trail's spacing.
    pub range: f32,
}

impl<'a> FollowTrail<'a> {
    /// Follows a trail.
    pub fn new(trail: &'a Trail) -> Self {
        Self { trail, range: 2.0 * trail.spacing }
    }

    setters!(with_range: range: f32);
}

impl Behavior for FollowTrail<'_> {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let mut freshest_first = self.trail.crumbs().rev().enumerate();
        match freshest_first.find(|(_, crumb)| mover.offset_to(crumb.position).norm() <= self.range) {
            Some((0, last)) => Arrive::new(last.position).steer(mover, dt),
            Some((_, crumb)) => Seek::new(crumb.position).steer(mover, dt),
            None => Control::NONE,
        }
    }
}
