//! Bounding circles and spheres.

use throng_math::nalgebra::Point;

use crate::vector::{Vec3, is_finite, lift, lower_point};

/// The smallest ball is usually found in under ten rounds.
const MOST_ROUNDS: usize = 64;
/// A point this share of a radius outside a ball counts as on it.
const ON_BALL: f64 = 1e-9;

/// A bounding circle or sphere. It includes its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundingBall<const D: usize> {
    /// Its middle.
    pub center: Point<f32, D>,
    /// In metres.
    pub radius: f32,
}

impl<const D: usize> BoundingBall<D> {
    /// The smallest ball around some points, or `None` if there are none or one is not finite.
    pub fn around(points: &[Point<f32, D>]) -> Option<Self> {
        let points: Vec<_> = points.iter().map(|point| lift(point.coords)).collect();
        let mut ball = Circumball::through(points.get(..1).filter(|_| points.iter().copied().all(is_finite))?)?;
        let furthest_from = |center: Vec3| {
            let distance = |point: &Vec3| (point - center).norm_squared();
            points.iter().copied().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(center)
        };
        // Pivoting (Gärtner, 1999): the furthest point joins the few that hold the ball, until none is outside.
        for _ in 0..MOST_ROUNDS {
            let outlier = furthest_from(ball.center);
            if ball.holds(outlier) {
                break;
            }
            ball = ball.stretched_to(outlier).unwrap_or(ball);
        }
        Some(Self::enclosing(ball.center, (furthest_from(ball.center) - ball.center).norm()))
    }

    /// Whether it overlaps or touches another.
    pub fn intersects(&self, other: &Self) -> bool {
        (lift(self.center.coords) - lift(other.center.coords)).norm()
            <= f64::from(self.radius) + f64::from(other.radius)
    }

    /// Whether a point is inside it or on it.
    pub fn contains(&self, point: Point<f32, D>) -> bool {
        self.intersects(&Self { center: point, radius: 0.0 })
    }

    /// Rounded outward.
    pub(crate) fn enclosing(exact: Vec3, radius: f64) -> Self {
        let center = lower_point(exact);
        Self { center, radius: ((radius + (lift(center.coords) - exact).norm()) as f32).next_up() }
    }
}

/// The smallest ball with up to four points on its surface.
struct Circumball {
    center: Vec3,
    radius: f64,
    rim: Vec<Vec3>,
}

impl Circumball {
    fn through(rim: &[Vec3]) -> Option<Self> {
        let offset = match *rim {
            [_] => Vec3::zeros(),
            [a, b] => (b - a) * 0.5,
            [a, b, c] => {
                let (u, v) = (b - a, c - a);
                let normal = u.cross(&v);
                (v * u.norm_squared() - u * v.norm_squared()).cross(&normal) / (2.0 * normal.norm_squared())
            }
            [a, b, c, d] => {
                let (u, v, w) = (b - a, c - a, d - a);
                let sum = v.cross(&w) * u.norm_squared() + w.cross(&u) * v.norm_squared();
                (sum + u.cross(&v) * w.norm_squared()) / (2.0 * u.dot(&v.cross(&w)))
            }
            _ => return None,
        };
        is_finite(offset).then(|| Self { center: rim[0] + offset, radius: offset.norm(), rim: rim.to_vec() })
    }

    fn holds(&self, point: Vec3) -> bool {
        (point - self.center).norm() <= self.radius * (1.0 + ON_BALL) + point.amax() * f64::EPSILON
    }

    /// The smallest ball that passes through a point and holds this one's rim.
    fn stretched_to(&self, outlier: Vec3) -> Option<Self> {
        let balls = (0..1_usize << self.rim.len()).filter_map(|subset| {
            let kept = (0..self.rim.len()).filter(|index| subset >> index & 1 == 1).map(|index| self.rim[index]);
            Self::through(&kept.chain([outlier]).collect::<Vec<_>>())
        });
        let holding = balls.filter(|ball| self.rim.iter().all(|&point| ball.holds(point)));
        holding.min_by(|a, b| a.radius.total_cmp(&b.radius))
    }
}
