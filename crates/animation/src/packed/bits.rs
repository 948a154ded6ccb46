//! Eight streams of bits side by side, one in each lane.
//!
//! All lanes hold codes of the same width at the same place, so they are read with plain shifts: no gather, and no
//! shuffle.

use throng_math::simd::*;

/// The next 32 bits of each lane.
pub(super) type Words = [u32; LANES];

/// The widest code that converts to `f32` exactly, with room to spare.
pub(super) const WIDEST_CODE: u32 = 23;

/// For each width. Lanes are filled more cheaply from memory than from a register.
static MASKS_AND_MIDDLES: [(u32, f32); 32] = {
    let (mut table, mut width) = ([(0, 0.0); 32], 0);
    while width < 32 {
        table[width as usize] = ((1 << width) - 1, middle_code(width) as f32);
        width += 1;
    }
    table
};

/// The code that is half way up the range of a width.
pub(super) const fn middle_code(width: u32) -> u32 {
    (1 << width) >> 1
}

/// A run of codes of one width: a code for each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed)]
pub(super) struct Run {
    /// The position of its first bit.
    start: u32,
    width: u8,
}

impl Run {
    /// The [`middle_code`] of its width.
    #[inline(always)]
    pub(super) fn middle(self) -> f32 {
        MASKS_AND_MIDDLES[usize::from(self.width) % 32].1
    }

    /// The codes of a frame and of the next.
    #[inline(always)]
    pub(super) fn read_pair<S: Simd>(self, simd: S, words: &[Words], frame: usize) -> [f32x8<S>; 2] {
        let position = self.start as usize + frame * usize::from(self.width);
        let first = window(simd, words, position);
        let second = if self.width <= 16 {
            first >> u32::from(self.width)
        } else {
            window(simd, words, position + usize::from(self.width))
        };
        let mask = u32x8::splat(simd, MASKS_AND_MIDDLES[usize::from(self.width) % 32].0);
        [(first & mask).cast_signed().to_float(), (second & mask).cast_signed().to_float()]
    }
}

/// The 32 bits from a position on.
#[inline(always)]
fn window<S: Simd>(simd: S, words: &[Words], position: usize) -> u32x8<S> {
    let (pair, shift) = (&words[position / 32..position / 32 + 2], position as u32 % 32);
    let (low, high) = (u32x8::load_array_ref(simd, &pair[0]), u32x8::load_array_ref(simd, &pair[1]));
    // In two steps, since a shift by 32 is not defined.
    (low >> shift) | ((high << 1) << (31 - shift))
}

/// The fewest bits that hold every code up to this one.
pub(super) fn width_for(greatest_code: u32) -> u32 {
    u32::BITS - greatest_code.leading_zeros()
}

#[derive(Default)]
pub(super) struct BitWriter {
    words: Vec<Words>,
    position: usize,
}

impl BitWriter {
    /// Appends the codes that `code(lane, frame)` gives.
    pub(super) fn write(&mut self, width: u32, frames: usize, code: impl Fn(usize, usize) -> u32) -> Run {
        let run = Run { start: self.position as u32, width: width as u8 };
        self.words.resize((self.position + frames * width as usize) / 32 + 2, [0; LANES]);
        for frame in (0..frames).filter(|_| width > 0) {
            for lane in 0..LANES {
                let bits = u64::from(code(lane, frame).min((1 << width) - 1)) << (self.position % 32);
                self.words[self.position / 32][lane] |= bits as u32;
                self.words[self.position / 32 + 1][lane] |= (bits >> 32) as u32;
            }
            self.position += width as usize;
        }
        run
    }

    pub(super) fn finish(self) -> Box<[Words]> {
        self.words.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_of_every_width_come_back_from_every_position() {
        const FRAMES: usize = 35;
        let code = |width: u32, lane: usize, frame: usize| {
            throng_math::Rng::stream(lane as u64, frame as u64).below(1 << width)
        };
        let mut writer = BitWriter::default();
        let widths = (0..=WIDEST_CODE).chain([0]);
        let runs: Vec<Run> = widths.map(|width| writer.write(width, FRAMES, |l, f| code(width, l, f))).collect();
        let words = writer.finish();
        for (run, frame) in runs.iter().flat_map(|run| (0..FRAMES - 1).map(move |frame| (run, frame))) {
            let pair = dispatch!(Level::new(), simd => run.read_pair(simd, &words, frame).map(|codes| *codes));
            let expected =
                [frame, frame + 1].map(|at| std::array::from_fn(|lane| code(run.width.into(), lane, at) as f32));
            assert_eq!(pair, expected, "{run:?} at frame {frame}");
        }
    }
}
