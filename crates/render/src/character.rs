//! A kind of character on the device.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use throng_math::{Affine, Vector3};
use throng_model::{Character, Influences, Mesh};
use wgpu::BufferUsages;

use crate::pass::Pass;
use crate::pipelines::{Deformation, Layouts, Program};
use crate::poses::Run;
use crate::surface::{GpuMaterial, MaterialLoader, Merged};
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
    pub(crate) rest_weights: Vec<f32>,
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
    triangles: Range<u32>,
    /// The most joints that move one of its vertices, rounded up to a power of two.
    influences: u8,
    morphed: bool,
}

impl GpuCharacter {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, character: &Character) -> Result<Self, RenderError> {
        // Posing checks the character, too.
        let at_rest = character.posed(None)?;
        let Merged { vertices, triangles } = Merged::new(&character.meshes, &character.materials, |_| false);
        let (bindings, morph_offsets) = bind_vertices(&character.meshes);

        let mut materials = MaterialLoader::new(gpu, layouts, &character.textures);
        let (mut parts, mut all) = (Vec::new(), Vec::new());
        for (look, own) in &triangles {
            let corners = || own.as_flattened().iter().map(|&vertex| &bindings[vertex as usize]);
            let influences = corners().map(|corner| corner.weights.iter().filter(|&&weight| weight > 0.0).count());
            parts.push(Part {
                material: materials.load(look)?,
                triangles: all.len() as u32..(all.len() + own.len()) as u32,
                influences: influences.max().unwrap_or(1).next_power_of_two() as u8,
                morphed: corners().any(|corner| corner.morphs[0] < corner.morphs[1]),
            });
            all.extend_from_slice(own);
        }
        wind_as_stored(&mut all, &bindings, at_rest.palette());

        let morph_targets = character.meshes.iter().flat_map(|mesh| &mesh.morph_targets);
        let morph_offsets = buffer::filled(gpu, "a character's morph targets", BufferUsages::STORAGE, &morph_offsets)?;
        Ok(Self {
            joint_count: character.skin.len(),
            rest_weights: morph_targets.map(|target| target.rest_weight).collect(),
            vertices: buffer::filled(gpu, "a character's vertices", BufferUsages::VERTEX, &vertices)?,
            bindings: buffer::filled(gpu, "a character's skin weights", BufferUsages::VERTEX, &bindings)?,
            triangles: buffer::filled(gpu, "a character's triangles", BufferUsages::INDEX, &all)?,
            morph_offsets: gpu.bind(&layouts.storage, [morph_offsets.as_entire_binding()]),
            parts,
        })
    }

    /// Draws either the blended materials or the rest, for a run whose poses and instances are bound.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, run: &Run, blended: bool) {
        pass.commands.set_vertex_buffer(0, self.vertices.slice(..));
        pass.commands.set_vertex_buffer(1, self.bindings.slice(..));
        pass.commands.set_index_buffer(self.triangles.slice(..), wgpu::IndexFormat::Uint32);
        pass.commands.set_bind_group(3, &self.morph_offsets, &[]);
        for part in self.parts.iter().filter(|part| part.material.finish.blended == blended) {
            let Part { influences, morphed, .. } = *part;
            let deformation = Deformation { influences, morphed, skinning: run.skinning, mirrored: run.mirrored };
            let program = Program::Character { finish: part.material.finish, deformation };
            pass.commands.set_bind_group(1, &part.material.bindings, &[]);
            pass.draw_triangles(program, part.triangles.clone(), run.instances.clone());
        }
    }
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
