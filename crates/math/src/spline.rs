use std::{error, fmt};

use crate::{Aabb, Point3, Vector3, setters};

/// Lengths are tabulated, and the nearest point is looked for, in this many steps between two points.
const STEPS: usize = 16;

/// Halvings of one step, after which a parameter is as exact as an `f32` can be.
const HALVINGS: usize = 22;

/// A smooth curve through points.
///
/// Its parameter is `i` at point `i`, and so runs from 0 to [`end`](Self::end). Past those, an open curve stops and a
/// closed one goes round again.
///
/// ```
/// use throng_math::{CatmullRom, Point3, SplineSettings};
///
/// let posts = [(0.0, 0.0), (9.0, 0.0), (9.0, 6.0), (0.0, 6.0)].map(|(x, z)| Point3::new(x, 0.0, z));
/// let patrol = CatmullRom::new(&posts, SplineSettings::default().with_closed(true))?;
///
/// let guard = Point3::new(4.0, 0.0, -0.5);
/// let walked = patrol.distance_at(patrol.nearest(guard));
/// let two_metres_on = patrol.position(patrol.parameter_at(walked + 2.0));
/// assert!((two_metres_on.x - 6.0).abs() < 0.1);
/// # Ok::<(), throng_math::SplineError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CatmullRom {
    pieces: Vec<Cubic>,
    /// The length of the curve up to the start of each step, and then up to its end.
    distances: Vec<f32>,
    closed: bool,
}

/// The shape of a [`CatmullRom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplineSettings {
    /// Whether the last point leads back to the first. The default is `false`.
    pub closed: bool,
    /// Whether knots are spaced by the square root of distance, which rules out loops and cusps between unevenly spaced
    /// points (Yuksel, Schaefer and Keyser). The default is `true`; `false` gives the classic, uniform spline.
    pub centripetal: bool,
}

/// Why points make no [`CatmullRom`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplineError {
    /// There are fewer than two.
    TooFewPoints,
    /// One is NaN, infinite, or too far out to measure.
    NotFinite,
}

impl CatmullRom {
    /// The curve through two or more points, which may repeat.
    pub fn new(points: &[Point3<f32>], settings: SplineSettings) -> Result<Self, SplineError> {
        let count = points.len();
        if count < 2 {
            return Err(SplineError::TooFewPoints);
        }
        // An open curve is steered at each end by the mirror image of the point next to it.
        let (before, after) = if settings.closed {
            (points[count - 1], vec![points[0], points[1]])
        } else {
            (points[0] + (points[0] - points[1]), vec![points[count - 1] + (points[count - 1] - points[count - 2])])
        };
        let padded = [&[before], points, &after].concat();
        let pieces: Vec<_> = padded.array_windows().map(|four| Cubic::through(four, settings.centripetal)).collect();

        let steps = pieces.iter().flat_map(|piece| (0..STEPS).map(|step| piece.length(share(step), share(step + 1))));
        let totals = steps.scan(0.0, |total, length| {
            *total += f64::from(length);
            Some(*total as f32)
        });
        let curve = Self { distances: [0.0].into_iter().chain(totals).collect(), pieces, closed: settings.closed };
        if curve.length().is_finite() { Ok(curve) } else { Err(SplineError::NotFinite) }
    }

    /// The parameter at its end.
    pub fn end(&self) -> f32 {
        self.pieces.len() as f32
    }

    /// Its whole length.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The point at a parameter.
    pub fn position(&self, parameter: f32) -> Point3<f32> {
        let (piece, t) = self.locate(parameter);
        self.pieces[piece].position(t)
    }

    /// The derivative of [`position`](Self::position). Its direction is continuous.
    pub fn tangent(&self, parameter: f32) -> Vector3<f32> {
        let (piece, t) = self.locate(parameter);
        self.pieces[piece].tangent(t)
    }

    /// The length of the curve up to a parameter.
    pub fn distance_at(&self, parameter: f32) -> f32 {
        let (piece, t) = self.locate(parameter);
        let step = (t * STEPS as f32) as usize;
        self.distances[piece * STEPS + step] + self.pieces[piece].length(share(step), t)
    }

    /// The parameter at a distance along the curve.
    pub fn parameter_at(&self, distance: f32) -> f32 {
        let distance = self.confine(distance, self.length());
        let index = self.distances.partition_point(|&start| start < distance).saturating_sub(1);
        let (piece, step, rest) = (index / STEPS, index % STEPS, distance - self.distances[index]);
        piece as f32 + bisect(step, |t| self.pieces[piece].length(share(step), t) >= rest)
    }

    /// The parameter at which the curve is nearest to a point. Its cost grows with the number of points.
    pub fn nearest(&self, point: Point3<f32>) -> f32 {
        let gap = |other: Point3<f32>| (other - point).norm_squared();
        let knots = (0..=self.pieces.len()).map(|knot| (knot as f32, gap(self.position(knot as f32))));
        let mut best = knots.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        for (index, piece) in self.pieces.iter().enumerate() {
            if gap(piece.bounds.nearest(point)) >= best.1 {
                continue;
            }
            let recedes = |t| (piece.position(t) - point).dot(&piece.tangent(t)) > 0.0;
            for step in (0..STEPS).filter(|&step| !recedes(share(step)) && recedes(share(step + 1))) {
                let t = bisect(step, recedes);
                if gap(piece.position(t)) < best.1 {
                    best = (index as f32 + t, gap(piece.position(t)));
                }
            }
        }
        best.0
    }

    /// The piece that a parameter is in, and the share of the way through it.
    fn locate(&self, parameter: f32) -> (usize, f32) {
        let parameter = self.confine(parameter, self.end());
        let piece = (parameter as usize).min(self.pieces.len() - 1);
        (piece, parameter - piece as f32)
    }

    /// Brings a value into `0..=end`. NaN becomes 0.
    fn confine(&self, value: f32, end: f32) -> f32 {
        let value = if self.closed && value != end { value.rem_euclid(end) } else { value };
        if value > 0.0 { value.min(end) } else { 0.0 }
    }
}

fn share(step: usize) -> f32 {
    step as f32 / STEPS as f32
}

/// Where in a step a condition begins to hold.
fn bisect(step: usize, holds: impl Fn(f32) -> bool) -> f32 {
    let (mut low, mut high) = (share(step), share(step + 1));
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(low, high);
        *if holds(middle) { &mut high } else { &mut low } = middle;
    }
    f32::midpoint(low, high)
}

/// The curve between two points, as a polynomial over `0..=1`.
#[derive(Clone, Debug, PartialEq)]
struct Cubic {
    start: Point3<f32>,
    /// The factors of `t`, `t²` and `t³`.
    terms: [Vector3<f32>; 3],
    bounds: Aabb,
}

impl Cubic {
    /// From the second of four points to the third.
    fn through(&[before, start, end, after]: &[Point3<f32>; 4], centripetal: bool) -> Self {
        let interval = |chord: Vector3<f32>| if centripetal { chord.norm().sqrt() } else { 1.0 };
        let chord = end - start;
        // The slope, at a knot, of the parabola through it and its neighbours. At a repeated point there is a corner.
        let tangent = |neighbor: Vector3<f32>| match (interval(chord), interval(neighbor)) {
            (_, 0.0) => chord,
            (own, other) => (neighbor * (own * own / other) + chord * other) / (own + other),
        };
        let (leaving, arriving) = (tangent(start - before), tangent(after - end));
        Self {
            start,
            terms: [leaving, chord * 3.0 - leaving * 2.0 - arriving, leaving + arriving - chord * 2.0],
            bounds: Aabb::around([start, start + leaving / 3.0, end - arriving / 3.0, end]),
        }
    }

    fn position(&self, t: f32) -> Point3<f32> {
        self.start + (self.terms[0] + (self.terms[1] + self.terms[2] * t) * t) * t
    }

    fn tangent(&self, t: f32) -> Vector3<f32> {
        self.terms[0] + (self.terms[1] * 2.0 + self.terms[2] * (3.0 * t)) * t
    }

    /// By three-point Gauss-Legendre quadrature, which is ample for one step.
    fn length(&self, from: f32, to: f32) -> f32 {
        let (middle, half) = (f32::midpoint(from, to), (to - from) * 0.5);
        let (speed, outer) = (|t| self.tangent(t).norm(), half * 0.6_f32.sqrt());
        half * (8.0 * speed(middle) + 5.0 * (speed(middle - outer) + speed(middle + outer))) / 9.0
    }
}

impl Default for SplineSettings {
    fn default() -> Self {
        Self { closed: false, centripetal: true }
    }
}

impl SplineSettings {
    setters! {
        with_closed: closed: bool,
        with_centripetal: centripetal: bool,
    }
}

impl fmt::Display for SplineError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::TooFewPoints => "a spline needs at least two points",
            Self::NotFinite => "a point of the spline is NaN, infinite or too far from the origin",
        })
    }
}

impl error::Error for SplineError {}
