//! Between world space and rectangles of the screen.

use throng_math::{Matrix4, Point2, Vector4};

use crate::geometry::{Bounds, Plane, Vec3};

/// Rectangles are rounded outwards to this many steps from the screen's middle to its edge. That makes up for the
/// rounding of the matrix, and bounds how often one can grow.
const STEPS: f64 = 256.0;
/// The least that a rectangle is grown by, in steps.
const PADDING: f64 = 0.25;

/// A part of the screen, in steps from its middle. Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    min: [i16; 2],
    max: [i16; 2],
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: [i16::MAX; 2], max: [i16::MIN; 2] };
    /// A step more than the screen on each side.
    pub(crate) const SCREEN: Self = Self { min: [-1 - STEPS as i16; 2], max: [1 + STEPS as i16; 2] };

    pub(crate) fn is_empty(&self) -> bool {
        self.min[0] > self.max[0] || self.min[1] > self.max[1]
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self { min: [0, 1].map(|i| self.min[i].min(other.min[i])), max: [0, 1].map(|i| self.max[i].max(other.max[i])) }
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self { min: [0, 1].map(|i| self.min[i].max(other.min[i])), max: [0, 1].map(|i| self.max[i].min(other.max[i])) }
    }

    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.union(other) == *self
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub(crate) fn corners(&self) -> [Point2<f32>; 2] {
        [self.min, self.max].map(|corner| corner.map(|steps| (f32::from(steps) / STEPS as f32).clamp(-1.0, 1.0)).into())
    }
}

/// A matrix from world space to clip space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    matrix: Matrix4<f64>,
    /// The matrix's rows, as planes whose normals have any length: a point's distances are its clip coordinates.
    rows: [Plane; 4],
}

/// Where a camera's rays start.
pub(crate) struct Viewpoint {
    /// In order round the near plane.
    pub(crate) near_corners: [Vec3; 4],
}

impl Viewpoint {
    /// Whether any ray starts behind a plane, or within `margin` of it.
    pub(crate) fn is_behind(&self, plane: &Plane, margin: f64) -> bool {
        plane.span(&self.near_corners).0 <= margin
    }
}

impl Lens {
    pub(crate) fn new(view_projection: &Matrix4<f32>) -> Self {
        let matrix = view_projection.cast::<f64>();
        let row = |row| Plane {
            normal: Vec3::new(matrix[(row, 0)], matrix[(row, 1)], matrix[(row, 2)]),
            offset: -matrix[(row, 3)],
        };
        Self { matrix, rows: [0, 1, 2, 3].map(row) }
    }

    /// `None` if the near plane has no end on the screen, or the matrix is no camera's.
    pub(crate) fn viewpoint(&self) -> Option<Viewpoint> {
        let inverse = self.matrix.try_inverse()?;
        let corner = |x: f64, y: f64| {
            let corner = inverse * Vector4::new(x, y, 1.0, 1.0);
            Some(Vec3::new(corner.x, corner.y, corner.z) * (1.0 / corner.w))
                .filter(|at| corner.w > 0.0 && at.is_finite())
        };
        Some(Viewpoint {
            near_corners: [corner(-1.0, -1.0)?, corner(1.0, -1.0)?, corner(1.0, 1.0)?, corner(-1.0, 1.0)?],
        })
    }

    /// The planes that all that shows in a rectangle is in front of. The first is halfway to the near plane.
    pub(crate) fn frustum_of(&self, rect: &Rect) -> [Plane; 5] {
        let [x, y, z, w] = self.rows;
        let beyond = |row: Plane, bound: f64| Plane {
            normal: row.normal - w.normal * bound,
            offset: row.offset - w.offset * bound,
        };
        let [[left, bottom], [right, top]] = [rect.min, rect.max].map(|corner| corner.map(|at| f64::from(at) / STEPS));
        [
            beyond(z, 2.0).flipped(),
            beyond(x, left),
            beyond(x, right).flipped(),
            beyond(y, bottom),
            beyond(y, top).flipped(),
        ]
    }

    /// The rectangle round some points, or the whole screen if one is behind the camera.
    pub(crate) fn around(&self, points: &[Vec3]) -> Rect {
        let [x, y, _, w] = &self.rows;
        let mut rect = Rect::EMPTY;
        for &point in points {
            let scale = STEPS / w.distance(point);
            let at = [x.distance(point) * scale, y.distance(point) * scale];
            if !(scale > 0.0 && at[0].is_finite() && at[1].is_finite()) {
                return Rect::SCREEN;
            }
            let (min, max) = (at.map(|at| (at - PADDING).floor() as i16), at.map(|at| (at + PADDING).ceil() as i16));
            rect = rect.union(&Rect { min, max });
        }
        rect
    }

    pub(crate) fn around_box(&self, Bounds { min, max }: &Bounds) -> Rect {
        let end = |corner: usize, bit: usize| if corner & bit == 0 { min } else { max };
        self.around(&std::array::from_fn::<_, 8, _>(|at| Vec3::new(end(at, 1).x, end(at, 2).y, end(at, 4).z)))
    }
}
