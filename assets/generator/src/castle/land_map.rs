//! Paints the one texture that covers all the ground: meadow, roads and fields, and the shadows that fall on them.
//!
//! The walkable square takes most of it; the country beyond is squeezed into its border.

use image::imageops::{self, FilterType};
use image::{Rgb, Rgb32FImage, RgbImage};

use super::land;
use super::light::Light;
use super::noise::blotches;
use super::plan::{EDGE, FIELDS, HORIZON, MARKET_CENTER, MARKET_HALF_SIZE, MOAT_BANK, Spot, WINDMILL};
use crate::color::{Color, Srgb, to_srgb_bytes};
use crate::curve::{ease, lerp, ramp, wave};

/// In pixels. Light varies more slowly than paint, and costs more to work out.
const SIZE: u32 = 1536;
const LIGHT_SIZE: u32 = 768;
/// The share of the map's width that the walkable square takes.
const WALKABLE_SHARE: f32 = 0.76;

const GRASS: [Srgb; 2] = [Srgb(0x5f8a42), Srgb(0x8ca654)];
const UNDERGROWTH: [Srgb; 2] = [Srgb(0x3a6440), Srgb(0x588044)];
const DIRT: [Srgb; 2] = [Srgb(0xa58c66), Srgb(0xc0a880)];
/// The furrows and ridges of each field.
const CROPS: [[Srgb; 2]; FIELDS.len()] =
    [[Srgb(0xb89c4c), Srgb(0xd8be66)], [Srgb(0x86704a), Srgb(0x779a48)], [Srgb(0x7c6244), Srgb(0x9a7e58)]];

/// The road that circles the moat, as a [`land::moat_radius`], and its half width.
const RING_ROAD: (f32, f32) = (MOAT_BANK + 6.5, 2.4);
/// The half width of each other road, and the places that it passes.
const ROADS: [(f32, &[[f32; 2]]); 5] = [
    (3.4, &[[0.0, 42.0], [0.0, 92.0], [10.0, 130.0], [-14.0, 200.0], [20.0, HORIZON]]),
    (2.2, &[[46.0, 0.0], [64.0, -2.0], [90.0, -12.0], [140.0, -8.0], [HORIZON, -70.0]]),
    (2.2, &[[-46.0, 0.0], [-70.0, -1.0], [-100.0, -10.0], [-160.0, 10.0], [-HORIZON, 0.0]]),
    (2.0, &[[0.0, -46.0], [-2.0, -70.0], [-12.0, -100.0], [4.0, -160.0], [-30.0, -HORIZON]]),
    (1.4, &[[-44.0, -34.0], [-58.0, -42.0], WINDMILL]),
];

pub(super) fn paint(light: &Light) -> RgbImage {
    let shade = Rgb32FImage::from_fn(LIGHT_SIZE, LIGHT_SIZE, |x, y| {
        let spot = spot_of_pixel(x, y, LIGHT_SIZE);
        Rgb([light.reaching(land::surface(spot), land::normal(spot)); 3])
    });
    let shade = imageops::resize(&shade, SIZE, SIZE, FilterType::Triangle);
    let palette = Palette::new();
    RgbImage::from_fn(SIZE, SIZE, |x, y| {
        let color = palette.ground(spot_of_pixel(x, y, SIZE));
        Rgb(to_srgb_bytes(color.component_mul(&Color::from(shade[(x, y)].0))))
    })
}

/// Where a spot is on the map.
pub(super) fn uv(spot: Spot) -> Spot {
    let out = spot.amax().max(EDGE);
    let reach = lerp(WALKABLE_SHARE, 1.0, ramp(1.0 / EDGE, 1.0 / HORIZON, 1.0 / out));
    (spot * reach / out).add_scalar(1.0) / 2.0
}

/// The inverse of [`uv`], at the middle of a pixel.
fn spot_of_pixel(x: u32, y: u32, size: u32) -> Spot {
    let centered = (Spot::new(x as f32 + 0.5, y as f32 + 0.5) * 2.0 / size as f32).add_scalar(-1.0);
    let reach = centered.amax().max(WALKABLE_SHARE);
    centered / reach / lerp(1.0 / EDGE, 1.0 / HORIZON, ramp(WALKABLE_SHARE, 1.0, reach))
}

/// How far a spot is outside the nearest road or the trodden rim of the market; negative on one.
pub(super) fn distance_to_road(spot: Spot) -> f32 {
    const MARKET_RIM: f32 = 2.5;
    let ring = (land::moat_radius(spot) - RING_ROAD.0).abs() - RING_ROAD.1;
    let mut nearest = ring.min(distance_to_rectangle(spot, MARKET_CENTER, MARKET_HALF_SIZE) - MARKET_RIM);
    for (half_width, places) in ROADS {
        for leg in places.windows(2) {
            let (from, along) = (spot - Spot::from(leg[0]), Spot::from(leg[1]) - Spot::from(leg[0]));
            let closest = along * ramp(0.0, along.norm_squared(), from.dot(&along));
            nearest = nearest.min((from - closest).norm() - half_width);
        }
    }
    nearest
}

/// How wooded a spot is, in `0..=1`. Woods grow only beyond the edge.
pub(super) fn woodland(spot: Spot) -> f32 {
    const WOOD_SIZE: f32 = 42.0;
    const CLEARING: f32 = 10.0;
    ease(0.56, 0.68, blotches(spot, WOOD_SIZE)) * ease(EDGE, EDGE + CLEARING, spot.amax())
}

pub(super) fn distance_to_rectangle(spot: Spot, center: [f32; 2], half_size: [f32; 2]) -> f32 {
    ((spot - Spot::from(center)).abs() - Spot::from(half_size)).max()
}

/// The colours above in linear light, converted once.
struct Palette {
    grass: [Color; 2],
    undergrowth: [Color; 2],
    dirt: [Color; 2],
    crops: [[Color; 2]; FIELDS.len()],
}

impl Palette {
    fn new() -> Self {
        let linear = |pair: [Srgb; 2]| pair.map(Srgb::linear);
        Self { grass: linear(GRASS), undergrowth: linear(UNDERGROWTH), dirt: linear(DIRT), crops: CROPS.map(linear) }
    }

    fn ground(&self, spot: Spot) -> Color {
        /// The distance between furrows, and the width of the grass inside a field's wall.
        const FURROW: f32 = 1.3;
        const HEADLAND: f32 = 1.2;
        /// How far edges wander, and how far from a road the grass is worn.
        const RAGGEDNESS: f32 = 0.9;
        const VERGE: f32 = 2.5;

        let mix = |[from, to]: [Color; 2], share| from.lerp(&to, share);
        let [tufts, clumps, patches, pastures] = [0.33, 1.4, 7.0, 31.0].map(|size| blotches(spot, size));
        let ragged = RAGGEDNESS * (clumps + patches + tufts / 2.0 - 1.25);

        let mut color = mix(self.grass, 0.5 * pastures + 0.35 * patches + 0.15 * clumps);
        color = color.lerp(&mix(self.undergrowth, patches), woodland(spot));
        for ((center, half_size), crop) in FIELDS.into_iter().zip(self.crops) {
            let sown = ease(0.0, -0.5, distance_to_rectangle(spot, center, half_size) + HEADLAND + ragged / 2.0);
            if sown > 0.0 {
                color = color.lerp(&mix(crop, ease(-1.0, 1.0, wave(spot.y / FURROW) + ragged)), sown);
            }
        }
        let road = distance_to_road(spot) + ragged;
        let bare = 0.8 * ease(0.3, -0.3, road) + 0.2 * ease(VERGE, 0.0, road);
        let dirt = mix(self.dirt, 0.6 * ease(0.0, -2.0, road) + 0.4 * clumps);
        color.lerp(&dirt, bare) * lerp(0.91, 1.09, tufts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paint_lands_where_the_mesh_looks_for_it() {
        for (x, y) in [(0, 0), (50, 50), (5, 60), (30, 85), (99, 12), (70, 95)] {
            let pixel = uv(spot_of_pixel(x, y, 100)) * 100.0;
            assert!((pixel - Spot::new(x as f32 + 0.5, y as f32 + 0.5)).norm() < 1e-3, "({x}, {y}) gives {pixel}");
        }
    }
}
