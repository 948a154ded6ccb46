//! A kind of character on the device.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use throng_math::{Affine, Point3, Vector3};
use throng_model::{Character, Influences, Mesh};
use wgpu::BufferUsages;

use super::film::Film;
use super::poses::{GpuInstance, Run};
use crate::pass::Pass;
use crate::pipelines::{Deformation, Layouts, Program};
use crate::surface::{GpuMaterial, Look, MaterialLoader, Vertex, shifted};
use crate::{Gpu, RenderError, buffer};

/// The `Binding` of `character.wgsl`: what moves one vertex.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Binding {
    joints: [u16; Influences::MAX],
    weights: [f32; Influences::MAX],
    morphs: [u32; 2],
}

impl Binding {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            4 => Uint16x4, 5 => Uint16x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32x2,
        ],
    };
}

/// The `MorphOffset` of `character.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct MorphOffset {
    position: [f32; 3],
    weight: u32,
    normal: [f32; 3],
    padding: u32,
}

#[derive(Debug)]
pub(crate) struct GpuCharacter {
    pub(crate) joint_count: usize,
    /// A weight for each morph target of each mesh.
    pub(super) rest_weights: Vec<f32>,
    /// The middle of its rest pose.
    pub(super) middle: Point3<f32>,
    pub(crate) film: Option<Film>,
    /// The error of each detail level, in the model's units. The first is the whole model.
    errors: Vec<f32>,
    vertices: wgpu::Buffer,
    bindings: wgpu::Buffer,
    triangles: wgpu::Buffer,
    morph_offsets: wgpu::BindGroup,
    parts: Vec<Part>,
}

/// The triangles of one material.
#[derive(Debug)]
struct Part {
    material: GpuMaterial,
    /// At each detail level.
    triangles: Vec<Range<u32>>,
    /// The most joints that move one of its vertices, rounded up to a power of two.
    influences: u8,
    morphed: bool,
}

/// Which of a character's materials are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coat {
    Solid,
    Blended,
    Both,
}

impl GpuCharacter {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, character: &Character) -> Result<Self, RenderError> {
        // Posing checks the character, too.
        let (at_rest, Character { meshes, .. }) = (character.posed(None)?, character);
        let (vertices, firsts) = Vertex::of_all(meshes, &character.materials);
        let (bindings, morph_offsets) = bind_vertices(meshes);
        let detail_count = 1 + meshes.iter().map(|mesh| mesh.detail_levels.len()).max().unwrap_or(0);
        let mut looks = BTreeMap::<Look, Vec<(&Mesh, u32)>>::new();
        for (mesh, first) in meshes.iter().zip(firsts).filter(|(mesh, _)| !mesh.triangles.is_empty()) {
            looks.entry(Look::of(&character.materials[mesh.material], false)).or_default().push((mesh, first));
        }

        let mut materials = MaterialLoader::new(gpu, layouts, &character.textures);
        let (mut parts, mut all) = (Vec::new(), Vec::new());
        for (look, own) in &looks {
            let first_triangle = all.len();
            let add_detail = |detail| {
                let start = all.len() as u32;
                all.extend(own.iter().flat_map(|&(mesh, first)| shifted(at_detail(mesh, detail).0, first)));
                start..all.len() as u32
            };
            let triangles = (0..detail_count).map(add_detail).collect();
            let corners = || all[first_triangle..].as_flattened().iter().map(|&vertex| &bindings[vertex as usize]);
            let influences = corners().map(|corner| corner.weights.iter().filter(|&&weight| weight > 0.0).count());
            parts.push(Part {
                material: materials.load(look)?,
                triangles,
                influences: influences.max().unwrap_or(1).next_power_of_two() as u8,
                morphed: corners().any(|corner| corner.morphs[0] < corner.morphs[1]),
            });
        }
        wind_as_stored(&mut all, &bindings, at_rest.palette());

        let error = |detail| meshes.iter().map(|mesh| at_detail(mesh, detail).1).fold(0.0, f32::max);
        let morph_offsets = buffer::filled(gpu, "a character's morph targets", BufferUsages::STORAGE, &morph_offsets)?;
        Ok(Self {
            joint_count: character.skin.len(),
            rest_weights: meshes.iter().flat_map(|mesh| &mesh.morph_targets).map(|it| it.rest_weight).collect(),
            middle: at_rest.bounds().center(),
            film: None,
            errors: (0..detail_count).map(error).collect(),
            vertices: buffer::filled(gpu, "a character's vertices", BufferUsages::VERTEX, &vertices)?,
            bindings: buffer::filled(gpu, "a character's skin weights", BufferUsages::VERTEX, &bindings)?,
            triangles: buffer::filled(gpu, "a character's triangles", BufferUsages::INDEX, &all)?,
            morph_offsets: gpu.bind(&layouts.storage, [morph_offsets.as_entire_binding()]),
            parts,
        })
    }

    pub(super) fn detail_count(&self) -> usize {
        self.errors.len()
    }

    /// The coarsest detail level whose error is under so many of the model's units.
    pub(super) fn detail_within(&self, error: f32) -> usize {
        self.errors.iter().rposition(|&own| own < error).unwrap_or(0)
    }

    pub(super) fn is_blended(&self) -> bool {
        self.parts.iter().any(|part| part.material.finish.blended)
    }

    /// Draws some instances of a run whose poses are bound, and returns how many triangles that is.
    pub(super) fn draw(
        &self,
        pass: &mut Pass<'_>,
        run: &Run,
        instances: &[GpuInstance],
        detail: usize,
        coat: Coat,
    ) -> usize {
        let parts = self.parts.iter().filter(|part| {
            let unwanted = if part.material.finish.blended { Coat::Solid } else { Coat::Blended };
            coat != unwanted && !part.triangles[detail].is_empty()
        });
        pass.with_instances(2, instances, |pass, count| {
            pass.commands.set_vertex_buffer(0, self.vertices.slice(..));
            pass.commands.set_vertex_buffer(1, self.bindings.slice(..));
            pass.commands.set_index_buffer(self.triangles.slice(..), wgpu::IndexFormat::Uint32);
            pass.commands.set_bind_group(3, &self.morph_offsets, &[]);
            for &Part { ref material, ref triangles, influences, morphed } in parts.clone() {
                let deformation = Deformation { influences, morphed, skinning: run.skinning, mirrored: run.mirrored };
                let program = Program::Character { finish: material.finish.on(pass.target), deformation };
                pass.commands.set_bind_group(1, &material.bindings, &[]);
                pass.draw_triangles(program, triangles[detail].clone(), count);
            }
        });
        instances.len() * parts.map(|part| part.triangles[detail].len()).sum::<usize>()
    }
}

/// A mesh's triangles at a detail level, and their error. One that has fewer levels stays at its last.
fn at_detail(mesh: &Mesh, detail: usize) -> (&[[u32; 3]], f32) {
    mesh.detail_levels.iter().take(detail).next_back().map_or((&mesh.triangles, 0.0), |it| (&it.triangles, it.error))
}

/// A model's triangles are wound as its rest pose shows them. The shader follows mirrors as they come and go, so it
/// takes them as they are before any.
fn wind_as_stored(triangles: &mut [[u32; 3]], bindings: &[Binding], at_rest: &[Affine]) {
    let mirrors: Vec<bool> = at_rest.iter().map(|joint| joint.linear().determinant() < 0.0).collect();
    for triangle in triangles {
        if mirrors[usize::from(bindings[triangle[0] as usize].joints[0])] {
            triangle.swap(1, 2);
        }
    }
}

/// What moves each vertex of the meshes. A morph target mostly moves a small part of its mesh, so only the offsets
/// that aren't zero are kept.
fn bind_vertices(meshes: &[Mesh]) -> (Vec<Binding>, Vec<MorphOffset>) {
    let (mut bindings, mut offsets, mut first_weight) = (Vec::new(), Vec::new(), 0);
    for mesh in meshes {
        for (vertex, influences) in mesh.influences.iter().enumerate() {
            let start = offsets.len() as u32;
            for (target, weight) in mesh.morph_targets.iter().zip(first_weight..) {
                let offset_in = |list: &[Vector3<f32>]| list.get(vertex).map_or([0.0; 3], |&offset| offset.into());
                let (position, normal) = (offset_in(&target.positions), offset_in(&target.normals));
                if [position, normal] != [[0.0; 3]; 2] {
                    offsets.push(MorphOffset { position, weight, normal, padding: 0 });
                }
            }
            let morphs = [start, offsets.len() as u32];
            bindings.push(Binding { joints: influences.entries, weights: influences.weights, morphs });
        }
        first_weight += mesh.morph_targets.len() as u32;
    }
    (bindings, offsets)
}
