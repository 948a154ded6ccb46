//! The shape of a level between two floors, seen from the side.
//!
//! A move stays in an upright plane, so all that matters is what is solid within the body's half width of that plane.
//! As a bitmap, that is the same wherever a ledge is, however it is turned and however it is cut into triangles.

use std::ops::RangeInclusive;

use throng_math::{Aabb, Point3, Vector3};
use throng_spatial::{Bvh, BvhError, SpatialQuery};

use super::body::{Body, nearest_whole};
use crate::ground::span_of;
use crate::{BakeError, plan};

/// The rows of a profile, less one for rounding at each end.
const ROWS: i32 = u128::BITS as i32 - 2;

/// The triangles that a move has to clear.
pub(super) struct Solids<'a> {
    triangles: &'a [[Point3<f32>; 3]],
    bvh: Bvh,
}

/// Columns count from the start toward the landing, and heights up from the start, both in the body's cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Profile {
    /// The landing's column.
    pub span: i32,
    /// How far below the start the landing is.
    pub fall: i32,
    /// The columns before the start and after the landing.
    margin: i32,
    /// The height of the first row, and of each row. Only a very deep move needs rows of more than a cell.
    bottom: i32,
    row_height: i32,
    /// A bit for each row that any triangle touches.
    columns: Vec<u128>,
}

impl<'a> Solids<'a> {
    pub(super) fn new(triangles: &'a [[Point3<f32>; 3]]) -> Result<Self, BakeError> {
        let bounds = |corners: &[Point3<f32>; 3]| {
            let is_finite = corners.iter().all(|corner| corner.iter().all(|along| along.is_finite()));
            if is_finite { Aabb::around(*corners) } else { Aabb::EMPTY }
        };
        match Bvh::new(&triangles.iter().map(bounds).collect::<Vec<_>>()) {
            Ok(bvh) => Ok(Self { triangles, bvh }),
            Err(BvhError::Item(triangle)) => Err(BakeError::NotFinite { triangle }),
            Err(error) => unreachable!("so many triangles fit in no memory: {error}"),
        }
    }

    pub(super) fn profile(&self, body: &Body, start: Point3<f32>, landing: Point3<f32>) -> Profile {
        let way = plan::flatten(landing) - plan::flatten(start);
        let mut profile = Profile::empty(body, body.cells(way.norm()), body.cells(start.y - landing.y));
        let heading = way.try_normalize(0.0).unwrap_or(plan::Vector::x());
        let to_cells = |corner: Point3<f32>| {
            let offset = plan::flatten(corner) - plan::flatten(start);
            Vector3::new(plan::dot(heading, offset), corner.y - start.y, plan::cross(heading, offset)) / body.cell
        };

        let mut reach = Aabb::around([start, landing]).grown(body.half_width + body.half_depth + body.cell);
        reach.min.y = start.y + (profile.bottom - 1) as f32 * body.cell;
        reach.max.y = start.y + (Profile::top(body) + 1) as f32 * body.cell;
        let (mut outline, mut spare) = (Vec::new(), Vec::new());
        self.bvh.for_each_in_box(&reach, |triangle| {
            outline.clear();
            outline.extend(self.triangles[triangle].map(to_cells));
            for side in [-1.0, 1.0] {
                let depth = |corner: &Vector3<f32>| body.half_width / body.cell + side * corner.z;
                spare.clear();
                spare.extend(plan::clip(&outline, depth, |start, end, share| start + (end - start) * share));
                std::mem::swap(&mut outline, &mut spare);
            }
            profile.draw(&outline, Profile::top(body));
        });
        profile
    }
}

impl Profile {
    fn empty(body: &Body, span: i32, fall: i32) -> Self {
        let (margin, bottom) = ((body.half_depth / body.cell) as i32, -fall.max(0) - body.cells(body.step));
        let row_height = (Self::top(body) - bottom) / ROWS + 1;
        Self { span, fall, margin, bottom, row_height, columns: vec![0; (span + 2 * margin + 1) as usize] }
    }

    /// No move takes the head higher.
    fn top(body: &Body) -> i32 {
        body.cells(body.height + (body.abilities.vault - body.step).max(super::moves::JUMP_RISE * body.reach)) + 1
    }

    /// Fills the cells that a convex outline touches.
    fn draw(&mut self, outline: &[Vector3<f32>], top: i32) {
        let (first, last) = span_of(outline.iter().map(|corner| corner.x));
        for column in nearest_whole(first).max(-self.margin)..=nearest_whole(last).min(self.span + self.margin) {
            let (near, far) = (column as f32 - 0.5, column as f32 + 0.5);
            let corners = outline.iter().filter(|corner| (near..=far).contains(&corner.x)).map(|corner| corner.y);
            let crossings = plan::ring_pairs(outline).flat_map(|(a, b)| {
                let crossed = [near, far].into_iter().filter(|&x| (a.x < x) != (b.x < x));
                crossed.map(|x| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)))
            });
            let (low, high) = span_of(corners.chain(crossings));
            self.columns[(column + self.margin) as usize] |=
                self.rows(nearest_whole(low)..=nearest_whole(high).min(top));
        }
    }

    fn rows(&self, heights: RangeInclusive<i32>) -> u128 {
        let (low, high) = (self.bottom.max(*heights.start()), *heights.end());
        if low > high {
            return 0;
        }
        let [low, high] = [low, high].map(|height| ((height - self.bottom) / self.row_height).min(ROWS + 1));
        (u128::MAX << low) & (u128::MAX >> (ROWS + 1 - high))
    }

    /// Whether anything in a column is between two heights.
    pub(super) fn is_solid(&self, column: i32, heights: RangeInclusive<i32>) -> bool {
        self.columns[(column + self.margin) as usize] & self.rows(heights) != 0
    }

    /// Whether a box as deep as the body, with its middle at a column, fits between two heights.
    pub(super) fn has_room(&self, column: i32, heights: RangeInclusive<i32>) -> bool {
        let rows = self.rows(heights);
        self.columns[column as usize..=(column + 2 * self.margin) as usize].iter().all(|solid| solid & rows == 0)
    }
}
