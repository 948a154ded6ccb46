use std::collections::BTreeSet;

use throng_math::{Aabb, Point3, Vector3};

use crate::{Finding, Mark, MarkKind, Material, Mesh, ModelError, Texture, check};

/// In metres. A level that is wider than this was more likely made in centimetres.
const WIDEST_LIKELY: f32 = 2000.0;

/// A level faces one way when this share of its area does so with nothing facing back, as open ground does.
const FACING_SHARE: f64 = 0.2;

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
    /// Its doors, ladders, areas and named points.
    pub marks: Vec<Mark>,
}

impl Level {
    /// Puts a level together. [`check`](Self::check) says whether the parts agree.
    pub fn new(meshes: Vec<Mesh>, materials: Vec<Material>, textures: Vec<Texture>) -> Self {
        Self { meshes, materials, textures, marks: Vec::new() }
    }

    /// Sets [`marks`](Self::marks).
    #[must_use]
    pub fn with_marks(self, marks: Vec<Mark>) -> Self {
        Self { marks, ..self }
    }

    /// The first named point that has this name.
    pub fn point(&self, name: &str) -> Option<Point3<f32>> {
        self.marks.iter().find(|mark| mark.kind == MarkKind::Point && mark.name == name)?.points.first().copied()
    }

    /// The marks that are doors. A door's number is its place among these.
    pub fn doors(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Door { .. }))
    }

    /// The types of ground that its areas have, each once, in the order of the alphabet.
    pub fn grounds(&self) -> Vec<&str> {
        let areas = self.marks.iter().filter_map(|mark| match &mark.kind {
            MarkKind::Area { ground } => Some(ground.as_str()),
            _ => None,
        });
        areas.collect::<BTreeSet<_>>().into_iter().collect()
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

    /// What suggests that it was read with the wrong scale or up axis, or is wound the wrong way.
    pub fn findings(&self) -> Vec<Finding> {
        let size = self.bounds().size();
        let faces = self.solid_triangles().into_iter().map(|[a, b, c]| (b - a).cross(&(c - a)).cast::<f64>());
        let (sum, area) = faces.fold((Vector3::zeros(), 0.0), |(sum, area), face| (sum + face, area + face.norm()));
        let facing: Vector3<f64> = sum / area;

        let suspicions = [
            (size.max() > WIDEST_LIKELY, Finding::DoubtfulWidth { width: size.max() }),
            (facing.z > FACING_SHARE && facing.imax() == 2 && size.z < size.y, Finding::OnEdge),
            (facing.y < -FACING_SHARE, Finding::UpsideDown),
        ];
        suspicions.into_iter().filter_map(|(holds, finding)| holds.then_some(finding)).collect()
    }

    /// Confirms that every index is in range, every list is as long as it should be and every number is finite.
    /// An imported level has passed this already.
    pub fn check(&self) -> Result<(), ModelError> {
        check::parts(&self.meshes, &self.materials, &self.textures, None)?;
        let mut marks = self.marks.iter().enumerate();
        marks.try_for_each(|(index, mark)| {
            mark.check(self.meshes.len()).map_err(check::invalid("mark", index, &mark.name))
        })
    }
}
