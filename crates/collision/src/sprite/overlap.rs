//! Masks in the world, and whether two of them overlap.
//!
//! Work is in `f64` and in the pixels of one mask, so that answers far from the origin are as good as their input.

use std::ops::Range;

use throng_math::nalgebra::Matrix2;
use throng_math::{Point2, Vector2, scalar};

use super::BitMask;

/// Pixels that reach into each other by less than this share of the smaller only touch. It covers the rounding of a
/// quarter turn, or of a scale such as a tenth.
const TOUCHING: f64 = 1.0 / 1024.0;

type Vector = Vector2<f64>;

/// A mask that is scaled, turned and then moved, all about its middle.
///
/// Each solid pixel is a rectangle, not a sample, so even a line one pixel thick can't be crossed unnoticed. A
/// placement with a scale of zero, or a number that isn't finite, covers nothing. No query allocates.
#[derive(Clone, Copy, Debug)]
pub struct PlacedMask<'a> {
    mask: &'a BitMask,
    position: Point2<f32>,
    sin_cos: (f32, f32),
    scale: Vector2<f32>,
}

impl BitMask {
    /// Puts its middle at a place, upright, with pixels one unit wide.
    pub fn at(&self, position: Point2<f32>) -> PlacedMask<'_> {
        PlacedMask { mask: self, position, sin_cos: (0.0, 1.0), scale: Vector2::repeat(1.0) }
    }
}

impl PlacedMask<'_> {
    /// Sets how far it is turned, in radians counter-clockwise.
    #[must_use]
    pub fn with_rotation(self, angle: f32) -> Self {
        Self { sin_cos: scalar::sin_cos(angle), ..self }
    }

    /// Sets the width and height of a pixel. A negative one mirrors the mask.
    #[must_use]
    pub fn with_scale(self, width: f32, height: f32) -> Self {
        Self { scale: Vector2::new(width, height), ..self }
    }

    /// Whether a point is on a solid pixel. An edge belongs to the pixel that is right of it or below it in the mask.
    pub fn contains(&self, point: Point2<f32>) -> bool {
        let pixel = self.pixels_from_world() * (point.cast() - self.position.cast()) + self.size() * 0.5;
        pixel.x >= 0.0 && pixel.y >= 0.0 && self.mask.get(pixel.x as u32, pixel.y as u32)
    }

    /// Whether a solid pixel of one shares some area with a solid pixel of the other. Touching doesn't count.
    pub fn overlaps(&self, other: &PlacedMask<'_>) -> bool {
        let [fine, coarse] = if self.pixel_area() <= other.pixel_area() { [*self, *other] } else { [*other, *self] };
        let (Some(there), Some(back)) = (PixelMap::between(&fine, &coarse), PixelMap::between(&coarse, &fine)) else {
            return false;
        };
        // Only the part of the fine mask that lies under the coarse one can count.
        let shadow = back.rectangle(Vector::zeros(), coarse.size());
        let mut rows = cells(extent(shadow.iter().map(|corner| corner.y)), fine.size().y);
        if (fine.sin_cos, fine.scale) == (coarse.sin_cos, coarse.scale) {
            return rows.any(|y| meets_shifted(fine.mask, y, coarse.mask, there.offset));
        }
        rows.any(|y| {
            fine.mask.row(y).runs(cells(extent_in_row(&shadow, y), fine.size().x)).any(|run| {
                let [least, most] = [(run.start, y), (run.end, y + 1)].map(|(x, y)| Vector::new(x as f64, y as f64));
                coarse.is_solid_under(&there.rectangle(least.add_scalar(TOUCHING), most.add_scalar(-TOUCHING)))
            })
        })
    }

    /// Whether any solid pixel is partly under a parallelogram, which is given in pixels.
    fn is_solid_under(&self, corners: &[Vector; 4]) -> bool {
        cells(extent(corners.iter().map(|corner| corner.y)), self.size().y)
            .any(|y| self.mask.row(y).find(cells(extent_in_row(corners, y), self.size().x), true).is_some())
    }

    fn size(&self) -> Vector {
        self.mask.size().map(f64::from).into()
    }

    fn pixel_area(&self) -> f64 {
        self.scale.cast::<f64>().product().abs()
    }

    /// The steps in the world that one column to the right and one row down make.
    fn world_from_pixels(&self) -> Matrix2<f64> {
        let (sin, cos, scale) = (f64::from(self.sin_cos.0), f64::from(self.sin_cos.1), self.scale.cast::<f64>());
        Matrix2::new(cos * scale.x, sin * scale.y, sin * scale.x, -cos * scale.y)
    }

    /// NaN if there is no way back.
    fn pixels_from_world(&self) -> Matrix2<f64> {
        self.world_from_pixels().try_inverse().unwrap_or(Matrix2::repeat(f64::NAN))
    }
}

/// From the pixels of one mask to those of another.
struct PixelMap {
    linear: Matrix2<f64>,
    offset: Vector,
}

impl PixelMap {
    fn between(from: &PlacedMask<'_>, to: &PlacedMask<'_>) -> Option<Self> {
        let into = to.pixels_from_world();
        let linear = into * from.world_from_pixels();
        let middle = into * (from.position.cast() - to.position.cast()) + to.size() * 0.5;
        let offset = middle - linear * from.size() * 0.5;
        linear.iter().chain(&offset).all(|number| number.is_finite()).then_some(Self { linear, offset })
    }

    /// Where the corners of a rectangle go, in order round it.
    fn rectangle(&self, least: Vector, most: Vector) -> [Vector; 4] {
        let corners = [least, Vector::new(most.x, least.y), most, Vector::new(least.x, most.y)];
        corners.map(|corner| self.linear * corner + self.offset)
    }
}

/// Tests a row against a mask with the same axes, 64 pixels at a time. Each pixel lies over up to two by two others.
fn meets_shifted(mask: &BitMask, y: i64, other: &BitMask, offset: Vector) -> bool {
    let shifts = |by: f64| i64::from((by + TOUCHING).floor() as i32)..=i64::from((by - TOUCHING).ceil() as i32);
    shifts(offset.y).any(|down| shifts(offset.x).any(|right| mask.row(y).meets(other.row(y + down), right)))
}

/// The least and the greatest of some numbers.
fn extent(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), number| (low.min(number), high.max(number)))
}

/// How far left and right a convex outline reaches within a row.
fn extent_in_row(corners: &[Vector; 4], y: i64) -> (f64, f64) {
    let (top, bottom) = (y as f64, (y + 1) as f64);
    let inside = corners.iter().filter(|corner| (top..=bottom).contains(&corner.y)).map(|corner| corner.x);
    let crossings = (0..4).flat_map(|edge| {
        let (from, to) = (corners[edge], corners[(edge + 1) % 4]);
        let crossed = [top, bottom].into_iter().filter(move |&line| (from.y < line) != (to.y < line));
        crossed.map(move |line| from.x + (to.x - from.x) * ((line - from.y) / (to.y - from.y)))
    });
    extent(inside.chain(crossings))
}

/// Which of `count` rows or columns an interval reaches into.
fn cells((low, high): (f64, f64), count: f64) -> Range<i64> {
    low.clamp(0.0, count) as i64..high.clamp(0.0, count).ceil() as i64
}
