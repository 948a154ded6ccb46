use throng_math::Point3;
use throng_nav::{BAKER_REVISION, BakeSettings};
use throng_store::StateHasher;

/// Names a navmesh by all that it is made from.
///
/// The triangles stand for the level's file, the files that it refers to, its scale and its up axis; so a new texture
/// or a renamed file costs no bake.
pub(crate) fn navmesh(triangles: &[[Point3<f32>; 3]], settings: &BakeSettings) -> u128 {
    let mut hasher = StateHasher::new();
    hasher.write(&BAKER_REVISION);
    // The debug form has every field, also those added later, and prints numbers exactly.
    hasher.write_slice(format!("{settings:?}").as_bytes());
    hasher.write_slice(triangles.as_flattened());
    hasher.finish_wide()
}
