//! Tests of the level as agents and cameras meet it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use throng_jobs::Jobs;
use throng_nav::{BakeSettings, NavMesh};

use super::curtain::{STAIR_FOOT, STAIR_WIDTH};
use super::materials::{Material, Role};
use super::plan::{EDGE, FIELDS, GATE_FRONT, MOAT_BANK, PAVING, WALL_INSIDE, WALL_WALK, WATER_LEVEL};
use super::{land, model};
use crate::{Point, Vector, solid};

static SOLID: LazyLock<Vec<[Point; 3]>> =
    LazyLock::new(|| triangles(|role, _| matches!(role, Role::Solid | Role::Barrier)));

fn triangles(keep: impl Fn(Role, Material) -> bool) -> Vec<[Point; 3]> {
    let batches = model().batches.into_iter().filter(|&((role, material), _)| keep(role, material));
    batches.flat_map(|(_, triangles)| triangles).map(|triangle| triangle.map(|vertex| vertex.position)).collect()
}

/// Whether the line through a point along a triangle's normal passes through it, clear of its edges.
fn is_over(point: Point, [a, b, c]: [Point; 3]) -> bool {
    const MARGIN: f32 = 2e-3;
    let normal = solid::area(&[a, b, c]).normalize();
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|(from, to)| (to - from).normalize().cross(&(point - from)).dot(&normal) > MARGIN)
}

/// Whether a point is inside a solid: a ray from it leaves more solids than it enters.
fn is_buried(point: Point, solids: &[[Point; 3]]) -> bool {
    let ray = Vector::new(0.0123, 1.0, 0.0456);
    let crossing = |corners: &[Point; 3]| {
        let [a, b, c] = corners.map(|corner| corner - point);
        let sides = [a.cross(&b), b.cross(&c), c.cross(&a)].map(|plane| plane.dot(&ray));
        let facing = a.dot(&b.cross(&c)).signum();
        if sides.iter().all(|side| side * facing > 0.0) { facing } else { 0.0 }
    };
    solids.iter().map(crossing).sum::<f32>() > 0.0
}

/// Bakes for agents of some width, and returns the area of the largest region and a test of what lies in it.
fn walkable(triangles: &[[Point; 3]], width: f32) -> (f32, impl Fn([f32; 3]) -> bool + use<>) {
    let settings = BakeSettings::default().with_agent_radius(width / 2.0).with_cell_size(0.2);
    let navmesh = NavMesh::bake(triangles, &settings, &Jobs::serial()).unwrap();
    let region = navmesh.largest_region();
    let area = navmesh.region_area(region);
    let holds = move |point: [f32; 3]| {
        navmesh
            .nearest_in_region(point.into(), region)
            .is_some_and(|at| (at.position() - Point::from(point)).norm() < 0.5)
    };
    (area, holds)
}

#[test]
fn twenty_thousand_have_room() {
    let (area, is_reached) = walkable(&SOLID, 0.6);
    assert!(area > 24_000.0, "{area} m²");
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|signs| signs.map(|x| x * (EDGE - 1.0)));
    for spot in corners.into_iter().chain(FIELDS.map(|field| field.0)) {
        assert!(is_reached(land::surface(spot).into()), "{spot:?}");
    }
    assert!(is_reached([0.0, PAVING, 5.0]));
}

#[test]
fn a_column_nearly_three_metres_wide_marches_from_the_road_round_the_wall_walk() {
    let mut castle = SOLID.clone();
    castle.retain(|corners| corners.iter().all(|corner| corner.xz().coords.amax() < MOAT_BANK + 12.0));
    let (_, is_reached) = walkable(&castle, 2.8);
    let (walk, stair) = (WALL_INSIDE + 2.0, WALL_INSIDE - STAIR_WIDTH / 2.0);
    let ground = [[0.0, MOAT_BANK + 5.0], [0.0, GATE_FRONT], [stair, STAIR_FOOT + 1.0], [0.0, -WALL_INSIDE + 3.0]];
    let wall = [[walk, 0.0], [-walk, 0.0], [0.0, WALL_INSIDE + 0.5], [0.0, -walk]];
    for place in [ground.map(|[x, z]| [x, PAVING, z]), wall.map(|[x, z]| [x, WALL_WALK, z])].concat() {
        assert!(is_reached(place), "{place:?}");
    }
}

#[test]
fn the_land_faces_up_and_is_gentle_where_it_is_walked_on() {
    for (role, least_upright) in [(Role::Solid, 0.9), (Role::Scenery, 0.5)] {
        for triangle in triangles(|its_role, material| (its_role, material) == (role, Material::Land)) {
            assert!(solid::area(&triangle).normalize().y > least_upright, "{triangle:?}");
        }
    }
}

#[test]
fn no_two_faces_fight_over_a_visible_plane() {
    let solids = triangles(|role, material| role == Role::Solid && material != Material::Land);
    let mut planes: BTreeMap<[i32; 4], Vec<[Point; 3]>> = BTreeMap::new();
    for triangle in triangles(|role, _| role != Role::Barrier) {
        let normal = solid::area(&triangle).normalize();
        let plane = normal.push(normal.dot(&triangle[0].coords)).map(|part| (part * 100.0).round() as i32);
        planes.entry(plane.into()).or_default().push(triangle);
    }

    let mut fights = Vec::new();
    for coplanar in planes.values() {
        for triangle @ [a, b, c] in coplanar {
            let center = a + ((b - a) + (c - a)) / 3.0;
            let outside = center + solid::area(triangle).normalize() * 0.01;
            let is_covered = || coplanar.iter().filter(|other| is_over(center, **other)).count() > 1;
            let in_moat = land::moat_radius(outside.xz().coords) < MOAT_BANK;
            let floor = if in_moat { WATER_LEVEL } else { land::surface(outside.xz().coords).y };
            if outside.y > floor && is_covered() && !is_buried(outside, &solids) {
                fights.push(center);
            }
        }
    }
    assert!(fights.is_empty(), "{fights:.2?}");
}

#[test]
fn a_software_rasteriser_can_afford_it() {
    let count = triangles(|role, _| role != Role::Barrier).len();
    assert!(count < 35_000, "{count} triangles");
}
