//! The questions that every structure answers.

use std::fmt::Debug;

use throng_math::{Aabb, Frustum, Point3, Ray, Vector3};

use crate::probe::{Gap, Overlap, Probe, Slabs, View, ray_limit};

/// An item that [`SpatialQuery::nearest`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbor<Id> {
    /// Which item it is.
    pub id: Id,
    /// The square of the distance to its box, in square metres; zero from inside.
    pub distance_squared: f32,
}

/// The queries of [`HashGrid`](crate::HashGrid), [`Quadtree`](crate::Quadtree), [`Octree`](crate::Octree) and
/// [`Bvh`](crate::Bvh).
///
/// An item is a box, or a point, which is a box of no size. Touching counts. Each answer is given once, in an order
/// that is the same on every machine. A query that holds NaN or a negative length finds nothing.
pub trait SpatialQuery {
    /// What names an item.
    type Id: Copy + Ord + Debug;

    /// Visits the items whose keys are within a limit. `visit` is given the key, and returns the limit from then on.
    #[doc(hidden)]
    fn search(&self, probe: &impl Probe, limit: f32, visit: impl FnMut(Self::Id, &Aabb, f32) -> f32);

    /// Visits every item with its box.
    fn for_each(&self, visit: impl FnMut(Self::Id, &Aabb));

    /// Visits every item that touches a box.
    fn for_each_in_box(&self, area: &Aabb, mut visit: impl FnMut(Self::Id)) {
        if !area.is_empty() {
            search_all(self, &Overlap(*area), 0.0, |id, _, _| visit(id));
        }
    }

    /// Visits every item within `radius` of `center`.
    fn for_each_in_radius(&self, center: Point3<f32>, radius: f32, mut visit: impl FnMut(Self::Id)) {
        if let Some(gap) = Gap::from_point(center).filter(|_| radius >= 0.0) {
            search_all(self, &gap, radius * radius, |id, _, _| visit(id));
        }
    }

    /// Visits every item that [`Frustum::intersects_aabb`] keeps.
    fn for_each_in_frustum(&self, frustum: &Frustum, mut visit: impl FnMut(Self::Id)) {
        search_all(self, &View(frustum), 0.0, |id, bounds, _| {
            if frustum.intersects_aabb(bounds) {
                visit(id);
            }
        });
    }

    /// Visits every item that a ray meets within `reach`, and says where the ray enters it. Both are counted in
    /// lengths of the ray's direction. Items are grown by `margin` metres on every side, so that a point can be hit.
    fn for_each_on_ray(&self, ray: &Ray, reach: f32, margin: f32, mut visit: impl FnMut(Self::Id, f32)) {
        if let (Some(slabs), Some(limit)) = (Slabs::new(ray, margin), ray_limit(reach)) {
            search_all(self, &slabs, limit, |id, _, entry| visit(id, entry));
        }
    }

    /// The first item that a ray hits and where, with `reach` and `margin` as in
    /// [`for_each_on_ray`](Self::for_each_on_ray). A tie goes to the lower id.
    ///
    /// `hit` is given an item and where the ray enters its box, and says where the ray hits the thing inside, if it
    /// does. To hit the boxes themselves, pass `|_, entry| Some(entry)`.
    fn first_on_ray(
        &self,
        ray: &Ray,
        reach: f32,
        margin: f32,
        mut hit: impl FnMut(Self::Id, f32) -> Option<f32>,
    ) -> Option<(Self::Id, f32)> {
        let (mut first, mut limit) = (None, ray_limit(reach)?);
        self.search(&Slabs::new(ray, margin)?, limit, |id, _, entry| {
            if let Some(t) = hit(id, entry).filter(|t| (0.0..=limit).contains(t))
                && first.is_none_or(|(first_id, first_t)| (t, id) < (first_t, first_id))
            {
                (first, limit) = (Some((id, t)), t);
            }
            limit
        });
        first
    }

    /// Replaces `found` with the `count` nearest items within `radius` of `center`, the nearest first. A tie goes to
    /// the lower id. It allocates only if `found` has too little room.
    fn nearest(&self, center: Point3<f32>, radius: f32, count: usize, found: &mut Vec<Neighbor<Self::Id>>) {
        found.clear();
        let Some(gap) = Gap::from_point(center).filter(|_| radius >= 0.0 && count > 0) else { return };
        self.search(&gap, radius * radius, |id, _, distance_squared| {
            let place = found.partition_point(|other| (other.distance_squared, other.id) < (distance_squared, id));
            if place < count {
                found.truncate(count - 1);
                found.insert(place, Neighbor { id, distance_squared });
            }
            found.get(count - 1).map_or(radius * radius, |furthest| furthest.distance_squared)
        });
    }

    /// Visits the items within `reach` metres of a box, near ones early. `visit` returns the reach from then on, so
    /// that a search for the nearest shape narrows as it goes. A negative reach ends it.
    fn narrow_toward_box(&self, area: &Aabb, reach: f32, mut visit: impl FnMut(Self::Id) -> f32) {
        if !area.is_empty() && reach >= 0.0 {
            self.search(&Gap(*area), reach * reach, |id, _, _| {
                let reach = visit(id);
                reach * reach.abs()
            });
        }
    }

    /// Visits the items that a box meets as it moves by `travel`, near ones early. `visit` returns the share of the
    /// travel, in `0..=1`, that still matters. A negative share ends the search.
    fn narrow_along_sweep(&self, area: &Aabb, travel: Vector3<f32>, mut visit: impl FnMut(Self::Id) -> f32) {
        if let Some(slabs) = Slabs::swept(area, travel) {
            self.search(&slabs, 1.0, |id, _, _| visit(id));
        }
    }

    /// Visits every two items that are within `distance` of each other, the lower id first. At zero, they touch.
    fn for_each_pair(&self, distance: f32, mut visit: impl FnMut(Self::Id, Self::Id)) {
        if distance >= 0.0 {
            self.for_each(|id, bounds| {
                search_all(self, &Gap(*bounds), distance * distance, |other, _, _| {
                    if id < other {
                        visit(id, other);
                    }
                });
            });
        }
    }
}

/// A search whose limit stays as it is.
#[inline(always)]
fn search_all<T: SpatialQuery + ?Sized>(
    items: &T,
    probe: &impl Probe,
    limit: f32,
    mut visit: impl FnMut(T::Id, &Aabb, f32),
) {
    items.search(probe, limit, |id, bounds, key| {
        visit(id, bounds, key);
        limit
    });
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use throng_math::{Rng, Vector3};

    use super::*;
    use crate::{Bvh, HashGrid, Octree, Quadtree, TreeSettings};

    const POINTS: usize = 10_000;

    struct Counted<P>(P, Cell<usize>);

    impl<P: Probe> Probe for Counted<P> {
        fn key(&self, bounds: &Aabb, limit: f32) -> Option<f32> {
            self.1.set(self.1.get() + 1);
            self.0.key(bounds, limit)
        }
    }

    fn boxes_tested_to_find_lowest_key(items: &impl SpatialQuery, probe: impl Probe) -> usize {
        let probe = Counted(probe, Cell::new(0));
        items.search(&probe, f32::MAX, |_, _, key| key);
        probe.1.get()
    }

    fn assert_prunes(items: &impl SpatialQuery) {
        let place = Point3::new(70.0, 1.0, 40.0);
        let ray = Ray::new(place, Vector3::new(-1.0, 0.0, 0.3));
        let tested = [
            boxes_tested_to_find_lowest_key(items, Gap::from_point(place).unwrap()),
            boxes_tested_to_find_lowest_key(items, Slabs::new(&ray, 0.2).unwrap()),
            boxes_tested_to_find_lowest_key(items, Overlap(Aabb::new(place, place).grown(1.0))),
        ];
        assert!(tested.iter().all(|count| (1..POINTS / 40).contains(count)), "{tested:?}");
    }

    #[test]
    fn a_search_tests_few_of_the_boxes() {
        let mut rng = Rng::new(1);
        let points = [(); POINTS].map(|()| Point3::from([100.0, 2.0, 100.0].map(|side| rng.range(0.0..side))));
        let boxes: Vec<_> = points.iter().map(|&point| Aabb::new(point, point)).collect();
        let (area, settings) = (Aabb::around(points), TreeSettings::default());
        let (mut quadtree, mut octree) =
            (Quadtree::new(&area, settings).unwrap(), Octree::new(&area, settings).unwrap());
        for bounds in &boxes {
            quadtree.insert(bounds).unwrap();
            octree.insert(bounds).unwrap();
        }
        let mut grid = HashGrid::new(1.0).unwrap();
        grid.rebuild(points).unwrap();

        assert_prunes(&grid);
        assert_prunes(&quadtree);
        assert_prunes(&octree);
        assert_prunes(&Bvh::new(&boxes).unwrap());
    }
}
