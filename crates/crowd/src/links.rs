//! Takes agents over links, one at a time on each.
//!
//! A corridor ends at the first link of its path. The search for the rest is asked for at the take-off, so that it has
//! been served by the landing.

use throng_math::{Vector2, heading};
use throng_nav::{LinkId, LinkKind};
use throng_steering::Body;

use crate::agents::Agents;
use crate::ground::{between, level};
use crate::walker::Footing;
use crate::{Event, LinkMove, facing};

/// An agent sets off over a link from this many of its radii away.
const TAKE_OFF_RADII: f32 = 1.5;

/// It waits this many radii from one that is in use, which leaves room for whoever comes the other way.
const WAITING_RADII: f32 = 3.5;

/// However slow an agent is, it gets over a link as if it walked this many radii a second.
const LEAST_PACE: f32 = 2.0;

/// The most links in use that there is room for from the start.
const USUALLY_IN_USE: usize = 2048;

impl Agents {
    /// Carries on the moves of the last step, and then begins new ones. `at_links` says who is on a link or heading for
    /// one, and `in_use` is scratch space.
    pub(crate) fn take_links(&mut self, dt: f32, at_links: &[bool], in_use: &mut Vec<LinkId>, events: &mut Vec<Event>) {
        in_use.clear();
        in_use.reserve(self.ids.len().min(USUALLY_IN_USE));
        let concerned = at_links.iter().enumerate().filter(|&(_, &is_at_link)| is_at_link).map(|(index, _)| index);
        for index in concerned.clone() {
            if self.walkers[index].footing == Footing::OnLink {
                let moved = self.carry_over(index, dt);
                match self.link_moves[index] {
                    Some(_) => in_use.push(moved.link),
                    None => events.push(Event::LinkEnded(self.ids[index], moved)),
                }
            }
        }
        in_use.sort_unstable();
        for index in concerned {
            if self.walkers[index].link_ahead().is_some() {
                events.extend(self.approach(index, in_use).map(|begun| Event::LinkBegun(self.ids[index], begun)));
            }
        }
    }

    fn carry_over(&mut self, index: usize, dt: f32) -> LinkMove {
        let mut moved = self.link_moves[index].expect("the agent is on a link");
        moved.progress = (moved.progress + dt / moved.duration).min(1.0);
        let (walker, position) = (&mut self.walkers[index], moved.position_at(moved.progress));
        let mut velocity = between(self.positions[index], position) / dt;
        if moved.progress == 1.0 {
            velocity = velocity.cap_magnitude(walker.settings.speed);
            // The ground may have changed meanwhile.
            let footing = if position == walker.location.position() { Footing::Walking } else { Footing::Returning };
            walker.footing = if self.drives[index].is_some() { Footing::Driven } else { footing };
        }
        if let Some(drive) = &mut self.drives[index] {
            drive.leap_to(position);
        }
        self.link_moves[index] = (moved.progress < 1.0).then_some(moved);
        (self.positions[index], self.velocities[index]) = (position, level(velocity));
        self.headings[index] =
            moved.heading().map_or(self.headings[index], |to| facing::turn_to(self.headings[index], to, dt));
        moved
    }

    /// Makes an agent that is heading for a link wait or set off, if it is near enough.
    fn approach(&mut self, index: usize, in_use: &mut Vec<LinkId>) -> Option<LinkMove> {
        let (walker, corridor, position) =
            (&mut self.walkers[index], &mut self.corridors[index], self.positions[index]);
        let (radius, speed) = (walker.settings.radius, walker.settings.speed);
        // Height counts, since a driven agent may have fallen to right under the link.
        let distance = (walker.link_ahead()? - position).norm();
        let leap = corridor.leap()?;
        let Err(place) = in_use.binary_search(&leap.link) else {
            walker.wait_for_link(distance < WAITING_RADII * radius);
            return None;
        };
        walker.is_waiting = false;
        if distance > TAKE_OFF_RADII * radius || speed == 0.0 {
            return None;
        }
        in_use.insert(place, leap.link);
        walker.relocate(leap.to, corridor);
        walker.footing = Footing::OnLink;
        self.link_moves[index] = Some(LinkMove::new(&leap, position, speed.max(LEAST_PACE * radius)));
        self.link_moves[index]
    }
}

impl LinkMove {
    /// The way that the agent faces: onward, but toward the rungs on a ladder. `None` if it goes straight up or down.
    fn heading(&self) -> Option<f32> {
        let backward = self.kind == LinkKind::Ladder && self.end.y < self.start.y;
        let way = between(self.take_off, self.end) * if backward { -1.0 } else { 1.0 };
        (way != Vector2::zeros()).then(|| heading::of(level(way)))
    }

    /// Through the second half of the move, others see the agent at its landing, and so clear it.
    pub(crate) fn claim_landing(&self, body: &mut Body) {
        body.velocity.fill(0.0);
        body.preferred_velocity.fill(0.0);
        if self.progress > 0.5 {
            body.position = self.end;
        }
    }
}
