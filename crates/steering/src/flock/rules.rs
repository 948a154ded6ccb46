//! What one member of a flock makes of those around it.

use std::f32::consts::TAU;

use throng_math::{Vector3, scalar};

use super::FlockSettings;
use crate::vector::{right_of, unit_or};
use crate::{Control, Mover};

/// As a share of the spacing. The Lennard-Jones force grows no more within it, which keeps it finite.
const CORE: f32 = 0.25;

/// Sums over a member's neighbours.
pub(super) struct Neighborhood<'a> {
    settings: &'a FlockSettings,
    member: &'a Mover,
    ahead: Vector3<f32>,
    /// The cosine of the angle from straight ahead to the edge of the view.
    edge_of_view: f32,
    seen: f32,
    offsets: Vector3<f32>,
    velocities: Vector3<f32>,
    crowding: Vector3<f32>,
    force: Vector3<f32>,
}

impl<'a> Neighborhood<'a> {
    pub(super) fn of(member: &'a Mover, settings: &'a FlockSettings) -> Self {
        let edge_of_view =
            if settings.view_angle < TAU { scalar::cos(settings.view_angle / 2.0) } else { f32::NEG_INFINITY };
        let zero = Vector3::zeros();
        let ahead = member.forward();
        Self {
            settings,
            member,
            ahead,
            edge_of_view,
            seen: 0.0,
            offsets: zero,
            velocities: zero,
            crowding: zero,
            force: zero,
        }
    }

    /// Takes in another member. `is_later` says which of the two has the higher index, so that two on one spot part.
    pub(super) fn add(&mut self, other: &Mover, is_later: bool) {
        let offset = self.member.offset_to(other.position);
        let toward = unit_or(offset, right_of(Vector3::z()) * if is_later { 1.0 } else { -1.0 });
        let nearness = self.settings.spacing / offset.norm().max(CORE * self.settings.spacing);
        self.crowding -= toward * (nearness - 1.0).max(0.0);
        if offset.norm() > self.settings.view_distance || toward.dot(&self.ahead) < self.edge_of_view {
            return;
        }
        self.seen += 1.0;
        self.offsets += offset;
        self.velocities += other.velocity;
        if self.settings.lennard_jones > 0.0 {
            let [attraction, repulsion] = self.settings.lennard_jones_powers.map(|power| scalar::pow(nearness, power));
            self.force += toward * (attraction - repulsion);
        }
    }

    pub(super) fn control(&self, dt: f32) -> Control {
        let (settings, full) = (self.settings, self.member.limits.max_acceleration);
        let separation = Control::accelerate(self.crowding.cap_magnitude(1.0) * full) * settings.separation;
        if self.seen == 0.0 {
            return separation;
        }
        let alignment = self.member.match_velocity(self.velocities / self.seen, dt);
        let cohesion = Control::accelerate(self.offsets / (self.seen * settings.view_distance) * full);
        // The root of the count keeps the pull of a large swarm from crushing its middle.
        let force = Control::accelerate((self.force / self.seen.sqrt()).cap_magnitude(1.0) * full);
        separation + alignment * settings.alignment + cohesion * settings.cohesion + force * settings.lennard_jones
    }
}
