//! A character's skeleton, found again from the palette that it is drawn with.

use throng_animation::Skin;
use throng_math::{Affine, Point3};

/// For each of a skin's entries: where its joint is in the mesh, and the entry of the nearest joint above it.
pub(super) struct Bones(Vec<(Point3<f32>, Option<usize>)>);

impl Bones {
    pub(super) fn of(skin: &Skin) -> Self {
        let (joints, mut entry_of) = (skin.skeleton().joints(), vec![None; skin.skeleton().len()]);
        skin.entries().enumerate().for_each(|(entry, (joint, _))| entry_of[joint] = Some(entry));
        let bone = |(joint, inverse_bind): (usize, Affine)| {
            let mut ancestors = std::iter::successors(joints[joint].parent, |&above| joints[above].parent);
            (
                inverse_bind.inverse().unwrap_or_default().translation().into(),
                ancestors.find_map(|above| entry_of[above]),
            )
        };
        Self(skin.entries().map(bone).collect())
    }

    /// The two ends of each bone, in the world.
    pub(super) fn posed(&self, placement: Affine, palette: &[Affine]) -> impl Iterator<Item = [Point3<f32>; 2]> {
        let place = move |entry: usize| (placement * palette[entry]).transform_point(self.0[entry].0);
        self.0.iter().enumerate().filter_map(move |(entry, &(_, parent))| Some([place(parent?), place(entry)]))
    }
}
