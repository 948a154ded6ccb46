//! Random draws that several learners make.

use throng_math::Rng;

/// An index into a list of this length.
pub(crate) fn index(rng: &mut Rng, count: usize) -> usize {
    rng.below(count as u32) as usize
}

/// One of the items, each as likely as the next.
pub(crate) fn one_of<T>(rng: &mut Rng, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = items.clone().count();
    items.nth(index(rng, count))
}

/// A nearly normal number with mean 0 and deviation 1, in `-6..=6`: the Irwin-Hall sum of twelve.
pub(crate) fn normal(rng: &mut Rng) -> f32 {
    (0..12).map(|_| rng.unit()).sum::<f32>() - 6.0
}

/// The Fisher-Yates shuffle.
pub(crate) fn shuffle(rng: &mut Rng, items: &mut [usize]) {
    for last in (1..items.len()).rev() {
        items.swap(last, index(rng, last + 1));
    }
}
