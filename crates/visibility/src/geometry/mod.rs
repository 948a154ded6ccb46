//! Points, planes and convex polygons in `f64`.

mod vector;
pub(crate) mod winding;

pub(crate) use vector::Vec3;

/// Past this cosine, two planes count as parallel.
pub(crate) const PARALLEL: f64 = 0.9999;

/// The points `p` where `normal · p` is `offset`. The normal has unit length, and points to the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub(crate) normal: Vec3,
    pub(crate) offset: f64,
}

impl Plane {
    #[inline]
    pub(crate) fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// The plane of a polygon, from whose front it runs counter-clockwise; `None` if it has no area.
    pub(crate) fn of(corners: &[Vec3]) -> Option<Self> {
        Some(Self::through(winding::center(corners), winding::vector_area(corners).unit()?))
    }

    #[inline]
    pub(crate) fn distance(&self, point: Vec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The least and the greatest distance of some points.
    #[inline]
    pub(crate) fn span(&self, points: &[Vec3]) -> (f64, f64) {
        let (mut least, mut greatest) = (f64::INFINITY, f64::NEG_INFINITY);
        for &point in points {
            let distance = self.distance(point);
            least = if distance < least { distance } else { least };
            greatest = if distance > greatest { distance } else { greatest };
        }
        (least, greatest)
    }

    #[inline]
    pub(crate) fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The plane moved to its front.
    #[inline]
    pub(crate) fn advanced(&self, distance: f64) -> Self {
        Self { normal: self.normal, offset: self.offset + distance }
    }

    pub(crate) fn project(&self, point: Vec3) -> Vec3 {
        point - self.normal * self.distance(point)
    }

    /// Two unit vectors in the plane, whose cross product is the normal.
    pub(crate) fn axes(&self) -> [Vec3; 2] {
        let helper = Vec3::AXES[usize::from(self.normal.x.abs() > 0.7)];
        let across = self.normal.cross(helper);
        let across = across * (1.0 / across.length());
        [across, self.normal.cross(across)]
    }

    /// A counter-clockwise square that covers all of the plane within a box.
    pub(crate) fn square_over(&self, bounds: &Bounds) -> Vec<Vec3> {
        let center = self.project(bounds.center());
        let [u, v] = self.axes().map(|axis| axis * bounds.size().length());
        vec![center - u - v, center + u - v, center + u + v, center - u + v]
    }

    pub(crate) fn to_f32(self) -> [f32; 4] {
        [self.normal.x, self.normal.y, self.normal.z, self.offset].map(|value| value as f32)
    }

    pub(crate) fn from_f32([x, y, z, offset]: [f32; 4]) -> Self {
        Self { normal: [x, y, z].into(), offset: offset.into() }
    }

    /// The plane as it is after being stored.
    pub(crate) fn rounded(self) -> Self {
        Self::from_f32(self.to_f32())
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Bounds {
    pub(crate) fn around<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> Self {
        let empty = Self { min: Vec3::splat(f64::INFINITY), max: Vec3::splat(f64::NEG_INFINITY) };
        points.into_iter().fold(empty, |all, &point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub(crate) fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - Vec3::splat(margin), max: self.max + Vec3::splat(margin) }
    }

    pub(crate) fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Its six planes, facing out.
    pub(crate) fn sides(&self) -> [Plane; 6] {
        std::array::from_fn(|side| match Vec3::AXES[side / 2] {
            axis if side % 2 == 0 => Plane::through(self.max, axis),
            axis => Plane::through(self.min, -axis),
        })
    }
}

impl From<&throng_math::Aabb> for Bounds {
    fn from(bounds: &throng_math::Aabb) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
