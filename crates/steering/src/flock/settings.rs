use std::f32::consts::TAU;

use throng_math::setters;

use crate::error::{SteeringError, check_range};

/// What the members of a flock see, and how much each rule counts. The defaults suit sheep.
///
/// A weight is in `0..=1000`. At 1, a rule at its strongest asks for a member's whole acceleration.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlockSettings {
    /// How far a member sees, in metres, in `0.01..=10_000`.
    pub view_distance: f32,
    /// The whole angle of its view, about the way that it goes, in `0..=2π`. At about 0.6, members see
    /// only those in front, and form single files.
    pub view_angle: f32,
    /// The distance that members like to keep, in metres, in `0.01..=10_000`.
    pub spacing: f32,
    /// The weight of moving away from those nearer than the spacing, seen or not.
    pub separation: f32,
    /// The weight of taking up the mean velocity of those seen.
    pub alignment: f32,
    /// The weight of moving toward the middle of those seen.
    pub cohesion: f32,
    /// The weight of the Lennard-Jones force, which does the work of both separation and cohesion: each one seen
    /// attracts from beyond the spacing, and repels from within it.
    pub lennard_jones: f32,
    /// The powers of distance with which that force's attraction and repulsion fall, each in `0..=16`, the second the
    /// greater. Molecules have 7 and 13; the default, 1 and 3, is soft enough for a game's time step.
    pub lennard_jones_powers: [f32; 2],
}

impl Default for FlockSettings {
    fn default() -> Self {
        Self {
            view_distance: 5.0,
            view_angle: 0.75 * TAU,
            spacing: 1.5,
            separation: 2.0,
            alignment: 0.5,
            cohesion: 0.5,
            lennard_jones: 0.0,
            lennard_jones_powers: [1.0, 3.0],
        }
    }
}

impl FlockSettings {
    /// The Lennard-Jones force alone, felt all round: a swarm, which holds together but has no common course.
    pub fn swarm() -> Self {
        Self { view_angle: TAU, separation: 0.0, alignment: 0.0, cohesion: 0.0, lennard_jones: 0.5, ..Self::default() }
    }

    setters! {
        with_view_distance: view_distance: f32,
        with_view_angle: view_angle: f32,
        with_spacing: spacing: f32,
        with_separation: separation: f32,
        with_alignment: alignment: f32,
        with_cohesion: cohesion: f32,
        with_lennard_jones: lennard_jones: f32,
        with_lennard_jones_powers: lennard_jones_powers: [f32; 2],
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), SteeringError> {
        check_range("the view distance", self.view_distance, 0.01..=1e4)?;
        check_range("the view angle", self.view_angle, 0.0..=TAU)?;
        check_range("the spacing", self.spacing, 0.01..=1e4)?;
        check_range("the weight of separation", self.separation, 0.0..=1e3)?;
        check_range("the weight of alignment", self.alignment, 0.0..=1e3)?;
        check_range("the weight of cohesion", self.cohesion, 0.0..=1e3)?;
        check_range("the weight of the Lennard-Jones force", self.lennard_jones, 0.0..=1e3)?;
        let [attraction, repulsion] = self.lennard_jones_powers;
        check_range("the power of attraction", attraction, 0.0..=16.0)?;
        check_range("the power of repulsion", repulsion, attraction..=16.0)
    }
}
