use std::fmt;

use serde::Serialize;
use throng_math::Point3;

#[derive(Serialize)]
pub(super) struct Answer {
    pub status: Status,
    length: f32,
    pub points: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Complete,
    Partial,
    None,
}

impl Answer {
    /// The start is on no walkable surface.
    pub(super) const NONE: Self = Self { status: Status::None, length: 0.0, points: Vec::new() };

    pub(super) fn new(points: impl IntoIterator<Item = Point3<f32>>, length: f32, is_partial: bool) -> Self {
        let status = if is_partial { Status::Partial } else { Status::Complete };
        Self { status, length, points: points.into_iter().map(Into::into).collect() }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Complete => write!(formatter, "complete, {:.2} m:", self.length),
            Status::Partial => write!(formatter, "partial, {:.2} m to the nearest place within reach:", self.length),
            Status::None => write!(formatter, "none: the start is on no walkable surface"),
        }?;
        self.points.iter().try_for_each(|[x, y, z]| write!(formatter, " {x:.2},{y:.2},{z:.2}"))
    }
}
