//! How exactly a file's clips are kept.

use throng_animation::{Skeleton, Skin, Tolerance};
use throng_math::{Aabb, Affine, Point3};
use throng_model::Mesh;

/// How many times deeper than the tolerance says the furthest vertex may lie, and so be off. Paying in full for a
/// sword's tip would cost every joint a bit a key.
const DEPTH_SLACK: f32 = 2.0;

/// How far, in the file's units, a node may be off in a file that holds nothing else: a millimetre in glTF's metres.
const BARE_NODE_ERROR: f32 = 0.001;

/// For the clips that move some meshes, whose skin has this palette at rest.
pub(super) fn for_model(skeleton: &Skeleton, skin: &Skin, palette: &[Affine], meshes: &[Mesh]) -> Tolerance {
    let bounds = Aabb::around(meshes.iter().flat_map(|mesh| mesh.posed_positions(palette, None)));
    if bounds.is_empty() {
        let usual = for_lending(skeleton);
        return usual.with_distance(usual.distance.min(BARE_NODE_ERROR));
    }
    let joints = skeleton.rest_matrices();
    let pivots: Vec<Point3<f32>> = skin.entries().map(|(joint, _)| joints[joint].translation().into()).collect();
    let depths = meshes.iter().flat_map(|mesh| depths(mesh, palette, &pivots));
    let deepest = depths.filter(|depth| depth.is_finite()).fold(0.0, f32::max);

    let usual = Tolerance::for_extent(bounds.size().norm());
    usual.with_skin_depth(usual.skin_depth.max(deepest / DEPTH_SLACK))
}

/// For clips that will move another file's meshes, which are taken to be as large as this skeleton.
pub(super) fn for_lending(skeleton: &Skeleton) -> Tolerance {
    let joints = Aabb::around(skeleton.rest_matrices().iter().map(|matrix| matrix.translation().into()));
    Tolerance::for_extent(joints.size().norm())
}

/// How far each vertex can be from the joints that turn it. A part whose pivot was left at the scene's origin may be
/// many times its own size away.
fn depths<'a>(mesh: &'a Mesh, palette: &'a [Affine], pivots: &'a [Point3<f32>]) -> impl Iterator<Item = f32> + 'a {
    mesh.positions.iter().zip(&mesh.influences).enumerate().map(move |(vertex, (&position, influences))| {
        let from_pivot = |entry: usize| (palette[entry].transform_point(position) - pivots[entry]).norm();
        let unmorphed: f32 = influences.iter().map(|(entry, weight)| weight * from_pivot(entry)).sum();
        let heaviest = &palette[usize::from(influences.entries[0])];
        let offsets = mesh.morph_targets.iter().filter_map(|target| target.positions.get(vertex));
        unmorphed + offsets.map(|&offset| heaviest.transform_vector(offset).norm()).sum::<f32>()
    })
}
