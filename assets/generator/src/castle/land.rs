//! The ground, as rings that widen from the moat to the horizon, and the moat itself.

use throng_math::scalar;

use super::land_map;
use super::materials::{BARRIER, DAMP_STONE, Material, Role, WATER};
use super::noise::blotches;
use super::plan::{EDGE, FOOTING, HORIZON, MOAT_BANK, Spot, WALL_OUTSIDE, WATER_LEVEL, WINDMILL};
use super::site::Site;
use crate::color::WHITE;
use crate::curve::{ease, lerp};
use crate::gltf::Vertex;
use crate::solid::{self, Solid};
use crate::{Point, Vector};

const POINTS_PER_SIDE: usize = 24;
const WALKABLE_RINGS: usize = 9;
const SCENERY_RINGS: usize = 9;

pub(super) fn build(site: &mut Site) {
    let (bank, edge) = (moat_outline(MOAT_BANK), square(EDGE));
    let walkable = |ring: usize| {
        let share = ring as f32 / WALKABLE_RINGS as f32;
        bank.iter().zip(&edge).map(|(inner, outer)| inner.lerp(outer, share)).collect()
    };
    let scenery = |ring: usize| square(EDGE * scalar::pow(HORIZON / EDGE, ring as f32 / SCENERY_RINGS as f32));
    ground(site, Role::Solid, (0..=WALKABLE_RINGS).map(walkable).collect());
    ground(site, Role::Scenery, (0..=SCENERY_RINGS).map(scenery).collect());
    moat(site);
}

/// The point of the ground at a spot.
pub(super) fn surface(spot: impl Into<Spot>) -> Point {
    let spot = spot.into();
    Point::new(spot.x, height(spot), spot.y)
}

/// Level round the moat and in the town, rolling toward the edge, and hilly beyond it.
fn height(spot: Spot) -> f32 {
    const SWELL_HEIGHT: f32 = 5.0;
    const SWELL_SIZE: f32 = 34.0;
    const SWELLS_FROM: f32 = 50.0;
    const HILL_HEIGHTS: [f32; 2] = [4.0, 62.0];
    const HILL_SIZE: f32 = 130.0;
    const HILLS_FULL_AT: f32 = 380.0;
    const MOUND_HEIGHT: f32 = 4.5;
    const MOUND_RADII: [f32; 2] = [5.0, 32.0];
    const TOWN_HALF_WIDTHS: [f32; 2] = [52.0, 80.0];

    let out = spot.amax();
    let in_town = ease(TOWN_HALF_WIDTHS[1], TOWN_HALF_WIDTHS[0], spot.x.abs()) * ease(0.0, MOAT_BANK, spot.y);
    let swells = SWELL_HEIGHT * blotches(spot, SWELL_SIZE) * ease(SWELLS_FROM, EDGE, out) * (1.0 - in_town);
    let hills = lerp(HILL_HEIGHTS[0], HILL_HEIGHTS[1], blotches(spot, HILL_SIZE)) * ease(EDGE, HILLS_FULL_AT, out);
    let mound = MOUND_HEIGHT * ease(MOUND_RADII[1], MOUND_RADII[0], (spot - Spot::from(WINDMILL)).norm());
    swells + hills + mound
}

pub(super) fn normal(spot: Spot) -> Vector {
    const STEP: f32 = 1.0;
    let fall = |along: Spot| height(spot - along * STEP) - height(spot + along * STEP);
    Vector::new(fall(Spot::x()), 2.0 * STEP, fall(Spot::y())).normalize()
}

/// A measure of distance from the centre whose contours are squares with round corners, like the moat's bank.
pub(super) fn moat_radius(spot: Spot) -> f32 {
    let eighth_powers = spot.map(|x| x * x).map(|x| x * x).map(|x| x * x);
    eighth_powers.sum().sqrt().sqrt().sqrt()
}

fn ground(site: &mut Site, role: Role, rings: Vec<Vec<Spot>>) {
    let vertex = |spot: Spot| Vertex {
        position: surface(spot),
        normal: normal(spot),
        color: WHITE.linear(),
        uv: Some(land_map::uv(spot).into()),
        influences: None,
    };
    for quad in rings.windows(2).flat_map(|pair| band(&pair[0], &pair[1])) {
        site.batch(role, Material::Land).extend(solid::fan(&quad.map(vertex)));
    }
}

/// A stone bank too steep to walk, and water up to the walls. The water hides its bed, which is not drawn.
fn moat(site: &mut Site) {
    /// How far in the bank's foot is from its top.
    const BATTER: f32 = 0.7;
    let level = |outline: Vec<Spot>, y| outline.iter().map(|spot| Point::new(spot.x, y, spot.y)).collect::<Vec<_>>();
    for quad in band(&level(moat_outline(MOAT_BANK - BATTER), FOOTING), &level(moat_outline(MOAT_BANK), 0.0)) {
        site.add_sheet(DAMP_STONE, &quad);
    }
    for quad in band(&level(square(WALL_OUTSIDE), WATER_LEVEL), &level(moat_outline(MOAT_BANK), WATER_LEVEL)) {
        site.add_sheet(WATER, &quad);
    }
    for quad in band(&level(square(WALL_OUTSIDE), FOOTING), &level(moat_outline(MOAT_BANK - BATTER), FOOTING)) {
        site.add_sheet(BARRIER, &quad);
    }
    site.around(4, |site| site.mirrored(slipway));
}

/// A ramp from the moat's bed to its far bank.
fn slipway(site: &mut Site) {
    const SIDES_X: [f32; 2] = [18.5, 21.5];
    const LENGTH: f32 = 4.5;
    /// Its level top laps over the bank: by how much on each side of the brink, and how far above the grass.
    const LAP: f32 = 0.3;
    const TOP: f32 = 0.04;
    let (near, far) = (MOAT_BANK - LAP, MOAT_BANK + LAP);
    let profile = [[FOOTING, far], [FOOTING, near - LENGTH], [TOP, near], [TOP, far]];
    site.add(DAMP_STONE, Solid::molding(&profile, SIDES_X[0], SIDES_X[1]));
}

/// The quadrilaterals between two rings, facing up.
fn band<T: Copy>(inner: &[T], outer: &[T]) -> impl Iterator<Item = [T; 4]> {
    (0..inner.len()).map(|this| {
        let next = (this + 1) % inner.len();
        [inner[this], outer[this], outer[next], inner[next]]
    })
}

fn square(half_size: f32) -> Vec<Spot> {
    let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(Spot::from);
    let point = |index: usize| {
        let (side, step) = (index / POINTS_PER_SIDE, index % POINTS_PER_SIDE);
        corners[side].lerp(&corners[(side + 1) % 4], step as f32 / POINTS_PER_SIDE as f32) * half_size
    };
    (0..4 * POINTS_PER_SIDE).map(point).collect()
}

fn moat_outline(radius: f32) -> Vec<Spot> {
    square(1.0).into_iter().map(|spot| spot * radius / moat_radius(spot)).collect()
}
