//! One suite of queries, which every structure must answer as brute force does.

use std::hint::black_box;

use throng_math::simd::supported_levels;
use throng_math::{Aabb, Frustum, Matrix4, Point3, Ray, Rng, Vector3, projection};
use throng_spatial::{Bvh, HashGrid, Octree, Quadtree, SpatialQuery, TreeSettings};

use crate::scenes::{self, offset, point_box};

const PLACES: usize = 12;

/// Asks every kind of query. `items` is what the structure should hold, sorted by id.
pub(crate) fn assert_matches_brute_force<T: SpatialQuery>(structure: &T, items: &[(T::Id, Aabb)], rng: &mut Rng) {
    let suite = Suite { structure, items };
    let mut held = Vec::new();
    structure.for_each(|id, bounds| held.push((id, *bounds)));
    held.sort_by_key(|&(id, _)| id);
    assert_eq!(held, items);

    for _ in 0..PLACES {
        let corner = items.get(rng.below(items.len() as u32) as usize).map_or(Point3::origin(), |item| item.1.min);
        let beside = corner + offset(rng, 4.0);
        for radius in [0.0, 1.0, 6.0, f32::INFINITY] {
            suite.around(corner, radius);
            suite.around(beside, radius);
        }
        suite.frustum(&frustum_at(beside, rng));
        suite.sweep(&Ray::new(beside, corner - beside));
        let along_axis = Vector3::ith(rng.below(3) as usize, 1.0);
        for (reach, margin) in [(f32::INFINITY, 0.0), (2.0, 0.0), (0.0, 0.0), (30.0, 0.5)] {
            suite.ray(&Ray::new(beside, corner - beside), reach, margin);
            suite.ray(&Ray::new(corner, along_axis), reach, margin);
            suite.ray(&Ray::new(corner, -along_axis), reach, margin);
            suite.ray(&Ray::new(corner, Vector3::zeros()), reach, margin);
        }
    }
    suite.pairs(0.0);
    suite.pairs(1.0);
    suite.meaningless_queries_find_nothing();
    suite.nothing_is_allocated(rng);
}

fn frustum_at(eye: Point3<f32>, rng: &mut Rng) -> Frustum {
    let view = Matrix4::new_rotation(offset(rng, 2.0)) * Matrix4::new_translation(&-eye.coords);
    let far = if rng.chance(0.5) { 15.0 } else { f32::INFINITY };
    Frustum::from_view_projection(&(projection::perspective(1.2, 1.5, 0.1, far).unwrap() * view))
}

fn gap_squared(a: &Aabb, b: &Aabb) -> f32 {
    let gap = |axis: usize| (a.min[axis].max(b.min[axis]) - a.max[axis].min(b.max[axis])).max(0.0);
    (0..3).map(|axis| gap(axis) * gap(axis)).sum()
}

/// Where a ray enters a box grown by `margin`, in `f64`.
fn entry(ray: &Ray, reach: f32, bounds: &Aabb, margin: f64) -> Option<f64> {
    let (mut entry, mut exit) = (0.0_f64, f64::from(reach));
    for axis in 0..3 {
        let (origin, speed) = (f64::from(ray.origin[axis]), f64::from(ray.direction[axis]));
        let (min, max) = (f64::from(bounds.min[axis]) - origin - margin, f64::from(bounds.max[axis]) - origin + margin);
        if speed != 0.0 {
            (entry, exit) = (entry.max((min / speed).min(max / speed)), exit.min((min / speed).max(max / speed)));
        } else if min > 0.0 || max < 0.0 {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

fn sorted<V: Ord>(query: impl FnOnce(&mut dyn FnMut(V))) -> Vec<V> {
    let mut found = Vec::new();
    query(&mut |value| found.push(value));
    found.sort_unstable();
    found
}

struct Suite<'a, T: SpatialQuery> {
    structure: &'a T,
    items: &'a [(T::Id, Aabb)],
}

impl<T: SpatialQuery> Suite<'_, T> {
    fn those(&self, test: impl Fn(&Aabb) -> bool) -> Vec<T::Id> {
        self.items.iter().filter(|(_, bounds)| test(bounds)).map(|&(id, _)| id).collect()
    }

    fn around(&self, center: Point3<f32>, radius: f32) {
        let area = point_box(center).grown(radius);
        let found = sorted(|visit| self.structure.for_each_in_box(&area, visit));
        assert_eq!(found, self.those(|bounds| area.intersects(bounds)), "in {area:?}");

        let gaps = self.items.iter().map(|(id, bounds)| (gap_squared(bounds, &point_box(center)), *id));
        let mut within: Vec<_> = gaps.filter(|&(gap, _)| gap <= radius * radius).collect();
        let found = sorted(|visit| self.structure.for_each_in_radius(center, radius, visit));
        assert_eq!(found, within.iter().map(|&(_, id)| id).collect::<Vec<_>>(), "within {radius} of {center}");

        let narrowed = sorted(|visit| {
            self.structure.narrow_toward_box(&point_box(center), radius, |id| {
                visit(id);
                radius
            });
        });
        assert_eq!(narrowed, found, "toward {center}");

        within.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = Vec::new();
        for count in [usize::MAX, 7, 1, 0] {
            self.structure.nearest(center, radius, count, &mut nearest);
            let found: Vec<_> = nearest.iter().map(|neighbor| (neighbor.distance_squared, neighbor.id)).collect();
            assert_eq!(found, within[..count.min(within.len())], "nearest {count} within {radius} of {center}");
        }
    }

    /// A cube's sweep is a ray with a margin. A box that it misses by no more than rounding may go either way.
    fn sweep(&self, ray: &Ray) {
        let (cube, rounding) = (point_box(ray.origin).grown(0.5), 1e-3 + f64::from(ray.origin.coords.amax()) * 1e-6);
        let mut found = Vec::new();
        self.structure.narrow_along_sweep(&cube, ray.direction, |id| {
            found.push(id);
            1.0
        });
        let met = |margin: f64| self.those(|bounds| entry(ray, 1.0, bounds, margin).is_some());
        let (surely, maybe) = (met(0.5 - rounding), met(0.5 + rounding));
        assert!(surely.iter().all(|id| found.contains(id)) && found.iter().all(|id| maybe.contains(id)), "{ray:?}");

        let mut visits = 0;
        self.structure.narrow_along_sweep(&cube, ray.direction, |_| {
            visits += 1;
            -1.0
        });
        assert_eq!(visits, found.len().min(1));
    }

    fn frustum(&self, frustum: &Frustum) {
        let found = sorted(|visit| self.structure.for_each_in_frustum(frustum, visit));
        assert_eq!(found, self.those(|bounds| frustum.intersects_aabb(bounds)), "in {frustum:?}");
    }

    /// A box that the ray misses by no more than rounding may go either way.
    fn ray(&self, ray: &Ray, reach: f32, margin: f32) {
        let mut found = Vec::new();
        self.structure.for_each_on_ray(ray, reach, margin, |id, t| found.push((id, t)));
        found.sort_by_key(|&(id, _)| id);
        assert!(found.is_sorted_by(|a, b| a.0 < b.0), "{ray:?} met an item twice");
        let margin_rounding = if margin > 0.0 { f64::from(ray.origin.coords.amax() * f32::EPSILON) } else { 0.0 };
        for (id, bounds) in self.items {
            let rounding = margin_rounding + 1e-5 * f64::from((bounds.max - ray.origin).amax() + bounds.size().amax());
            let surely = entry(ray, reach * 0.999, bounds, (f64::from(margin) - margin_rounding).max(0.0));
            let maybe = entry(ray, reach, bounds, f64::from(margin) + rounding + 1e-6);
            match found.binary_search_by_key(id, |&(id, _)| id).map(|index| f64::from(found[index].1)) {
                Ok(t) => assert!(
                    maybe.is_some_and(|earliest| t >= earliest) && surely.is_none_or(|latest| t <= latest * 1.00001),
                    "{ray:?} met {bounds:?} at {t}, and not between {maybe:?} and {surely:?}"
                ),
                Err(_) => assert_eq!(surely, None, "{ray:?} missed {bounds:?}"),
            }
        }

        let first = |found: &[(T::Id, f32)]| found.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1));
        assert_eq!(self.structure.first_on_ray(ray, reach, margin, |_, entry| Some(entry)), first(&found));
        let ignored = first(&found).map(|(id, _)| id);
        found.retain(|&(id, _)| Some(id) != ignored);
        let second = self.structure.first_on_ray(ray, reach, margin, |id, t| (Some(id) != ignored).then_some(t));
        assert_eq!(second, first(&found));
    }

    fn pairs(&self, distance: f32) {
        let mut expected = Vec::new();
        for (index, (a, bounds)) in self.items.iter().enumerate() {
            let near = self.items[index + 1..].iter().filter(|b| gap_squared(bounds, &b.1) <= distance * distance);
            expected.extend(near.map(|(b, _)| (*a, *b)));
        }
        assert_eq!(sorted(|visit| self.structure.for_each_pair(distance, |a, b| visit((a, b)))), expected);
    }

    fn meaningless_queries_find_nothing(&self) {
        let (here, nowhere) = (Point3::origin(), Point3::new(0.0, f32::NAN, 0.0));
        let refuse = |id| panic!("found {id:?}");
        for area in [Aabb::EMPTY, point_box(nowhere).grown(9.0), point_box(here).grown(-0.1)] {
            self.structure.for_each_in_box(&area, refuse);
        }
        let mut nearest = Vec::new();
        for (center, length) in [(nowhere, 9.0), (here, f32::NAN), (here, -9.0)] {
            self.structure.for_each_in_radius(center, length, refuse);
            self.structure.nearest(center, length, 3, &mut nearest);
            assert_eq!(nearest, []);
            for ray in [Ray::new(center, Vector3::x()), Ray::new(here, center.coords)] {
                self.structure.for_each_on_ray(&ray, length, 1.0, |id, _| refuse(id));
                assert_eq!(self.structure.first_on_ray(&ray, 9.0, length, |_, entry| Some(entry)), None);
            }
        }
        self.structure.for_each_pair(f32::NAN, |id, _| refuse(id));
        self.structure.for_each_pair(-1.0, |id, _| refuse(id));
    }

    fn nothing_is_allocated(&self, rng: &mut Rng) {
        let center = self.items.first().map_or(Point3::origin(), |item| item.1.min);
        let (frustum, ray) = (frustum_at(center, rng), Ray::new(center, offset(rng, 1.0)));
        let mut nearest = Vec::with_capacity(5);
        let allocations = allocation_counter::measure(|| {
            let keep = |id| _ = black_box(id);
            self.structure.for_each_in_box(&point_box(center).grown(5.0), keep);
            self.structure.for_each_in_radius(center, 5.0, keep);
            self.structure.for_each_in_frustum(&frustum, keep);
            self.structure.for_each_on_ray(&ray, 50.0, 1.0, |id, _| keep(id));
            self.structure.for_each_pair(0.5, |id, _| keep(id));
            self.structure.nearest(center, f32::INFINITY, 5, &mut nearest);
            black_box(self.structure.first_on_ray(&ray, 50.0, 1.0, |_, entry| Some(entry)));
        });
        assert_eq!(allocations.count_total, 0);
    }
}

pub(crate) fn numbered(boxes: &[Aabb]) -> Vec<(usize, Aabb)> {
    boxes.iter().copied().enumerate().collect()
}

#[test]
fn a_bvh_matches_brute_force_at_every_simd_level() {
    let mut rng = Rng::new(1);
    for boxes in scenes::all(&mut rng) {
        for level in supported_levels() {
            assert_matches_brute_force(&Bvh::new(&boxes).unwrap().with_level(level), &numbered(&boxes), &mut rng);
        }
    }
}

#[test]
fn quadtrees_and_octrees_match_brute_force_with_any_root_and_settings() {
    let mut rng = Rng::new(2);
    let usual = TreeSettings::default();
    for boxes in scenes::all(&mut rng) {
        let snug = boxes.iter().fold(point_box(Point3::origin()), |area, bounds| area.union(bounds));
        let elsewhere = point_box(Point3::new(-2.0, 0.0, 1.0)).grown(1.0);
        for (area, settings) in [(snug, usual.with_max_depth(24).with_leaf_size(1)), (elsewhere, usual)] {
            let mut quadtree = Quadtree::new(&area, settings).unwrap();
            let items: Vec<_> = boxes.iter().map(|bounds| (quadtree.insert(bounds).unwrap(), *bounds)).collect();
            assert_matches_brute_force(&quadtree, &items, &mut rng);
            let mut octree = Octree::new(&area, settings).unwrap();
            let items: Vec<_> = boxes.iter().map(|bounds| (octree.insert(bounds).unwrap(), *bounds)).collect();
            assert_matches_brute_force(&octree, &items, &mut rng);
        }
    }
}

#[test]
fn a_hash_grid_matches_brute_force_with_any_cell_size() {
    let mut rng = Rng::new(3);
    for cell_size in [1e-30, 1.0, 1e30] {
        let mut grid = HashGrid::new(cell_size).unwrap();
        for boxes in scenes::all(&mut rng) {
            let points: Vec<_> = boxes.iter().map(|bounds| point_box(bounds.min)).collect();
            grid.rebuild(points.iter().map(|point| point.min)).unwrap();
            assert_matches_brute_force(&grid, &numbered(&points), &mut rng);
        }
    }
}

#[test]
fn a_hash_grid_finds_its_nearest_among_the_greatest_coordinates() {
    let mut grid = HashGrid::new(1.0).unwrap();
    let corner = Point3::new(f32::MAX, 0.0, f32::MIN);
    grid.rebuild([corner, Point3::new(3.0, 0.0, 4.0), -corner]).unwrap();
    let mut nearest = Vec::new();
    grid.nearest(Point3::origin(), f32::INFINITY, 3, &mut nearest);
    let found: Vec<_> = nearest.iter().map(|neighbor| (neighbor.id, neighbor.distance_squared)).collect();
    assert_eq!(found, [(1, 25.0), (0, f32::INFINITY), (2, f32::INFINITY)]);
}
