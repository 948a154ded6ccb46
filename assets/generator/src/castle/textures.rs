//! The tiling textures. Each is a function from the unit square to a colour, with v running down.

use image::{Rgb, RgbImage};

use super::materials::Material;
use super::noise::{hash, tiling};
use super::plan::Spot;
use crate::Vector;
use crate::color::{Color, Srgb, to_srgb_bytes};
use crate::curve::{ease, lerp, wave};

/// In pixels.
const SIZE: u32 = 256;

/// The tile of a material that has one.
pub(super) fn paint(material: Material) -> Option<RgbImage> {
    let color_at = match material {
        Material::Stone => stone,
        Material::Cobbles => cobbles,
        Material::Planks => planks,
        Material::RoofTiles => roof_tiles,
        Material::HalfTimber => half_timber,
        Material::Water => water,
        Material::Plain | Material::Flame | Material::Land => return None,
    };
    Some(RgbImage::from_fn(SIZE, SIZE, |x, y| Rgb(to_srgb_bytes(color_at(center(x, y))))))
}

/// The normal map of a material that has one. What is light in a tile stands out, and joints sink in.
pub(super) fn emboss(material: Material) -> Option<RgbImage> {
    // From a point to its height, in pixels.
    let height: fn(Spot) -> f32 = match material {
        Material::Stone => |uv| stone(uv).mean() * 4.0,
        Material::Cobbles => |uv| cobbles(uv).mean() * 7.0,
        Material::RoofTiles => |uv| roof_tiles(uv).mean() * 3.5,
        Material::Water => |uv| ripple(uv) * 2.0,
        _ => return None,
    };
    let normal = |x, y| {
        let [across, down] = [Spot::x(), Spot::y()].map(|axis| {
            let [before, after] =
                [-1.0, 1.0].map(|side| (center(x, y) + axis * side / SIZE as f32).map(|at| at.rem_euclid(1.0)));
            (height(after) - height(before)) / 2.0
        });
        // Green points up the picture.
        Rgb(Vector::new(-across, down, 1.0).normalize().map(|part| (part * 127.5 + 128.0) as u8).into())
    };
    Some(RgbImage::from_fn(SIZE, SIZE, normal))
}

fn center(x: u32, y: u32) -> Spot {
    Spot::new(x as f32 + 0.5, y as f32 + 0.5) / SIZE as f32
}

/// Where a point lies in a pattern of staggered rows.
struct Brick {
    /// In `0..1`, and the same all over one brick.
    luck: f32,
    /// The share of the way down the brick.
    down: f32,
    /// The distance to the nearest joint, in pixels.
    inset: f32,
}

impl Brick {
    fn at(uv: Spot, [columns, rows]: [i32; 2]) -> Self {
        /// How far a row may stray from being half a brick along, in bricks.
        const IRREGULARITY: f32 = 0.3;
        let y = uv.y.rem_euclid(1.0) * rows as f32;
        let row = y as i32;
        let x = uv.x.rem_euclid(1.0) * columns as f32 + row as f32 / 2.0 + IRREGULARITY * hash(row, rows);
        let inset = |along: f32, count: i32| along.fract().min(1.0 - along.fract()) * SIZE as f32 / count as f32;
        Self { luck: hash(x as i32 % columns, row), down: y.fract(), inset: inset(x, columns).min(inset(y, rows)) }
    }
}

fn mix(from: Srgb, to: Srgb, share: f32) -> Color {
    from.linear().lerp(&to.linear(), share)
}

/// A factor that strays from 1 by up to `amount`, in so many blotches across and down.
fn mottle(uv: Spot, blotches: [i32; 2], amount: f32) -> f32 {
    lerp(1.0 - amount, 1.0 + amount, tiling(uv, blotches))
}

/// Pushes a point about by up to a number of pixels, so that ruled lines look worn.
fn worn(uv: Spot, pixels: f32) -> Spot {
    let push = Spot::new(tiling(uv, [19, 23]), tiling(uv, [17, 13])).add_scalar(-0.5);
    uv + push * 2.0 * pixels / SIZE as f32
}

fn stone(uv: Spot) -> Color {
    const SHADES: [Srgb; 2] = [Srgb(0xcdc8be), Srgb(0xefe5d0)];
    const MORTAR: Srgb = Srgb(0xa39b8c);
    let block = Brick::at(worn(uv, 0.8), [4, 8]);
    let face = mix(SHADES[0], SHADES[1], block.luck) * lerp(1.05, 0.94, block.down) * mottle(uv, [40, 56], 0.07);
    MORTAR.linear().lerp(&face, ease(0.4, 2.0, block.inset))
}

fn cobbles(uv: Spot) -> Color {
    const SHADES: [Srgb; 2] = [Srgb(0xaba498), Srgb(0xcbbc9f)];
    const DIRT: Srgb = Srgb(0x8e826c);
    let cobble = Brick::at(worn(uv, 2.2), [8, 12]);
    let face = mix(SHADES[0], SHADES[1], cobble.luck) * mottle(uv, [48, 48], 0.06);
    DIRT.linear().lerp(&face, ease(0.3, 3.2, cobble.inset))
}

fn planks(uv: Spot) -> Color {
    const SHADES: [Srgb; 2] = [Srgb(0x94704a), Srgb(0xb48e60)];
    const GAP: Srgb = Srgb(0x4c3824);
    let plank = Brick::at(uv, [1, 10]);
    let face = mix(SHADES[0], SHADES[1], plank.luck) * mottle(uv, [5, 110], 0.14);
    GAP.linear().lerp(&face, ease(0.2, 1.6, plank.inset))
}

/// Grey, for a brush to make slate or clay of. Each tile is shaded by the one that laps over it.
fn roof_tiles(uv: Spot) -> Color {
    const SHADES: [Srgb; 2] = [Srgb(0xd6d6d6), Srgb(0xfafafa)];
    let tile = Brick::at(uv, [8, 8]);
    let shade = lerp(0.55, 1.0, ease(0.0, 0.45, tile.down)) * lerp(0.6, 1.0, ease(0.0, 1.8, tile.inset));
    mix(SHADES[0], SHADES[1], tile.luck) * shade
}

/// One storey of a timber frame filled with plaster: a leaded window between two braced panels.
fn half_timber(uv: Spot) -> Color {
    const PLASTER: Srgb = Srgb(0xf2ead8);
    const OAK: Srgb = Srgb(0x5e422c);
    const GLASS: [Srgb; 2] = [Srgb(0x2c3848), Srgb(0x77808a)];
    const BEAM_HALF_WIDTH: f32 = 0.028;
    const WINDOW_HALF_WIDTH: f32 = 0.17;
    const LINTEL: f32 = 0.22;
    const SILL: f32 = 0.66;
    const PANES: f32 = 12.0;

    let (out, down) = ((uv.x - 0.5).abs(), uv.y);
    let in_middle_bay = out < WINDOW_HALF_WIDTH;
    let frame = (0.5 - out).min((out - WINDOW_HALF_WIDTH).abs()).min(down.min(1.0 - down) / 2.0);
    let crosspiece = if in_middle_bay {
        (down - LINTEL).abs().min((down - SILL).abs())
    } else {
        (out - lerp(0.5, WINDOW_HALF_WIDTH, down)).abs()
    };
    let filling = if in_middle_bay && (LINTEL..SILL).contains(&down) {
        let lead = wave(PANES * (out + down)).max(wave(PANES * (out - down)));
        mix(GLASS[0], GLASS[1], ease(0.7, 1.0, lead))
    } else {
        PLASTER.linear() * mottle(uv, [9, 9], 0.05)
    };
    let beam = OAK.linear() * mottle(uv, [50, 12], 0.15);
    beam.lerp(&filling, ease(0.0, 1.5 / SIZE as f32, frame.min(crosspiece) - BEAM_HALF_WIDTH))
}

fn water(uv: Spot) -> Color {
    const DEEP: Srgb = Srgb(0x1c4450);
    const GLINT: Srgb = Srgb(0x2a5a64);
    mix(DEEP, GLINT, ease(0.3, 1.0, ripple(uv)))
}

fn ripple(uv: Spot) -> f32 {
    (tiling(worn(uv, 3.0), [7, 22]) + tiling(uv, [13, 37])) / 2.0
}
