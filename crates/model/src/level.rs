use std::collections::BTreeSet;

use throng_math::{Aabb, Affine, Point3, Vector3};

use crate::mesh::unit_or_up;
use crate::{AlphaMode, Finding, Light, Mark, MarkKind, Material, Mesh, ModelError, Structure, Texture, check};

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
    /// Triangles that are walked on and collided with, but neither drawn nor in the way of sight.
    pub barriers: Vec<[Point3<f32>; 3]>,
    /// Where a player may begin, the author's first choice first.
    pub starts: Vec<Start>,
    /// Its lamps and suns.
    pub lights: Vec<Light>,
    /// Its solids, if it was built of brushes.
    pub structure: Option<Structure>,
}

/// Where a player begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// Where the feet are, which may be a little above the floor.
    pub position: Point3<f32>,
    /// The way that the player faces, of unit length.
    pub forward: Vector3<f32>,
}

impl Level {
    /// Puts a level together. [`check`](Self::check) says whether the parts agree.
    pub fn new(meshes: Vec<Mesh>, materials: Vec<Material>, textures: Vec<Texture>) -> Self {
        Self { meshes, materials, textures, ..Self::default() }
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
        triangles.extend(&self.barriers);
        triangles
    }

    /// Which of its meshes always block sight, from both sides: those that occlude, are opaque and are no door's.
    #[doc(hidden)]
    pub fn occluders(&self) -> Vec<bool> {
        let in_doors: BTreeSet<usize> = self.doors().flat_map(|door| &door.meshes).copied().collect();
        let meshes = self.meshes.iter().enumerate();
        meshes.map(|(index, mesh)| self.blocks_sight(mesh) && !in_doors.contains(&index)).collect()
    }

    /// The triangles of its [`occluders`](Self::occluders).
    pub fn occluding_triangles(&self) -> Vec<[Point3<f32>; 3]> {
        let occluders = self.meshes.iter().zip(self.occluders()).filter(|&(_, occludes)| occludes);
        occluders.flat_map(|(mesh, _)| mesh.triangle_corners()).collect()
    }

    /// The triangles with which one of its doors blocks sight while it is shut.
    pub fn door_triangles(&self, door: &Mark) -> Vec<[Point3<f32>; 3]> {
        let meshes = door.meshes.iter().filter_map(|&mesh| self.meshes.get(mesh));
        meshes.filter(|mesh| self.blocks_sight(mesh)).flat_map(Mesh::triangle_corners).collect()
    }

    fn blocks_sight(&self, mesh: &Mesh) -> bool {
        mesh.occludes && self.materials.get(mesh.material).is_some_and(|it| it.alpha == AlphaMode::Opaque)
    }

    /// Moves, turns or scales all of it.
    pub fn transform(&mut self, map: &Affine) {
        self.meshes.iter_mut().for_each(|mesh| mesh.transform(map));
        self.marks.iter_mut().for_each(|mark| mark.transform(map));
        self.lights.iter_mut().for_each(|light| light.transform(map));
        self.structure.iter_mut().for_each(|structure| structure.transform(map));
        let mirrors = map.linear().determinant() < 0.0;
        for barrier in &mut self.barriers {
            let [a, b, c] = barrier.map(|corner| map.transform_point(corner));
            *barrier = if mirrors { [a, c, b] } else { [a, b, c] };
        }
        for Start { position, forward } in &mut self.starts {
            (*position, *forward) = (map.transform_point(*position), unit_or_up(map.transform_vector(*forward)));
        }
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
        self.check_numbers()?;
        let mut marks = self.marks.iter().enumerate();
        marks.try_for_each(|(index, mark)| {
            mark.check(self.meshes.len()).map_err(check::invalid("mark", index, &mark.name))
        })
    }

    fn check_numbers(&self) -> Result<(), ModelError> {
        let is_finite = |vector: &Vector3<f32>| vector.iter().all(|number| number.is_finite());
        let faults = [
            ("barrier", self.barriers.iter().position(|it| !it.iter().all(|corner| is_finite(&corner.coords)))),
            ("start", self.starts.iter().position(|it| !is_finite(&it.position.coords) || !is_finite(&it.forward))),
            ("light", self.lights.iter().position(|it| !it.is_finite())),
            ("structure", self.structure.iter().position(|it| !it.is_finite())),
        ];
        match faults.into_iter().find_map(|(kind, index)| Some((kind, index?))) {
            Some((kind, index)) => Err(check::invalid(kind, index, "")("a number in it is not finite".to_owned())),
            None => Ok(()),
        }
    }
}
