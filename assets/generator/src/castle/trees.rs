//! Trees: a scattering in the meadows and the courtyard, whose trunks are solid, and woods beyond the edge.

use std::f32::consts::TAU;
use std::ops::Range;

use throng_math::{Affine, Rng, heading};

use super::houses::PLOTS;
use super::land;
use super::land_map::{distance_to_rectangle, distance_to_road, woodland};
use super::materials::{Brush, TIMBER};
use super::plan::{EDGE, FIELDS, FOUNDATION, MOAT_BANK, PASTURE_RADIUS, PASTURES, Spot, WINDMILL};
use super::site::Site;
use crate::Vector;
use crate::color::Srgb;
use crate::solid::Solid;

const COURTYARD_TREES: [[f32; 2]; 2] = [[-14.5, -1.0], [14.0, -13.0]];
const MEADOW_TREES: usize = 24;
const WOODLAND_TREES: usize = 250;
/// How far from the centre the woods have trees; further off, paint does for them.
const WOODS_END: f32 = 165.0;
/// The room that a tree keeps from other trees, from roads and fields, and from the middle of a building.
const TREE_ROOM: f32 = 5.5;
const ROAD_ROOM: f32 = 3.0;
const BUILDING_ROOM: f32 = 10.0;

/// Profiles of radii and heights. That of a clump of leaves is in units of its radius.
const TRUNK: [[f32; 2]; 2] = [[0.48, -FOUNDATION], [0.26, 4.0]];
const CLUMP: [[f32; 2]; 4] = [[0.65, -0.7], [1.05, -0.05], [0.75, 0.6], [0.0, 0.92]];
const FIR_SKIRT: [[f32; 2]; 2] = [[2.9, -0.6], [0.0, 6.5]];
const FIR_TOP: [[f32; 2]; 2] = [[2.1, 3.4], [0.0, 9.0]];

const LEAVES: [Srgb; 4] = [Srgb(0x5c9040), Srgb(0x4c823c), Srgb(0x92a844), Srgb(0x68983c)];
const NEEDLES: [Srgb; 3] = [Srgb(0x386844), Srgb(0x44784a), Srgb(0x4e8046)];

pub(super) fn build(site: &mut Site) {
    let mut rng = Rng::new(7);
    let in_meadow = |spot: Spot| (MOAT_BANK + ROAD_ROOM..EDGE - ROAD_ROOM).contains(&spot.amax());
    for spot in scatter(&mut rng, MEADOW_TREES, EDGE, in_meadow).into_iter().chain(COURTYARD_TREES.map(Spot::from)) {
        site.within(stand(&mut rng, spot, 0.9..1.3), |site| oak(site, &mut rng));
    }
    let in_wood = |spot: Spot| woodland(spot) > 0.5;
    for spot in scatter(&mut rng, WOODLAND_TREES, WOODS_END, in_wood) {
        site.within(stand(&mut rng, spot, 1.0..1.8), |site| fir(site, &mut rng));
    }
}

/// Random spots within `reach` of the centre that are allowed and have room.
fn scatter(rng: &mut Rng, count: usize, reach: f32, allowed: impl Fn(Spot) -> bool) -> Vec<Spot> {
    const TRIES_PER_TREE: usize = 200;
    let mut spots: Vec<Spot> = Vec::new();
    for _ in 0..count * TRIES_PER_TREE {
        let spot = Spot::new(rng.range(-reach..reach), rng.range(-reach..reach));
        let is_apart = || spots.iter().all(|other| (other - spot).norm() > TREE_ROOM);
        if spots.len() < count && allowed(spot) && is_open_ground(spot) && is_apart() {
            spots.push(spot);
        }
    }
    spots
}

fn is_open_ground(spot: Spot) -> bool {
    let mut buildings = PLOTS.iter().map(|plot| plot.0).chain([WINDMILL]);
    distance_to_road(spot) > ROAD_ROOM
        && FIELDS.iter().all(|&(center, half_size)| distance_to_rectangle(spot, center, half_size) > ROAD_ROOM)
        && PASTURES.iter().all(|&pasture| (Spot::from(pasture) - spot).norm() > PASTURE_RADIUS + ROAD_ROOM)
        && buildings.all(|building| (Spot::from(building) - spot).norm() > BUILDING_ROOM)
}

/// A placement on the ground, turned and scaled at random.
fn stand(rng: &mut Rng, spot: Spot, scales: Range<f32>) -> Affine {
    Affine::standing(land::surface(spot), rng.range(0.0..TAU), rng.range(scales))
}

fn foliage(rng: &mut Rng, colors: &[Srgb]) -> Brush {
    Brush::plain(colors[rng.below(colors.len() as u32) as usize]).scenery()
}

fn oak(site: &mut Site, rng: &mut Rng) {
    const BOUGH_REACH: f32 = 1.7;
    site.add(TIMBER, Solid::lathe(5, &TRUNK));
    let leaves = foliage(rng, &LEAVES);
    site.at([0.0, 5.4, 0.0], 0.0, |site| site.add(leaves, clump(rng, 2.5, 6)));
    for bearing in [0.0, rng.range(2.2..4.0)] {
        let place = heading::direction(bearing) * BOUGH_REACH + Vector::y() * rng.range(3.9..4.6);
        site.at(place, 0.0, |site| site.add(leaves, clump(rng, 1.7, 5)));
    }
}

/// A lumpy ball of leaves.
fn clump(rng: &mut Rng, radius: f32, sides: usize) -> Solid {
    const LUMPINESS: f32 = 0.1;
    let mut ball = Solid::lathe(sides, &CLUMP);
    for point in &mut ball.points {
        *point = (*point + Vector::from_fn(|_, _| rng.range(-LUMPINESS..LUMPINESS))) * radius;
    }
    ball
}

/// Its branches sweep the ground, so it needs no trunk.
fn fir(site: &mut Site, rng: &mut Rng) {
    let needles = foliage(rng, &NEEDLES);
    site.add_rounded(needles, Solid::lathe(5, &FIR_SKIRT));
    site.at([0.0; 3], 36.0, |site| site.add_rounded(needles, Solid::lathe(5, &FIR_TOP)));
}
