//! Rays, nearest walls and flow fields, against brute force and single searches.

use throng_math::{Aabb, Rng, Vector3};
use throng_nav::any_angle::AnyAngleSearch;
use throng_nav::surface::{FlowField, WallSearch};
use throng_nav::{Link, LinkKind, Path};

use crate::any_angle::{chequered, cost, somewhere};
use crate::levels::{self, at, bake, person};
use crate::oracle::{self, distance_to_segment, flat, left_of};

#[test]
fn a_ray_meets_the_first_wall_on_its_line() {
    let navmesh = bake(&levels::boxes(4, 20), &person());
    let (walls, mut rng) = (oracle::walls(&navmesh), Rng::new(1));
    for _ in 0..300 {
        let from = somewhere(&navmesh, &mut rng);
        let heading = levels::turned(at(1.0, 0.0, 0.0), rng.range(0.0..7.0)).coords;
        let (start, ahead) = (from.position(), from.position() + 30.0 * heading);
        let crossed = walls.iter().filter(|wall| wall.start.y == 0.0);
        let crossed =
            crossed.filter(|wall| left_of(start, ahead, wall.start) < 0.0 && left_of(start, ahead, wall.end) > 0.0);
        let meetings = crossed.map(|wall| {
            let [near, far] = [start, ahead].map(|point| left_of(wall.start, wall.end, point));
            (30.0 * near / (near - far), wall)
        });
        let (distance, wall) = meetings.filter(|meeting| meeting.0 > 0.0).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();

        let hit = navmesh.cast_ray(from, heading * 3.0 + Vector3::y(), f32::INFINITY).unwrap();
        assert!((f64::from(hit.distance) - distance).abs() < 1e-2, "{hit:?} for {distance}");
        assert!(left_of(wall.start, wall.end, wall.start + hit.normal) > 0.999);
        assert_eq!(navmesh.cast_ray(from, heading, hit.distance * 0.9), None);
    }
}

#[test]
fn a_ray_with_no_level_direction_meets_nothing() {
    let navmesh = chequered(1, 6);
    let from = somewhere(&navmesh, &mut Rng::new(1));
    for (direction, reach) in [(Vector3::y(), 99.0), (Vector3::repeat(f32::NAN), 99.0), (Vector3::x(), f32::NAN)] {
        assert_eq!(navmesh.cast_ray(from, direction, reach), None);
    }
}

#[test]
fn the_nearest_wall_is_the_nearest_of_all_on_that_floor() {
    let roof = levels::floor([-3.0, -3.0, 3.0, 3.0], 4.0);
    let navmesh = bake(&[levels::boxes(5, 10), roof].concat(), &person());
    let (walls, mut rng, mut search) = (oracle::walls(&navmesh), Rng::new(2), WallSearch::new());
    for _ in 0..300 {
        let from = somewhere(&navmesh, &mut rng);
        let on_the_ground = walls.iter().filter(|wall| wall.start.y == 0.0);
        let least =
            on_the_ground.map(|wall| distance_to_segment(wall.start, wall.end, from.position())).fold(99.0, f64::min);
        let hit = search.nearest(&navmesh, from, f32::INFINITY).unwrap();
        assert!((f64::from(hit.distance) - least).abs() < 1e-4);
        oracle::assert_on_mesh(&navmesh, hit.location);
        assert_eq!(search.nearest(&navmesh, from, hit.distance * 0.9), None);
    }
}

#[test]
fn a_flow_field_has_the_cost_of_the_shortest_path_from_everywhere() {
    for mut navmesh in levels::awkward_navmeshes().into_iter().chain([chequered(2, 14)]) {
        let mut rng = Rng::new(3);
        let [from, to] = [(); 2].map(|()| somewhere(&navmesh, &mut rng).position());
        navmesh.add_link(Link::new(from, to, LinkKind::Jump).with_cost(1.0)).unwrap();
        let goal = somewhere(&navmesh, &mut rng);
        let (field, mut search, mut path) =
            (FlowField::new(&navmesh, goal).unwrap(), AnyAngleSearch::new(&navmesh), Path::new());
        for _ in 0..100 {
            let start = somewhere(&navmesh, &mut rng);
            search.find_between(start, goal, &mut path).unwrap();
            let flow = field.at(start).unwrap();
            assert!((f64::from(flow.cost) - cost(&path)).abs() < 3.0 * oracle::ROUNDING, "{flow:?} {path:?}");
        }
    }
}

#[test]
fn following_a_flow_field_leads_to_its_goal_down_a_one_way_link() {
    let mut navmesh = bake(&[levels::two_doors(), levels::floor([12.0, -2.0, 16.0, 2.0], -2.0)].concat(), &person());
    navmesh.add_link(Link::new(at(9.0, 0.0, 0.0), at(13.0, -2.0, 0.0), LinkKind::Drop)).unwrap();
    let [top, goal] = [at(-8.0, 0.0, -8.0), at(15.0, -2.0, 1.0)].map(|point| navmesh.nearest(point).unwrap());
    let field = FlowField::new(&navmesh, goal).unwrap();

    let mut here = top;
    for _ in 0..12 {
        let flow = field.at(here).unwrap();
        let walk = navmesh.walk(here, flow.toward);
        assert!(!walk.is_blocked);
        here = flow.leap.map_or(walk.end, |leap| leap.to);
    }
    assert_eq!(flat(here.position()), flat(goal.position()));
    assert_eq!(FlowField::new(&navmesh, top).unwrap().at(goal), None);

    assert!(!field.is_outdated(&navmesh));
    navmesh.add_obstacle(&Aabb::new(at(4.0, 0.0, 4.0), at(5.0, 1.0, 5.0)).corners()).unwrap();
    assert!(field.is_outdated(&navmesh));
}
