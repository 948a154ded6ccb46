//! A few brushes for pixel art.

use throng_math::{Rng, Vector2, scalar};
use throng_model::Texture;

/// sRGB, as `0xRRGGBB`.
pub(super) type Color = u32;

/// Places are in pixels from the top left corner.
pub(super) struct Canvas {
    pub(super) size: [u32; 2],
    pixels: Vec<Option<Color>>,
}

impl Canvas {
    pub(super) fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], pixels: vec![None; (width * height) as usize] }
    }

    pub(super) fn get(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.size[0] && y < self.size[1]).then(|| self.pixels[(y * self.size[0] + x) as usize])?
    }

    /// Gives the middle of each pixel to `color`, and leaves those for which it has none.
    pub(super) fn paint(&mut self, mut color: impl FnMut(f32, f32) -> Option<Color>) {
        for (pixel, index) in self.pixels.iter_mut().zip(0..) {
            *pixel = color((index % self.size[0]) as f32 + 0.5, (index / self.size[0]) as f32 + 0.5).or(*pixel);
        }
    }

    pub(super) fn rectangle(&mut self, [left, top, width, height]: [f32; 4], color: Color) {
        self.paint(|x, y| ((left..left + width).contains(&x) && (top..top + height).contains(&y)).then_some(color));
    }

    /// An ellipse lit from the upper left, with its shades from dark to light.
    pub(super) fn ball(
        &mut self,
        [middle_x, middle_y]: [f32; 2],
        [half_width, half_height]: [f32; 2],
        shades: &[Color],
    ) {
        self.paint(|x, y| {
            let offset = Vector2::new((x - middle_x) / half_width, (y - middle_y) / half_height);
            let light = 1.0 - (offset - Vector2::new(-0.3, -0.45)).norm() / 1.6;
            (offset.norm() <= 1.0).then(|| shade(shades, light))
        });
    }

    /// A wheel of teeth, whose radius falls from `outer` to `inner` along each.
    pub(super) fn cog(&mut self, teeth: f32, [inner, outer]: [f32; 2], color: Color) {
        let middle = Vector2::from(self.size).cast::<f32>() / 2.0;
        self.paint(|x, y| {
            let offset = Vector2::new(x, y) - middle;
            let along = (scalar::atan2(offset.y, offset.x) / std::f32::consts::TAU * teeth).rem_euclid(1.0);
            (offset.norm() <= outer + (inner - outer) * along).then_some(color)
        });
    }

    /// Flecks of colour on what is already painted.
    pub(super) fn speckle(&mut self, rng: &mut Rng, share: f32, color: Color) {
        self.pixels.iter_mut().flatten().filter(|_| rng.chance(share)).for_each(|pixel| *pixel = color);
    }

    /// Adds a line round all that is painted.
    pub(super) fn outlined(mut self, color: Color) -> Self {
        let bare = Self { size: self.size, pixels: self.pixels.clone() };
        self.paint(|x, y| {
            let is_painted = |[right, down]: [f32; 2]| bare.get((x + right) as u32, (y + down) as u32).is_some();
            let neighbours = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];
            (!is_painted([0.0; 2]) && neighbours.into_iter().any(is_painted)).then_some(color)
        });
        self
    }

    /// Copies another canvas, with its top left corner at a place.
    pub(super) fn stamp(&mut self, other: &Self, [left, top]: [u32; 2]) {
        for (row, y) in other.pixels.chunks(other.size[0] as usize).zip(top..) {
            self.pixels[(y * self.size[0] + left) as usize..][..row.len()].copy_from_slice(row);
        }
    }

    pub(super) fn texture(&self) -> Texture {
        let bytes = self.pixels.iter().flat_map(|pixel| pixel.map_or(0, |color| color << 8 | 0xff).to_be_bytes());
        let mut texture = Texture::new(self.size[0], self.size[1], bytes.collect());
        texture.sampler.pixelated = true;
        texture
    }
}

/// The one of some shades that suits an amount of light in `0..=1`.
pub(super) fn shade(shades: &[Color], light: f32) -> Color {
    shades[((light * shades.len() as f32) as usize).min(shades.len() - 1)]
}
