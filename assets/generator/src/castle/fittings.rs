//! Doors, windows, torches, banners and flags. Those for walls are drawn on the plane z = 0, facing +Z.

use super::materials::{Brush, CRIMSON, DARK_PLANKS, DARKNESS, FLAME, GOLD, IRON, TIMBER};
use super::site::Site;
use crate::Point;
use crate::curve::wave;
use crate::solid::Solid;

/// How far each layer stands out from the one behind: enough for a depth buffer to tell them apart from afar.
const RELIEF: f32 = 0.04;

/// A flat, convex shape on a wall, its outline anticlockwise. It encloses nothing, so it is not solid.
fn decal(site: &mut Site, brush: Brush, outline: &[[f32; 2]], layer: u8) {
    let corners: Vec<_> = outline.iter().map(|&[x, y]| Point::new(x, y, f32::from(layer) * RELIEF)).collect();
    site.add_sheet(brush.scenery(), &corners);
}

fn rectangle(half_width: f32, bottom: f32, top: f32) -> [[f32; 2]; 4] {
    [[-half_width, bottom], [half_width, bottom], [half_width, top], [-half_width, top]]
}

/// An opening with a pointed arch, standing on the origin.
fn pointed(width: f32, height: f32) -> [[f32; 2]; 7] {
    let (half, spring, haunch) = (width / 2.0, height - 0.6 * width, height - 0.22 * width);
    [
        [-half, 0.0],
        [half, 0.0],
        [half, spring],
        [0.65 * half, haunch],
        [0.0, height],
        [-0.65 * half, haunch],
        [-half, spring],
    ]
}

pub(super) fn door(site: &mut Site, width: f32, height: f32) {
    const FRAME: f32 = 0.18;
    decal(site, TIMBER, &pointed(width + 2.0 * FRAME, height + FRAME), 1);
    decal(site, DARK_PLANKS, &pointed(width, height), 2);
}

pub(super) fn lancet_window(site: &mut Site) {
    decal(site, DARKNESS, &pointed(0.95, 2.1), 1);
}

pub(super) fn arrow_slit(site: &mut Site) {
    decal(site, DARKNESS, &rectangle(0.14, 0.0, 1.5), 1);
}

/// A cottage window, with its shutters open.
pub(super) fn shuttered_window(site: &mut Site, shutters: Brush) {
    decal(site, shutters, &rectangle(0.72, 0.0, 0.85), 1);
    decal(site, DARKNESS, &rectangle(0.35, 0.05, 0.8), 2);
}

/// A torch that leans out from a bracket at the origin.
pub(super) fn torch(site: &mut Site) {
    const HEAD: [f32; 3] = [0.0, 0.55, 0.35];
    site.add(IRON.scenery(), Solid::beam([0.0, 0.0, -0.05], HEAD, 0.07));
    site.at(HEAD, 0.0, |site| site.add(FLAME, Solid::lathe(5, &[[0.04, -0.04], [0.13, 0.12], [0.0, 0.46]])));
    site.add_lamp([0.0, 0.8, 0.7]);
}

/// The castle's arms, a gold lozenge on crimson, hanging from the origin.
pub(super) fn banner(site: &mut Site, length: f32) {
    let cloth = [[0.2, 0.0], [-0.2, 0.0], [-0.2, -0.84], [0.0, -1.0], [0.2, -0.84]];
    let lozenge = [[0.0, -0.2], [-0.12, -0.42], [0.0, -0.64], [0.12, -0.42]];
    let scaled = |point: [f32; 2]| point.map(|share| share * length);
    decal(site, CRIMSON, &cloth.map(scaled), 1);
    decal(site, GOLD, &lozenge.map(scaled), 2);
}

/// A pennant on a pole that stands on the origin. It flies toward +X, so place it unturned to keep one wind.
pub(super) fn flag(site: &mut Site, pole_height: f32) {
    const SEGMENTS: usize = 4;
    const LENGTH: f32 = 3.0;
    const HOIST: f32 = 1.1;
    const FLUTTER: f32 = 0.3;
    const THICKNESS: f32 = 0.03;

    site.add(TIMBER, Solid::beam([0.0; 3], [0.0, pole_height, 0.0], 0.14));
    let section = |segment: usize| {
        let along = segment as f32 / SEGMENTS as f32;
        let (half_height, z) = (HOIST / 2.0 * (1.0 - 0.85 * along), FLUTTER * wave(along - 0.25));
        let corners = [[half_height, z], [-half_height, z], [0.0, z - THICKNESS]];
        corners.map(|[y, z]| Point::new(LENGTH * along, pole_height - HOIST / 2.0 + y, z)).to_vec()
    };
    site.add(CRIMSON.scenery(), Solid::loft(&(0..=SEGMENTS).map(section).collect::<Vec<_>>()));
}
