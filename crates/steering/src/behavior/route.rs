use std::ops::Range;

use throng_math::{CatmullRom, Point3, closest};

use crate::Mover;
use crate::error::{SteeringError, check_finite};

/// The chords that stand for each piece of a spline. A piece that turns a right angle is then followed to within a
/// two-thousandth of its length.
const CHORDS: u16 = 32;

/// A line to follow, measured in metres from its start. One that ends where it starts is a loop.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    points: Vec<Point3<f32>>,
    /// The length up to each point.
    distances: Vec<f32>,
}

impl Route {
    /// Straight lines through some points.
    pub fn polyline(points: impl Into<Vec<Point3<f32>>>) -> Result<Self, SteeringError> {
        let mut points = points.into();
        match points[..] {
            [] => return Err(SteeringError::EmptyRoute),
            [only] => points.push(only),
            _ => {}
        }
        let route = Self::through(points);
        check_finite("route", [&route.length()])?;
        Ok(route)
    }

    /// A smooth curve.
    pub fn spline(curve: &CatmullRom) -> Self {
        let chords = curve.end() as usize * usize::from(CHORDS);
        let mut points: Vec<_> = (0..=chords).map(|chord| curve.position(chord as f32 / f32::from(CHORDS))).collect();
        // Only a closed curve goes on past its end. Rounding must not open it.
        if curve.position(curve.end() + 0.5) != points[chords] {
            points[chords] = points[0];
        }
        Self::through(points)
    }

    fn through(points: Vec<Point3<f32>>) -> Self {
        let totals = points.windows(2).scan(0.0, |total, pair| {
            *total += f64::from((pair[1] - pair[0]).norm());
            Some(*total as f32)
        });
        Self { distances: [0.0].into_iter().chain(totals).collect(), points }
    }

    /// Metres.
    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// Whether it ends where it starts.
    pub fn is_loop(&self) -> bool {
        self.points.first() == self.points.last() && self.length() > 0.0
    }

    /// Its corners, in order.
    pub fn points(&self) -> &[Point3<f32>] {
        &self.points
    }

    /// The point at a distance along it. Past its ends a loop goes round again, and another route stays at the end.
    pub fn position(&self, distance: f32) -> Point3<f32> {
        let distance = self.confine(distance);
        let segment = self.segment_at(distance);
        let (from, to) = (self.distances[segment], self.distances[segment + 1]);
        let share = if to > from { (distance - from) / (to - from) } else { 0.0 };
        self.points[segment].lerp(&self.points[segment + 1], share)
    }

    /// The distance, within a stretch, at which it comes nearest to a point, as a mover reckons nearness.
    pub(super) fn nearest(&self, mover: &Mover, point: Point3<f32>, stretch: Range<f32>) -> f32 {
        let wrapped = (self.is_loop() && stretch.end > self.length()).then(|| 0.0..stretch.end - self.length());
        let candidates = [stretch].into_iter().chain(wrapped).flat_map(|Range { start, end }| {
            (self.segment_at(start)..=self.segment_at(end)).map(move |segment| {
                let ends = [segment, segment + 1].map(|end| Point3::from(mover.confine(self.points[end] - point)));
                let (from, to) = (self.distances[segment], self.distances[segment + 1]);
                let distance =
                    (from + (to - from) * closest::along_segment(Point3::origin(), ends)).max(start).min(end);
                (mover.confine(self.position(distance) - point).norm_squared(), distance)
            })
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance)| self.confine(distance))
    }

    fn segment_at(&self, distance: f32) -> usize {
        self.distances.partition_point(|&start| start <= distance).clamp(1, self.points.len() - 1) - 1
    }

    fn confine(&self, distance: f32) -> f32 {
        if self.is_loop() { distance.rem_euclid(self.length()) } else { distance.clamp(0.0, self.length()) }
    }
}
