//! The weights of a blend space, by gradient band interpolation (Rune Skovbo Johansen, 2009).
//!
//! It needs no triangulation, is continuous everywhere, and gives a clip all the weight at its own point. Along a line
//! it comes to plain linear interpolation between neighbours.

use throng_math::Vector2;

/// The most clips that one state can blend.
pub(super) const MOST_CLIPS: usize = 32;

/// A weight for each of some distinct places, which sum to 1.
pub(super) fn weights(places: &[Vector2<f32>], point: Vector2<f32>) -> [f32; MOST_CLIPS] {
    let mut weights = [0.0; MOST_CLIPS];
    for (weight, own) in weights.iter_mut().zip(places) {
        let toward = |other: &Vector2<f32>| (point - own).dot(&(other - own)) / (other - own).norm_squared();
        let furthest = places.iter().filter(|other| *other != own).map(toward).fold(0.0, f32::max);
        *weight = (1.0 - furthest).max(0.0);
    }
    // The nearest place has at least a half, unless the point is so far out that the products overflow.
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.map(|weight| weight / total)
}
