use throng_animation::skinning;
use throng_math::Affine;

/// How far from 1 the weights of a valid vertex may sum.
const SUM_TOLERANCE: f32 = 1e-3;

/// The entries of a character's skin that move one vertex: heaviest first, with weights that sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influences {
    /// Indices into the skin. An unused place holds 0.
    #[doc(hidden)]
    pub entries: [u16; Self::MAX],
    /// The share of each. An unused place holds 0.
    #[doc(hidden)]
    pub weights: [f32; Self::MAX],
}

impl Influences {
    /// The most entries that can move one vertex.
    pub const MAX: usize = 8;

    /// A vertex that follows one entry alone.
    pub const fn rigid(entry: u16) -> Self {
        Self { entries: [entry, 0, 0, 0, 0, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] }
    }

    /// Keeps the heaviest of some `(entry, weight)` pairs and scales them to sum to 1, or gives `None` if no weight is
    /// a positive number.
    pub fn new(pairs: impl IntoIterator<Item = (u16, f32)>) -> Option<Self> {
        let mut kept = Self { entries: [0; Self::MAX], weights: [0.0; Self::MAX] };
        for (entry, weight) in pairs.into_iter().filter(|(_, weight)| weight.is_finite()) {
            if let Some(place) = kept.weights.iter().position(|&held| held < weight) {
                kept.entries[place..].rotate_right(1);
                kept.weights[place..].rotate_right(1);
                (kept.entries[place], kept.weights[place]) = (entry, weight);
            }
        }
        let sum: f64 = kept.weights.iter().copied().map(f64::from).sum();
        kept.weights = kept.weights.map(|weight| (f64::from(weight) / sum) as f32);
        (sum > 0.0).then_some(kept)
    }

    /// The `(entry, weight)` pairs in use.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.entries.map(usize::from).into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0)
    }

    /// The weighted sum of the skinning matrices: what linear-blend skinning does to this vertex.
    ///
    /// # Panics
    /// If an entry lies past the end of `palette`.
    pub fn blend(&self, palette: &[Affine]) -> Affine {
        skinning::linear_blend(palette, self.iter())
    }

    pub(crate) fn check(&self, entry_count: usize) -> Result<(), String> {
        if let Some(entry) = self.entries.iter().find(|&&entry| usize::from(entry) >= entry_count) {
            return Err(format!("uses skin entry {entry}, but there are {entry_count}"));
        }
        let is_in_order = self.weights.is_sorted_by(|a, b| a >= b) && self.weights[Self::MAX - 1] >= 0.0;
        if !(is_in_order && (self.weights.iter().sum::<f32>() - 1.0).abs() <= SUM_TOLERANCE) {
            return Err(format!("has the weights {:?}, which must descend and sum to 1", self.weights));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eight_heaviest_are_kept_in_order_and_sum_to_one() {
        let kept = Influences::new([3, 9, 1, 10, 5, 7, 2, 8, 4, 6].map(|entry| (entry, f32::from(entry)))).unwrap();
        assert_eq!(kept.entries, [10, 9, 8, 7, 6, 5, 4, 3]);
        assert_eq!(kept.weights, kept.entries.map(|entry| f32::from(entry) / 52.0));
        assert_eq!(kept.check(11), Ok(()));
    }

    #[test]
    fn weights_that_are_not_positive_numbers_count_for_nothing() {
        let junk = [(1, 0.0), (2, -1.0), (3, f32::NAN), (4, f32::INFINITY)];
        assert_eq!(Influences::new(junk), None);
        assert_eq!(Influences::new(junk.into_iter().chain([(5, 0.2)])), Some(Influences::rigid(5)));
    }
}
