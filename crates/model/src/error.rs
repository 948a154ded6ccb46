use throng_animation::AnimationError;
use throng_math::OutOfRange;

/// Why a character or a level can't be used as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// Its parts don't agree with one another.
    #[error("{part}: {cause}")]
    Invalid {
        /// The mesh, material, texture or clip at fault.
        part: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No clip has this name or index.
    #[error("there is no clip {wanted:?}; {}", hint("clips", .near))]
    NoSuchClip {
        /// What was asked for.
        wanted: String,
        /// The names most like it.
        near: Vec<String>,
    },
    /// No node of this name carries a mesh.
    #[error("there is no node {wanted:?} with a mesh on or under it; {}", hint("meshes", .near))]
    NoSuchNode {
        /// What was asked for.
        wanted: String,
        /// The names most like it.
        near: Vec<String>,
    },
    /// Clips from another file move none of the character's joints.
    #[error(
        "no bone in the clips has the name of one in the character, and they are not both bipeds; export both from the same rig"
    )]
    NoCommonBones,
    /// The character can't be scaled to a height.
    #[error("it has no height to scale: there is no mesh in it, or only a flat one")]
    NoHeight,
    /// A height was asked for that is not a positive number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// Its skeleton, skin or clips can't do what was asked.
    #[error(transparent)]
    Animation(#[from] AnimationError),
}

fn hint(kind: &str, near: &[String]) -> String {
    if near.is_empty() { format!("it has no named {kind}") } else { format!("the nearest are {}", near.join(", ")) }
}
