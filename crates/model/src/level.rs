use throng_math::{Aabb, Point3};

use crate::{Material, Mesh, ModelError, Texture, check};

/// The scenery that characters walk through: in metres, with Y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its surfaces, in world space.
    pub meshes: Vec<Mesh>,
    /// What the meshes index.
    pub materials: Vec<Material>,
    /// What the materials index.
    pub textures: Vec<Texture>,
}

impl Level {
    /// Puts a level together. [`check`](Self::check) says whether the parts agree.
    pub fn new(meshes: Vec<Mesh>, materials: Vec<Material>, textures: Vec<Texture>) -> Self {
        Self { meshes, materials, textures }
    }

    /// The box around everything that is drawn.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.meshes.iter().flat_map(Mesh::triangle_corners).flatten())
    }

    /// How many triangles are drawn.
    pub fn triangle_count(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }

    /// The triangles that are walked on and collided with, counter-clockwise from the front.
    ///
    /// A double-sided triangle has no back, so it is given with its upper side as the front: a floor stays a floor
    /// whichever way its author wound it.
    pub fn solid_triangles(&self) -> Vec<[Point3<f32>; 3]> {
        let mut triangles = Vec::with_capacity(self.triangle_count());
        for mesh in self.meshes.iter().filter(|mesh| mesh.solid) {
            let double_sided = self.materials.get(mesh.material).is_some_and(|material| material.double_sided);
            triangles.extend(mesh.triangle_corners().map(|[a, b, c]| {
                let faces_down = (b - a).cross(&(c - a)).y < 0.0;
                if double_sided && faces_down { [a, c, b] } else { [a, b, c] }
            }));
        }
        triangles
    }

    /// Confirms that every index is in range, every list is as long as it should be and every number is finite.
    /// An imported level has passed this already.
    pub fn check(&self) -> Result<(), ModelError> {
        check::parts(&self.meshes, &self.materials, &self.textures, None)
    }
}
