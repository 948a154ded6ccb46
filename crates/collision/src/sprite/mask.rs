//! Which pixels of a picture are solid.

use std::ops::Range;

use super::SpriteError;

const WORD: i64 = u64::BITS as i64;

/// One bit for each pixel of a picture. [`at`](Self::at) puts it in the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMask {
    width: u32,
    height: u32,
    /// Each row starts a word, and its leftmost pixel is the lowest bit. Bits past the width are clear.
    words: Vec<u64>,
}

impl BitMask {
    /// The most pixels along a side.
    pub const MAX_SIDE: u32 = 1 << 15;

    /// A mask that asks about each pixel, by its column and its row from the top.
    pub fn from_fn(width: u32, height: u32, mut is_solid: impl FnMut(u32, u32) -> bool) -> Result<Self, SpriteError> {
        if width.max(height) > Self::MAX_SIDE {
            return Err(SpriteError::TooLarge(width, height));
        }
        let mut words = Vec::with_capacity((width.div_ceil(u64::BITS) * height) as usize);
        for y in 0..height {
            for first in (0..width).step_by(WORD as usize) {
                let columns = first..width.min(first + u64::BITS);
                words.push(columns.fold(0, |word, x| word | u64::from(is_solid(x, y)) << (x - first)));
            }
        }
        Ok(Self { width, height, words })
    }

    /// The pixels of an RGBA picture whose alpha is at least `threshold`.
    pub fn from_alpha(width: u32, height: u32, rgba: &[u8], threshold: u8) -> Result<Self, SpriteError> {
        if u128::from(width) * u128::from(height) * 4 != rgba.len() as u128 {
            return Err(SpriteError::PixelCount { width, height, bytes: rgba.len() });
        }
        Self::from_fn(width, height, |x, y| rgba[(y * width + x) as usize * 4 + 3] >= threshold)
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Whether a pixel is solid. None beyond the edges is.
    pub fn get(&self, x: u32, y: u32) -> bool {
        self.row(y.into()).window(x.into()) & 1 != 0
    }

    /// A row, which is clear if it is beyond the edges.
    pub(super) fn row(&self, y: i64) -> Row<'_> {
        let stride = self.width.div_ceil(u64::BITS) as usize;
        Row(if (0..self.height.into()).contains(&y) { &self.words[y as usize * stride..][..stride] } else { &[] })
    }
}

/// A row of pixels that goes on, clear, to either side.
#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [u64]);

impl Row<'_> {
    /// The 64 pixels from `x` on.
    fn window(self, x: i64) -> u64 {
        let word = |index: i64| usize::try_from(index).ok().and_then(|index| self.0.get(index)).map_or(0, |&word| word);
        let index = x.div_euclid(WORD);
        ((u128::from(word(index + 1)) << WORD | u128::from(word(index))) >> x.rem_euclid(WORD)) as u64
    }

    /// Whether any of its pixels is solid along with the one `shift` further right in another row.
    pub(super) fn meets(self, other: Row<'_>, shift: i64) -> bool {
        self.0.iter().zip(0..).any(|(word, index)| word & other.window(index * WORD + shift) != 0)
    }

    /// The first of some columns whose pixel is `solid`, or clear.
    pub(super) fn find(self, columns: Range<i64>, solid: bool) -> Option<i64> {
        let found = columns.clone().step_by(WORD as usize).find_map(|x| {
            let bits = if solid { self.window(x) } else { !self.window(x) };
            (bits != 0).then(|| x + i64::from(bits.trailing_zeros()))
        });
        found.filter(|x| columns.contains(x))
    }

    /// The unbroken stretches of solid pixels among some columns.
    pub(super) fn runs(self, mut columns: Range<i64>) -> impl Iterator<Item = Range<i64>> {
        std::iter::from_fn(move || {
            let start = self.find(columns.clone(), true)?;
            columns.start = self.find(start..columns.end, false).unwrap_or(columns.end);
            Some(start..columns.start)
        })
    }
}
