use throng_math::{Aabb, Affine, Point3};

use crate::Skin;

/// A box around the vertices of each entry of a skin, from which the bounds of any pose follow without skinning them.
///
/// A linearly blended vertex is a mean of the places that its entries would each put it, so it is inside any convex
/// shape that holds all of those.
#[derive(Clone, Debug, PartialEq)]
pub struct SkinBounds {
    boxes: Vec<Aabb>,
}

impl SkinBounds {
    /// The bounds of no vertices.
    pub fn new(skin: &Skin) -> Self {
        Self { boxes: vec![Aabb::EMPTY; skin.len()] }
    }

    /// Takes in a vertex as the mesh stores it, with its `(entry, weight)` pairs. Pairs that have no weight, or no
    /// entry in the skin, are ignored.
    pub fn include(&mut self, position: Point3<f32>, influences: impl IntoIterator<Item = (usize, f32)>) {
        for (entry, _) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
            if let Some(bounds) = self.boxes.get_mut(entry) {
                *bounds = bounds.union(&Aabb::new(position, position));
            }
        }
    }

    /// A box in model space around every vertex, when skinned with this palette.
    pub fn posed(&self, palette: &[Affine]) -> Aabb {
        let posed = self.boxes.iter().zip(palette).map(|(bounds, matrix)| bounds.transformed(matrix));
        posed.fold(Aabb::EMPTY, |all, bounds| all.union(&bounds))
    }
}
