use throng_math::{Point3, Vector3, setters};

/// Metres. Squares of distances must stay far from overflow.
const FURTHEST: f32 = 1e9;
/// Metres a second.
const FASTEST: f32 = 1e3;

/// One of the things that avoid each other. The heights of its velocities are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Where its feet are, within 10⁹ m of the origin.
    pub position: Point3<f32>,
    /// How it is moving, at up to 1,000 m/s along each axis.
    pub velocity: Vector3<f32>,
    /// How it would move if it were alone, at up to 1,000 m/s along each axis.
    pub preferred_velocity: Vector3<f32>,
    /// Metres, in `0..=1000`. The largest radius sets how far every body has to look.
    pub radius: f32,
    /// The fastest it goes, even when pushed, in metres a second, in `0..=1000`.
    pub max_speed: f32,
    /// How far it turns sideways to slip past bodies that want to go the other way, in `0..=1`: the share of the two
    /// radii by which they may overlap. The greater of a pair's counts.
    pub squeeze: f32,
    /// Its right of way, in `1e-9..=1e9`. Of two bodies, each gives way in proportion to the other's priority.
    pub priority: f32,
    /// How far it still has to go, in metres, from 0 to infinity. Near the end it keeps to no lane, which would make
    /// those with one goal circle it.
    pub to_go: f32,
    /// Whether it steers for what is coming. If not, it costs less: it walks straight on, and is only kept from
    /// overlapping others.
    pub looks_ahead: bool,
    /// The share of its preferred speed that the crowd ahead leaves it. [`steer`](crate::Avoidance::steer) writes this
    /// and never reads it.
    pub pace: f32,
}

impl Body {
    /// A body that stands still, and can go at 2 m/s.
    #[inline]
    pub fn new(position: Point3<f32>, radius: f32) -> Self {
        let still = Vector3::zeros();
        Self {
            position,
            velocity: still,
            preferred_velocity: still,
            radius,
            max_speed: 2.0,
            squeeze: 0.0,
            priority: 1.0,
            to_go: f32::INFINITY,
            looks_ahead: true,
            pace: 1.0,
        }
    }

    setters! {
        with_velocity: velocity: Vector3<f32>,
        with_preferred_velocity: preferred_velocity: Vector3<f32>,
        with_max_speed: max_speed: f32,
        with_squeeze: squeeze: f32,
        with_priority: priority: f32,
        with_to_go: to_go: f32,
        with_looks_ahead: looks_ahead: bool,
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        let within = |vector: &Vector3<f32>, most| {
            (vector.x.abs() <= most) & (vector.y.abs() <= most) & (vector.z.abs() <= most)
        };
        within(&self.position.coords, FURTHEST)
            & within(&self.velocity, FASTEST)
            & within(&self.preferred_velocity, FASTEST)
            & (0.0..=1e3).contains(&self.radius)
            & (0.0..=FASTEST).contains(&self.max_speed)
            & (0.0..=1.0).contains(&self.squeeze)
            & (1e-9..=1e9).contains(&self.priority)
            & (self.to_go >= 0.0)
    }
}
