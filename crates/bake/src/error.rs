use throng_model::ModelError;
use throng_nav::EditError;
use throng_store::StoreError;
use throng_visibility::VisibilityError;

/// Why a level could not be baked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// Its geometry or the agent is at fault, or the bake was cancelled.
    #[error(transparent)]
    NavMesh(#[from] throng_nav::BakeError),
    /// A door or an area could not be put on the navmesh.
    #[error("the mark {name:?}: {cause}")]
    #[non_exhaustive]
    Mark {
        /// The mark's name.
        name: String,
        /// What is wrong with it.
        cause: EditError,
    },
    /// The links that were found could not be put on the navmesh.
    #[error(transparent)]
    Links(EditError),
    /// There are more types of ground than a navmesh can tell apart.
    #[error("its areas have {0} types of ground, but there may be 255 at most")]
    TooManyGrounds(usize),
    /// Its cells and portals could not be found.
    #[error(transparent)]
    Visibility(#[from] VisibilityError),
    /// The bake of its potentially visible set was cancelled.
    #[error("the bake was cancelled")]
    Cancelled,
}

/// Why a [`LevelFile`](crate::LevelFile) could not be read. The caller knows the file's name, and should add it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is damaged, cut short, of a newer version or of another kind.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The parts of its level don't agree.
    #[error(transparent)]
    Level(#[from] ModelError),
    /// The agent that it was baked for is out of range.
    #[error(transparent)]
    Agent(#[from] throng_nav::BakeError),
    /// The pixels of the texture with this index can't be unpacked.
    #[error("texture {0} is malformed; bake the file again")]
    Texture(usize),
    /// Its textures would take too much memory to unpack.
    #[error("its textures have {pixels} pixels, which is past the limit of {limit}; bake it with smaller ones")]
    #[non_exhaustive]
    TooManyPixels {
        /// How many they say that they have.
        pixels: u64,
        /// The most that are allowed.
        limit: u64,
    },
}
