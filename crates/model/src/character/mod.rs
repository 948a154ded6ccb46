mod borrow;
mod clips;
mod findings;
mod fit;
mod hide;
mod names;
mod posed;
mod roles;
mod seam;
mod stature;

use throng_animation::humanoid::HumanoidSettings;
use throng_animation::{Clip, Skeleton, Skin};

pub use self::fit::Fit;
pub use self::posed::Posed;
pub use self::roles::Role;
pub use self::stature::Stature;
use crate::{Material, Mesh, ModelError, Texture, check};

/// A figure that can be posed and drawn, in its author's own units. Y is up, and it may face any way.
///
/// [`fit`](Self::fit) gives the scale and the locomotion that make it an agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Its bones, and every other node that can move a part of it.
    pub skeleton: Skeleton,
    /// The one list that the influences of all its meshes index.
    pub skin: Skin,
    /// In the order of the file, then those that were added.
    pub clips: Vec<Clip>,
    /// Skinned and rigid parts alike.
    pub meshes: Vec<Mesh>,
    /// What the meshes index.
    pub materials: Vec<Material>,
    /// What the materials index.
    pub textures: Vec<Texture>,
    /// For each joint, the node of the file that it came from. Empty if it was built in code.
    #[doc(hidden)]
    pub source_nodes: Vec<SourceNode>,
    /// How many skinned vertices had no weight in the file, and were bound to the first joint that they named.
    #[doc(hidden)]
    pub unweighted_vertices: usize,
    /// What overrules the search for its limbs and for the way that it faces.
    pub humanoid_settings: HumanoidSettings,
    /// The index of the clip for each role.
    roles: [Option<usize>; 3],
}

/// The node of a glTF file that a joint came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct SourceNode {
    /// Its index in the file's `nodes`.
    pub index: usize,
    /// Whether one of the file's skins lists it as a joint.
    pub is_bone: bool,
}

impl Character {
    /// Puts a character together, and finds its idle, walk and run among the clips by name. [`check`](Self::check)
    /// says whether the parts agree.
    pub fn new(
        skeleton: Skeleton,
        skin: Skin,
        clips: Vec<Clip>,
        meshes: Vec<Mesh>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
    ) -> Self {
        Self {
            roles: clips::guess_roles(&clips),
            skeleton,
            skin,
            clips,
            meshes,
            materials,
            textures,
            source_nodes: Vec::new(),
            unweighted_vertices: 0,
            humanoid_settings: HumanoidSettings::default(),
        }
    }

    /// How many triangles are drawn.
    pub fn triangle_count(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }

    /// Confirms that every index is in range, every list is as long as it should be, every number is finite, and that
    /// the skin and the clips are for this skeleton. An imported character has passed this already.
    pub fn check(&self) -> Result<(), ModelError> {
        let foreign = || "it was made for another skeleton".to_owned();
        if *self.skin.skeleton() != self.skeleton {
            return Err(ModelError::Invalid { part: "the skin".to_owned(), cause: foreign() });
        }
        if let Some(index) = self.clips.iter().position(|clip| *clip.skeleton() != self.skeleton) {
            return Err(check::invalid("clip", index, self.clips[index].name())(foreign()));
        }
        for (index, mesh) in self.meshes.iter().enumerate() {
            if let Some(joint) = mesh.joint.filter(|&joint| joint >= self.skeleton.len()) {
                let cause = format!("it is on joint {joint}, but there are {}", self.skeleton.len());
                return Err(check::invalid("mesh", index, &mesh.name)(cause));
            }
        }
        check::parts(&self.meshes, &self.materials, &self.textures, Some(self.skin.len()))
    }

    /// For each joint, whether it or one of its ancestors passes a test of its name.
    fn joints_under(&self, is_chosen: impl Fn(&str) -> bool) -> Vec<bool> {
        let mut is_under = Vec::with_capacity(self.skeleton.len());
        for joint in self.skeleton.joints() {
            is_under.push(joint.parent.is_some_and(|parent| is_under[parent]) || is_chosen(&joint.name));
        }
        is_under
    }
}
