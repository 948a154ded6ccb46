use throng_animation::skinning;
use throng_math::{Aabb, Affine, Matrix3, Point3, Vector3, setters};

use crate::Influences;

/// Triangles of one material.
///
/// `positions` and `normals` have an item for each vertex. The other lists of vertex data are as long, or empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The name of the node or object that it came from; may be empty or shared.
    pub name: String,
    /// In a level, world space in metres. In a character, the space that the skin's matrices take in.
    pub positions: Vec<Point3<f32>>,
    /// Of unit length.
    pub normals: Vec<Vector3<f32>>,
    /// Texture coordinates, with (0, 0) at the top left of the picture.
    pub uvs: Vec<[f32; 2]>,
    /// Linear red, green, blue and alpha, which multiply the material's colour.
    pub colors: Vec<[f32; 4]>,
    /// What moves each vertex. Every mesh of a character has these, rigid parts too; a level's are not used.
    pub influences: Vec<Influences>,
    /// Changes of shape that are mixed in before skinning.
    pub morph_targets: Vec<MorphTarget>,
    /// Vertex indices, counter-clockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Ever coarser stand-ins for `triangles`, to draw from afar; may be empty. Clear them if you change the shape.
    pub detail_levels: Vec<DetailLevel>,
    /// An index into the materials of the character or level.
    pub material: usize,
    /// In a level, whether it is walked on and collided with as well as drawn.
    pub solid: bool,
    /// In a level, whether it may block sight. It does if its material is opaque too.
    pub occludes: bool,
    /// In a character, the joint whose node carries it. Hiding that joint hides the mesh.
    pub joint: Option<usize>,
}

/// Fewer triangles over a mesh's own vertices, so that skin weights, texture coordinates and morph targets still apply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DetailLevel {
    /// Vertex indices, counter-clockwise as seen from the front. Empty if the whole mesh is smaller than `error`.
    pub triangles: Vec<[u32; 3]>,
    /// About how far its surface strays from the full mesh; never less than the level before. In a level, metres.
    /// In a character, model units as posed at rest.
    pub error: f32,
}

/// One change of a mesh's shape, such as a smile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MorphTarget {
    /// What its author called it; may be empty.
    pub name: String,
    /// How much of it shows when no clip says.
    pub rest_weight: f32,
    /// How far each vertex moves at weight 1; empty if none does.
    pub positions: Vec<Vector3<f32>>,
    /// How each normal changes at weight 1; empty if none does.
    pub normals: Vec<Vector3<f32>>,
}

impl MorphTarget {
    /// A target with no name that moves vertices, and doesn't show at rest.
    pub fn new(positions: Vec<Vector3<f32>>) -> Self {
        Self { positions, ..Self::default() }
    }

    setters! {
        with_name: name: String,
        with_rest_weight: rest_weight: f32,
        with_normals: normals: Vec<Vector3<f32>>,
    }
}

impl Mesh {
    /// A solid mesh of material 0, with normals from [`make_normals`](Self::make_normals).
    pub fn new(positions: Vec<Point3<f32>>, triangles: Vec<[u32; 3]>) -> Self {
        let mut mesh = Self { positions, triangles, ..Self::default() };
        mesh.make_normals();
        mesh
    }

    /// The box around its positions, before any morphing or skinning.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.positions.iter().copied())
    }

    /// The corners of each triangle. One that names a vertex which isn't there is left out.
    pub fn triangle_corners(&self) -> impl Iterator<Item = [Point3<f32>; 3]> {
        let position = |vertex: u32| self.positions.get(vertex as usize).copied();
        self.triangles.iter().filter_map(move |&[a, b, c]| Some([position(a)?, position(b)?, position(c)?]))
    }

    /// Where morphing and then skinning put its vertices. Without weights, morph targets have their rest weights.
    ///
    /// # Panics
    /// If an influence lies past the end of `palette`.
    pub fn posed_positions(&self, palette: &[Affine], morph_weights: Option<&[f32]>) -> Vec<Point3<f32>> {
        let at_rest: Vec<f32> = self.morph_targets.iter().map(|target| target.rest_weight).collect();
        let offsets = self.morph_targets.iter().map(|target| &target.positions[..]);
        let mut positions = self.positions.clone();
        skinning::morph(&mut positions, offsets, morph_weights.unwrap_or(&at_rest));
        for (position, influences) in positions.iter_mut().zip(&self.influences) {
            *position = influences.blend(palette).transform_point(*position);
        }
        positions
    }

    /// Makes the shape at the morph targets' rest weights the mesh's only shape.
    #[doc(hidden)]
    pub fn freeze_morph_targets(&mut self) {
        let targets = std::mem::take(&mut self.morph_targets);
        let weights: Vec<f32> = targets.iter().map(|target| target.rest_weight).collect();
        skinning::morph(&mut self.positions, targets.iter().map(|target| &target.positions[..]), &weights);
        skinning::morph(&mut self.normals, targets.iter().map(|target| &target.normals[..]), &weights);
        self.normals.iter_mut().for_each(|normal| *normal = unit_or_up(*normal));
    }

    /// Moves the mesh, frozen at its rest shape. A map that mirrors leaves the same side of each triangle its front.
    pub fn transform(&mut self, map: &Affine) {
        self.freeze_morph_targets();
        let linear = map.linear().cast::<f64>();
        let [x, y, z] = [0, 1, 2].map(|axis| linear.column(axis));
        let handedness = linear.determinant().signum();
        // The cofactors turn normals as the inverse transpose does, and exist for a map that flattens too.
        let cofactors = Matrix3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]) * handedness;
        let cofactors = (cofactors / cofactors.amax()).cast::<f32>();

        self.positions.iter_mut().for_each(|position| *position = map.transform_point(*position));
        self.normals.iter_mut().for_each(|normal| *normal = unit_or_up(cofactors * *normal));
        if handedness < 0.0 {
            let coarse = self.detail_levels.iter_mut().flat_map(|level| &mut level.triangles);
            self.triangles.iter_mut().chain(coarse).for_each(|triangle| triangle.swap(1, 2));
        }
        // Gershgorin's bound on how much the map lengthens any vector, which is exact unless it shears.
        let stretch = (linear.transpose() * linear).abs().column_sum().max().sqrt() as f32;
        self.detail_levels.iter_mut().for_each(|level| level.error *= stretch);
    }
}

impl Default for Mesh {
    fn default() -> Self {
        Self {
            name: String::new(),
            positions: Vec::new(),
            normals: Vec::new(),
            uvs: Vec::new(),
            colors: Vec::new(),
            influences: Vec::new(),
            morph_targets: Vec::new(),
            triangles: Vec::new(),
            detail_levels: Vec::new(),
            material: 0,
            solid: true,
            occludes: true,
            joint: None,
        }
    }
}

/// A normal of unit length, even where there is no direction to keep.
pub(crate) fn unit_or_up(direction: Vector3<f32>) -> Vector3<f32> {
    let length = direction.norm();
    if length.is_normal() { direction / length } else { Vector3::y() }
}
