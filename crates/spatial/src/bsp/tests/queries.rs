use throng_math::{Aabb, Point3, Ray, Rng, Vector3, closest};

use crate::BspTree;
use crate::solids::specimens::*;

const CENTRES: [Point3<f32>; 2] = [Point3::new(0.0, 0.0, 0.0), Point3::new(20_000.0, -3_000.0, 50_000.0)];
const UNIT: Aabb = Aabb::new(Point3::new(0.0, 0.0, 0.0), Point3::new(1.0, 1.0, 1.0));

#[test]
fn boxes_that_touch_and_overlap_hold_their_points_and_surfaces() {
    let mut rng = Rng::new(1);
    for centre in CENTRES.repeat(20) {
        let blocks = blocks(&mut rng, 12, centre);
        let tree = BspTree::new(blocks.iter().flat_map(sides)).unwrap();
        for _ in 0..500 {
            let point = centre + if rng.chance(0.5) { vector(&mut rng, 6.0) } else { whole_vector(&mut rng, 12) / 2.0 };
            assert_eq!(tree.contains(point), blocks.iter().any(|block| block.contains(point)), "{point}");
        }
    }
}

#[test]
fn turned_boxes_hold_their_points() {
    let mut rng = Rng::new(2);
    for _ in 0..20 {
        let boxes: Vec<_> = blocks(&mut rng, 8, CENTRES[0]).into_iter().map(|block| (block, turn(&mut rng))).collect();
        let mesh = boxes.iter().flat_map(|(block, turn)| cuboid(block).map(move |face| face.map(|at| turn * at)));
        let tree = BspTree::new(mesh).unwrap();
        for _ in 0..1000 {
            let point = Point3::from(vector(&mut rng, 5.0));
            let within = |gap| boxes.iter().any(|(block, turn)| block.grown(gap).contains(turn.inverse() * point));
            assert!([within(-1e-5), within(1e-5)].contains(&tree.contains(point)), "{point}");
        }
    }
}

#[test]
fn a_plate_thinner_than_the_planes_has_an_inside() {
    let plate = Aabb::new(Point3::new(-100.0, 0.0, -100.0), Point3::new(100.0, 1e-6, 100.0));
    let tree = BspTree::new(cuboid(&plate).chain(cuboid(&Aabb::new(UNIT.min, UNIT.max * 5.0)))).unwrap();
    assert_eq!([-1e-6, 5e-7, 2e-6].map(|y| tree.contains(Point3::new(-7.0, y, -7.0))), [false, true, false]);
    let hit = tree.cast_ray(&Ray::new(Point3::new(-7.0, 4e-6, -7.0), -Vector3::y()), 1.0).unwrap();
    assert_eq!((hit.point.y, hit.normal), (1e-6, Vector3::y()));
}

#[test]
fn a_cavity_is_outside() {
    let cavity = cuboid(&UNIT).map(|[a, b, c]| [a, c, b]);
    let tree = BspTree::new(cuboid(&UNIT.grown(1.0)).chain(cavity)).unwrap();
    assert_eq!([0.5, 1.5, 2.5].map(|x| tree.contains(Point3::new(x, 0.5, 0.5))), [false, true, false]);
}

#[test]
fn rays_agree_with_brute_force() {
    let mut rng = Rng::new(3);
    for centre in CENTRES.repeat(8) {
        let mut mesh = soup(&mut rng, 60, centre);
        mesh.extend(blocks(&mut rng, 5, centre).iter().flat_map(cuboid));
        mesh.extend_from_within(..10);
        let tree = BspTree::new(&mesh).unwrap();
        for _ in 0..500 {
            let (ray, reach) = (Ray::new(centre + vector(&mut rng, 7.0), vector(&mut rng, 2.0)), rng.range(0.0..20.0));
            let hit = tree.cast_ray(&ray, reach);
            assert_same_hit(hit.map(|hit| hit.t), first_hit(&ray, &mesh).filter(|&t| t <= reach), &ray);
            if let Some(hit) = hit {
                assert_same_hit(Some(hit.t), first_hit(&ray, &mesh[hit.face..=hit.face]), &ray);
                assert!(hit.normal.dot(&ray.direction) <= 0.0);
            }
        }
    }
}

#[test]
fn no_ray_slips_through_an_edge_or_a_corner() {
    let mut rng = Rng::new(4);
    for centre in CENTRES {
        let mesh: Vec<_> = ball(12, 17).iter().map(|face| face.map(|at| centre + at.coords * 8.0)).collect();
        let tree = BspTree::new(&mesh).unwrap();
        for target in mesh.iter().flat_map(|[a, b, c]| [*a, *b, *c, a.lerp(b, 0.5)]) {
            let origin = centre + whole_vector(&mut rng, 1);
            for radius in [0.0, 1e-30] {
                let hit = tree.sweep_sphere(&Ray::new(origin, target - origin), radius, f32::INFINITY).unwrap();
                assert!((hit.t - 1.0).abs() < 1e-3 && (hit.normal.norm() - 1.0).abs() < 1e-6, "{hit:?}");
            }
        }
    }
}

/// How near a segment comes to a triangle.
fn clearance(start: Point3<f32>, travel: Vector3<f32>, triangle: &Triangle) -> f32 {
    let local = triangle.map(|corner| Point3::from(corner - start));
    let path = [Point3::origin(), travel.into()];
    if ray_triangle(&Ray::new(path[0], travel), &local).is_some_and(|t| t <= 1.0) {
        return 0.0;
    }
    let to_edges = (0..3).map(|edge| closest::between_segments(path, [local[edge], local[(edge + 1) % 3]]));
    to_edges.map(|[a, b]| (a - b).norm()).chain(path.map(|end| distance(end, &local))).fold(f32::MAX, f32::min)
}

#[test]
fn a_sphere_stops_on_touching_and_touches_nothing_before() {
    let mut rng = Rng::new(5);
    let mut hits = 0;
    for centre in CENTRES.repeat(5) {
        let mut mesh = soup(&mut rng, 30, centre);
        mesh.extend(blocks(&mut rng, 2, centre).iter().flat_map(cuboid));
        let tree = BspTree::new(&mesh).unwrap();
        for _ in 0..400 {
            let (ray, radius) = (Ray::new(centre + vector(&mut rng, 7.0), vector(&mut rng, 9.0)), rng.range(0.01..1.0));
            let hit = tree.sweep_sphere(&ray, radius, 1.0);
            let travel = ray.direction * hit.map_or(1.0, |hit| hit.t);
            let nearest = mesh.iter().map(|face| clearance(ray.origin, travel, face)).fold(f32::MAX, f32::min);
            let at_start = mesh.iter().map(|face| distance(ray.origin, face)).fold(f32::MAX, f32::min);
            let brush = 1e-4 + (1e-6 * centre.coords.amax()).min(0.01 * radius);
            assert!(nearest > radius.min(at_start) - brush, "{hit:?}");
            match hit {
                None => {}
                Some(hit) if hit.t == 0.0 => assert!(at_start < radius + 1e-4 && hit.normal.dot(&ray.direction) < 0.0),
                Some(hit) => {
                    let local = mesh[hit.face].map(|corner| Point3::from(corner - ray.origin));
                    assert!((distance(travel.into(), &local) - radius).abs() < 1e-4, "{hit:?}");
                    assert!(distance((travel - hit.normal * radius).into(), &local) < 1e-4, "{hit:?}");
                    hits += 1;
                }
            }
        }
    }
    assert!(hits > 500);
}

#[test]
fn a_sphere_rounds_edges_and_corners() {
    let tree = BspTree::new(sides(&UNIT)).unwrap();
    let drop = |x, z, radius| tree.sweep_sphere(&Ray::new(Point3::new(x, 21.0, z), -Vector3::y()), radius, 30.0);
    let edge = drop(4.0, 0.5, 5.0).unwrap();
    assert_eq!((edge.t, edge.point, edge.normal), (16.0, Point3::new(1.0, 1.0, 0.5), Vector3::new(0.6, 0.8, 0.0)));
    let corner = drop(4.0, 5.0, 13.0).unwrap();
    assert_eq!((corner.t, corner.point), (8.0, UNIT.max));
    assert_eq!([5.001, 4.999].map(|radius| drop(4.0, 5.0, radius).is_some()), [true, false]);
}

#[test]
fn a_sphere_in_contact_is_stopped_only_when_it_moves_closer() {
    let tree = BspTree::new(sides(&UNIT)).unwrap();
    for height in [2.0, 1.5] {
        let sweep =
            |x, y| tree.sweep_sphere(&Ray::new(Point3::new(0.5, height, 0.5), Vector3::new(x, y, 0.0)), 1.0, 9.0);
        assert_eq!(sweep(1.0, -0.1).map(|hit| (hit.t, hit.normal)), Some((0.0, Vector3::y())));
        assert_eq!([sweep(0.0, 1.0), sweep(0.0, 0.0), sweep(1.0, 2.0)], [None; 3]);
    }
}

#[test]
fn a_sphere_that_has_landed_slides_over_seams_to_the_wall() {
    let mut rng = Rng::new(8);
    let block = |x: f32, top: f32| Aabb::new(Point3::new(x, -1.0, -2.0), Point3::new(x + 1.0, top, 2.0));
    let blocks: Vec<_> = (0..10_u8).map(|x| block(x.into(), if x == 9 { 3.0 } else { 0.0 })).collect();
    for _ in 0..100 {
        let (turn, place, radius) = (turn(&mut rng), vector(&mut rng, 50.0), rng.range(0.1..0.9));
        let mesh = blocks.iter().flat_map(cuboid).map(|face| face.map(|corner| turn * corner + place));
        let tree = BspTree::new(mesh).unwrap();
        let fall = Ray::new(turn * Point3::new(0.5, 2.0, 0.3) + place, turn * -Vector3::y());
        let landed = fall.at(tree.sweep_sphere(&fall, radius, 9.0).unwrap().t);
        let wall = tree.sweep_sphere(&Ray::new(landed, turn * Vector3::x()), radius, 20.0).unwrap();
        assert!((wall.t - (8.5 - radius)).abs() < 1e-3, "{wall:?}");
    }
}

#[test]
fn no_query_allocates() {
    let tree = BspTree::new(soup(&mut Rng::new(9), 40, CENTRES[0]).into_iter().chain(cuboid(&UNIT))).unwrap();
    let (ray, mut visits) = (Ray::new(Point3::new(0.5, 9.0, 0.5), -Vector3::y()), 0);
    let allocations = allocation_counter::measure(|| {
        assert!(tree.contains(UNIT.max) && tree.outer_shape(5).contains(UNIT.max));
        assert!(tree.cast_ray(&ray, 20.0).is_some() && tree.sweep_sphere(&ray, 0.5, 20.0).is_some());
        assert!(tree.outer_shape(5).sweep_sphere(&ray, 0.5, 20.0).is_some());
        tree.for_each_back_to_front(ray.origin, |_| visits += 1);
        tree.for_each_front_to_back(ray.origin, |_| visits += 1);
    });
    assert_eq!((allocations.count_total, visits), (0, 2 * tree.fragment_count()));
}

#[test]
fn fragments_come_in_the_order_that_any_sight_line_meets_them() {
    let mut rng = Rng::new(6);
    let mesh = soup(&mut rng, 80, CENTRES[0]);
    let tree = BspTree::new(&mesh).unwrap();
    let mut pairs = 0;
    for _ in 0..30 {
        let eye = Point3::from(vector(&mut rng, 7.0));
        let (mut near_first, mut far_first) = (Vec::new(), Vec::new());
        tree.for_each_front_to_back(eye, |fragment| near_first.push(fragment));
        tree.for_each_back_to_front(eye, |fragment| far_first.push(fragment));
        assert_eq!([near_first.len(), far_first.len()], [tree.fragment_count(); 2]);
        far_first.reverse();
        for order in [near_first, far_first] {
            let fans =
                order.iter().flat_map(|part| part.corners.windows(2).map(|two| [part.corners[0], two[0], two[1]]));
            let fans: Vec<_> = fans.collect();
            for _ in 0..30 {
                let ray = Ray::new(eye, Point3::from(vector(&mut rng, 3.0)) - eye);
                let depths: Vec<_> = fans.iter().filter_map(|triangle| ray_triangle(&ray, triangle)).collect();
                assert!(depths.is_sorted_by(|near, far| *near <= far + 1e-4), "{depths:?}");
                assert_eq!(depths.len(), mesh.iter().filter_map(|triangle| ray_triangle(&ray, triangle)).count());
                pairs += depths.len().saturating_sub(1);
            }
        }
    }
    assert!(pairs > 500);
}

#[test]
fn a_moving_thing_is_painted_before_what_hides_it_and_after_what_it_hides() {
    let mut rng = Rng::new(8);
    let tree = BspTree::new(soup(&mut rng, 60, CENTRES[0])).unwrap();
    let mut crossings = 0;
    for _ in 0..20 {
        let eye = Point3::from(vector(&mut rng, 7.0));
        let mut things: Vec<_> = (0..40).map(|_| Point3::from(vector(&mut rng, 3.0))).collect();
        let (mut fragments, mut painted) = (Vec::new(), Vec::new());
        tree.for_each_back_to_front_with(eye, &mut things, Point3::clone, |layer| match layer {
            crate::BspLayer::Fragment(fragment) => fragments.push(fragment.corners),
            crate::BspLayer::Things(cell) => painted.extend(cell.iter().map(|&thing| (thing, fragments.len()))),
        });
        assert_eq!((painted.len(), fragments.len()), (40, tree.fragment_count()));
        for (thing, turn) in painted {
            let ray = Ray::new(eye, thing - eye);
            for (index, corners) in fragments.iter().enumerate() {
                let depth = corners.windows(2).find_map(|two| ray_triangle(&ray, &[corners[0], two[0], two[1]]));
                if let Some(depth) = depth {
                    assert_eq!(index >= turn, depth < 1.0);
                    crossings += 1;
                }
            }
        }
    }
    assert!(crossings > 300, "{crossings}");
}

#[test]
fn the_outer_shape_holds_everything_and_shrinks_with_depth() {
    let mut rng = Rng::new(7);
    for centre in CENTRES.repeat(4) {
        let blocks = blocks(&mut rng, 6, centre);
        let tree = BspTree::new(blocks.iter().flat_map(cuboid)).unwrap();
        let sheets = BspTree::new(soup(&mut rng, 30, centre)).unwrap();
        let depths = [0, 1, 3, 6, 10, usize::MAX];
        for _ in 0..500 {
            let point = centre + vector(&mut rng, 6.0);
            let held = depths.map(|depth| tree.outer_shape(depth).contains(point));
            let within = |gap| blocks.iter().any(|block| block.grown(gap).contains(point));
            assert!(held.is_sorted_by(|coarse, fine| coarse >= fine) && (within(0.0)..=within(0.1)).contains(&held[5]));
            let (ray, radius) = (Ray::new(point, vector(&mut rng, 1.0)), rng.range(-1.0..1.0).max(0.0));
            for tree in [&tree, &sheets] {
                let entries = depths.map(|depth| tree.outer_shape(depth).sweep_sphere(&ray, radius, 20.0));
                let exact = tree.sweep_sphere(&ray, radius, 20.0).map(|hit| hit.t);
                assert!(entries.into_iter().chain([exact]).map(|t| t.unwrap_or(f32::MAX)).is_sorted(), "{entries:?}");
            }
        }
    }
}

#[test]
fn senseless_queries_find_nothing() {
    let tree = BspTree::new(sides(&UNIT)).unwrap();
    for ray in senseless_rays() {
        assert_eq!((tree.cast_ray(&ray, 9.0), tree.outer_shape(2).cast_ray(&ray, 9.0)), (None, None));
    }
    let ray = Ray::new(Point3::new(0.5, 3.0, 0.5), -Vector3::y());
    for (radius, reach) in [(f32::NAN, 9.0), (-1.0, 9.0), (f32::INFINITY, 9.0), (1.0, f32::NAN), (5.0, -1.0)] {
        assert_eq!(tree.sweep_sphere(&ray, radius, reach), None);
    }
    assert!(!tree.contains(Point3::new(f32::NAN, 0.5, 0.5)));
}
