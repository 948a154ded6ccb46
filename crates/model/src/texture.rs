use std::fmt;

use throng_math::setters;

/// A picture that colours a surface.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Red, green, blue and alpha bytes, row by row from the top. Colour is sRGB and not multiplied by alpha; a
    /// material's normal, metallic-roughness and occlusion maps read the bytes as linear.
    pub pixels: Vec<u8>,
    /// How it is read between and beyond its pixels.
    pub sampler: Sampler,
}

impl Texture {
    /// A smooth, repeating texture.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self { width, height, pixels, sampler: Sampler::default() }
    }

    setters! {
        with_sampler: sampler: Sampler,
    }

    /// Whether no pixel lets anything through.
    #[doc(hidden)]
    pub fn is_opaque(&self) -> bool {
        self.pixels.chunks_exact(4).all(|pixel| pixel[3] == u8::MAX)
    }

    /// Makes every pixel of one colour clear, for art that has no alpha. Each takes the colour of a neighbour that
    /// stays, so that filtering leaves no fringe of the key.
    #[must_use]
    pub fn with_color_key(mut self, key: [u8; 3]) -> Self {
        let (old, width) = (self.pixels.as_chunks::<4>().0.to_vec(), (self.width as usize).max(1));
        for (index, pixel) in self.pixels.chunks_exact_mut(4).enumerate().filter(|(_, pixel)| pixel[..3] == key) {
            let near = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
            let around =
                near(index / width, usize::MAX).flat_map(|y| near(index % width, width).map(move |x| y * width + x));
            let kept = around.filter_map(|at| old.get(at)).find(|other| other[..3] != key);
            pixel.copy_from_slice(&kept.map_or([0; 4], |&[red, green, blue, _]| [red, green, blue, 0]));
        }
        self
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { width, height, pixels, .. } = self;
        let needed = u128::from(*width) * u128::from(*height) * 4;
        if needed == 0 {
            return Err(format!("it is {width}x{height}, which has no pixels"));
        }
        if needed != pixels.len() as u128 {
            return Err(format!("{width}x{height} RGBA takes {needed} bytes, but there are {}", pixels.len()));
        }
        Ok(())
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Texture")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("sampler", &self.sampler)
            .finish_non_exhaustive()
    }
}

/// How a texture is read between and beyond its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Sampler {
    /// What lies beyond the left and right edges.
    pub wrap_u: Wrap,
    /// What lies beyond the top and bottom edges.
    pub wrap_v: Wrap,
    /// Whether magnified pixels stay sharp squares, as pixel art wants.
    pub pixelated: bool,
}

impl Sampler {
    setters! {
        with_wrap_u: wrap_u: Wrap,
        with_wrap_v: wrap_v: Wrap,
        with_pixelated: pixelated: bool,
    }
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The pixels of the edge.
    Clamp,
}
