use crate::{Affine, Point3, Vector3};

/// A box whose sides face along the axes. It includes its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Point3<f32>,
    /// The corner with the greatest coordinates.
    pub max: Point3<f32>,
}

impl Aabb {
    /// The box around nothing, from which others can be grown.
    pub const EMPTY: Self = Self {
        min: Point3::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Point3::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// The box between two corners.
    #[inline]
    pub const fn new(min: Point3<f32>, max: Point3<f32>) -> Self {
        Self { min, max }
    }

    /// The smallest box around some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point3<f32>>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self::new(point, point)))
    }

    /// The smallest box around this one and another.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.min.inf(&other.min), self.max.sup(&other.max))
    }

    /// This box with every side moved outward.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self::new(self.min - Vector3::repeat(margin), self.max + Vector3::repeat(margin))
    }

    /// The smallest box around what a map makes of this one.
    pub fn transformed(&self, map: &Affine) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let centre = map.transform_point(self.center());
        let reach = map.linear().abs() * self.size() * 0.5;
        Self::new(centre - reach, centre + reach)
    }

    /// Whether it holds no point at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !(0..3).all(|axis| self.min[axis] <= self.max[axis])
    }

    /// Its eight corners. Bits 0, 1 and 2 of an index choose the greater x, y and z.
    pub fn corners(&self) -> [Point3<f32>; 8] {
        let pick = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] };
        std::array::from_fn(|corner| Point3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> Point3<f32> {
        nalgebra::center(&self.min, &self.max)
    }

    /// Its length along each axis.
    #[inline]
    pub fn size(&self) -> Vector3<f32> {
        self.max - self.min
    }

    /// Whether a point is inside it or on it.
    #[inline]
    pub fn contains(&self, point: Point3<f32>) -> bool {
        self.intersects(&Self::new(point, point))
    }

    /// The point in it or on it that is nearest to a point, unless it is empty.
    #[inline]
    pub fn nearest(&self, point: Point3<f32>) -> Point3<f32> {
        point.sup(&self.min).inf(&self.max)
    }

    /// Whether it overlaps or touches another.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: Aabb = Aabb::new(Point3::new(0.0, 0.0, 0.0), Point3::new(1.0, 1.0, 1.0));

    #[test]
    fn the_box_around_nothing_stays_empty() {
        let nothing = Aabb::around([]);
        assert!(nothing.is_empty() && nothing.grown(1.0).is_empty());
        assert!(nothing.transformed(&Affine::IDENTITY).is_empty());
        assert!(!nothing.intersects(&UNIT));
        assert_eq!(nothing.union(&UNIT), UNIT);
    }

    #[test]
    fn the_nearest_point_moves_only_along_the_axes_that_are_outside() {
        assert_eq!(UNIT.nearest(Point3::new(-2.0, 0.25, 3.0)), Point3::new(0.0, 0.25, 1.0));
    }

    #[test]
    fn the_surface_counts_as_inside() {
        assert!(UNIT.contains(Point3::new(1.0, 0.0, 0.5)));
        assert!(!UNIT.contains(Point3::new(1.001, 0.0, 0.5)));
    }

    #[test]
    fn a_transformed_box_is_the_box_around_its_corners() {
        let map = Affine::standing(Point3::new(3.0, 1.0, -2.0), 0.6, 2.0);
        let corners = (0..8).map(|bits| Point3::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32)));
        let expected = Aabb::around(corners.map(|corner| map.transform_point(corner)));
        let actual = UNIT.transformed(&map);
        assert!((actual.min - expected.min).norm() + (actual.max - expected.max).norm() < 1e-5);
    }
}
