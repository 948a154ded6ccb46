use std::ops::Range;

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// A small, seeded random number generator: O'Neill's PCG32 (XSH RR).
///
/// Its sequences are part of the API, because replays depend on them. It is not for secrets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rng {
    state: u64,
    /// Odd; picks the stream.
    increment: u64,
}

impl Rng {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated generators for a seed, so that each agent can have its own.
    pub fn stream(seed: u64, stream: u64) -> Self {
        // PCG's streams resemble each other when their seeds are alike, so both are scrambled first.
        let stream = scramble(stream);
        Self::pcg32(scramble(seed ^ stream), stream)
    }

    fn pcg32(seed: u64, stream: u64) -> Self {
        let increment = stream << 1 | 1;
        let mut rng = Self { state: increment.wrapping_add(seed), increment };
        rng.next_u32();
        rng
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let state = self.state;
        self.state = state.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        (((state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// A number in `0..1`.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number between the ends of a range. Rounding can give the upper end.
    #[inline]
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// A whole number in `0..bound`, without bias (Lemire's method); 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// `true` with a probability in `0..=1`.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// The generator's whole state, for hashing.
    #[doc(hidden)]
    pub fn to_bits(&self) -> [u64; 2] {
        [self.state, self.increment]
    }
}

/// One step of SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_pcg32_sequence() {
        let mut rng = Rng::pcg32(42, 54);
        let expected = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];
        assert_eq!(expected.map(|_| rng.next_u32()), expected);
    }

    #[test]
    fn first_draws_of_neighbouring_streams_are_uniform() {
        let mut counts = [0.0_f32; 10];
        for stream in 0..10_000 {
            counts[Rng::stream(0, stream).below(10) as usize] += 1.0;
        }
        let chi_squared: f32 = counts.iter().map(|count| (count - 1000.0) * (count - 1000.0) / 1000.0).sum();
        assert!(chi_squared < 27.9, "{chi_squared} is past the 99.9th percentile for nine degrees of freedom");
    }

    #[test]
    fn draws_stay_in_range() {
        let mut rng = Rng::new(3);
        assert!((0..1000).all(|_| (0.0..1.0).contains(&rng.unit())));
        assert!((0..1000).all(|_| (-2.0..=5.0).contains(&rng.range(-2.0..5.0))));
        assert_eq!((rng.below(0), rng.below(1)), (0, 0));
        assert!(rng.chance(1.0) && !rng.chance(0.0));
    }
}
