//! Levels whose answers are plain to see, and some made at random.

use std::f32::consts::TAU;

use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3, scalar};
use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};

pub(crate) type Point = Point3<f32>;
pub(crate) type Level = Vec<[Point; 3]>;

pub(crate) fn at(x: f32, y: f32, z: f32) -> Point {
    Point::new(x, y, z)
}

/// A person, with small tiles so that every level has many seams.
pub(crate) fn person() -> BakeSettings {
    BakeSettings::default().with_tile_cells(48)
}

pub(crate) fn bake(level: &Level, settings: &BakeSettings) -> NavMesh {
    NavMesh::bake(level, settings, &Jobs::serial()).unwrap()
}

pub(crate) fn path(navmesh: &NavMesh, start: Point, goal: Point) -> Path {
    let mut path = Path::new();
    PathSearch::new().find(navmesh, start, goal, &mut path).unwrap();
    path
}

pub(crate) fn quad([a, b, c, d]: [Point; 4]) -> Level {
    vec![[a, b, c], [a, c, d]]
}

fn rectangle([west, north, east, south]: [f32; 4]) -> [[f32; 2]; 4] {
    [[west, north], [west, south], [east, south], [east, north]]
}

pub(crate) fn floor(extent: [f32; 4], height: f32) -> Level {
    quad(rectangle(extent).map(|[x, z]| at(x, height, z)))
}

/// A box that stands on the ground, with no underside.
pub(crate) fn block(extent: [f32; 4], height: f32) -> Level {
    let corners = rectangle(extent);
    let side = |index: usize| {
        let ([ax, az], [bx, bz]) = (corners[index], corners[(index + 1) % 4]);
        quad([at(ax, 0.0, az), at(bx, 0.0, bz), at(bx, height, bz), at(ax, height, az)])
    };
    (0..4).flat_map(side).chain(floor(extent, height)).collect()
}

/// A level turned about the Y axis, and then moved.
pub(crate) fn placed(level: &Level, angle: f32, offset: Vector3<f32>) -> Level {
    level.iter().map(|triangle| triangle.map(|corner| turned(corner, angle) + offset)).collect()
}

pub(crate) fn turned(point: Point, angle: f32) -> Point {
    let (sin, cos) = scalar::sin_cos(angle);
    at(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
}

/// A square of ground about the origin, in quads of a given width.
pub(crate) fn terrain(half_width: f32, spacing: f32, height: impl Fn(f32, f32) -> f32) -> Level {
    let count = (2.0 * half_width / spacing) as usize;
    let cell = |index: usize| {
        let [x, z] = [index % count, index / count].map(|along| along as f32 * spacing - half_width);
        quad(rectangle([x, z, x + spacing, z + spacing]).map(|[x, z]| at(x, height(x, z), z)))
    };
    (0..count * count).flat_map(cell).collect()
}

pub(crate) fn hills(x: f32, z: f32) -> f32 {
    scalar::sin(0.5 * x) * scalar::cos(0.4 * z)
}

/// A wall along X = 0 with a 1 m doorway at Z = 0 and a 3 m one at Z = 7.
pub(crate) fn two_doors() -> Level {
    let walls = [[-10.0, -0.5], [0.5, 5.5], [8.5, 10.0]].map(|[from, to]| block([-0.5, from, 0.5, to], 4.0));
    [floor([-10.0, -10.0, 10.0, 10.0], 0.0), walls.concat()].concat()
}

/// A floor at 4 m over the ground, and a ramp up to it from the east.
pub(crate) fn storeys() -> Level {
    let ramp = quad([at(5.0, 4.0, -2.0), at(5.0, 4.0, 2.0), at(13.0, 0.0, 2.0), at(13.0, 0.0, -2.0)]);
    [floor([-5.0, -5.0, 16.0, 5.0], 0.0), floor([-5.0, -5.0, 5.0, 5.0], 4.0), ramp].concat()
}

pub(crate) const SPIRAL_STEPS_PER_TURN: usize = 16;
pub(crate) const SPIRAL_RISE: f32 = 0.2;

/// A point of the spiral stair, on the tread whose number is the whole part of `step`.
pub(crate) fn on_spiral(step: f32, radius: f32) -> Point {
    turned(at(radius, SPIRAL_RISE * step.floor(), 0.0), TAU * step / SPIRAL_STEPS_PER_TURN as f32)
}

/// Treads with nothing between them, from 1 m to 4 m out from the Y axis.
pub(crate) fn spiral_stair(turns: usize) -> Level {
    let tread = |step: usize| {
        let corners = [(0.0, 1.0), (0.0, 4.0), (0.9999, 4.0), (0.9999, 1.0)];
        quad(corners.map(|(share, radius)| on_spiral(step as f32 + share, radius)))
    };
    (0..turns * SPIRAL_STEPS_PER_TURN).flat_map(tread).collect()
}

/// A 24 m square with tall boxes at all angles.
pub(crate) fn boxes(seed: u64, count: usize) -> Level {
    let mut rng = Rng::new(seed);
    let mut level = floor([-12.0, -12.0, 12.0, 12.0], 0.0);
    for _ in 0..count {
        let [x, z] = [rng.range(0.05..2.5), rng.range(0.05..0.6)];
        let place = Vector3::new(rng.range(-11.0..11.0), 0.0, rng.range(-11.0..11.0));
        level.extend(placed(&block([-x, -z, x, z], 3.0), rng.range(0.0..TAU), place));
    }
    level
}

/// Rough ground, under a litter of triangles at every height and tilt.
pub(crate) fn rubble(seed: u64) -> Level {
    let mut rng = Rng::new(seed);
    let mut level = terrain(6.0, 1.5, |x, z| 0.4 * hills(3.0 * x + seed as f32, 3.0 * z));
    for _ in 0..60 {
        let centre = at(rng.range(-6.0..6.0), rng.range(0.0..7.0), rng.range(-6.0..6.0));
        let (size, tilt) = (rng.range(0.1..5.0), rng.range(0.0..0.5));
        let mut offset = || Vector3::new(rng.range(-1.0..1.0), tilt * rng.range(-1.0..1.0), rng.range(-1.0..1.0));
        level.push([(); 3].map(|()| centre + offset() * size));
    }
    level
}

/// Navmeshes of every awkward kind: layered, ragged, full of slivers, and far from the origin.
pub(crate) fn awkward_navmeshes() -> Vec<NavMesh> {
    let far = Vector3::new(5000.0, 0.0, -5000.0);
    vec![
        bake(&boxes(1, 25), &person()),
        bake(&placed(&boxes(2, 25), 0.3, far), &person()),
        bake(&storeys(), &person()),
        bake(&spiral_stair(3), &BakeSettings::default()),
        bake(&rubble(3), &person()),
        bake(&rubble(4), &person().with_agent_radius(0.0).with_cell_size(0.15).with_tile_cells(16)),
    ]
}
