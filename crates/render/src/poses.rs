//! The instances and poses of one frame, on the device.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use throng_animation::skinning::DualTransform;
use throng_math::{Affine, Point3, Vector3};

use crate::buffer::Stream;
use crate::character::GpuCharacter;
use crate::pages::{Pages, Room};
use crate::pass::Pass;
use crate::pipelines::{Layouts, Program};
use crate::{Batch, ContactShadow, Frame, Gpu, Instance, RenderError, Skinning};

/// The shader reads a page as an array of four-float vectors.
const VECTOR_BYTES: u64 = 16;
const WEIGHT_BYTES: u64 = size_of::<f32>() as u64;

/// The `Instance` of `character.wgsl` and `contact_shadow.wgsl`. Places have the eye as their origin.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GpuInstance {
    placement: Affine,
    tint: [f32; 3],
    first_joint: u32,
    first_weight: u32,
    shadow_center: [f32; 3],
    shadow_radius: f32,
}

impl GpuInstance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x3, 13 => Uint32, 14 => Uint32,
            15 => Float32x4,
        ],
    };
}

/// A joint as `character.wgsl` reads it for dual-quaternion skinning.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct DualJoint {
    stretch: Affine,
    real: [f32; 4],
    dual: [f32; 4],
}

impl DualJoint {
    fn new(&joint: &Affine) -> Self {
        let DualTransform { stretch, real, dual, .. } = joint.into();
        Self { stretch: Affine::new(stretch, Vector3::zeros()), real: real.coords.into(), dual: dual.coords.into() }
    }
}

/// The instances of a batch whose poses are on one page: first the joints of all, and then their morph weights.
#[derive(Debug)]
pub(crate) struct Run {
    /// Their place among all the frame's instances.
    pub(crate) instances: Range<u32>,
    pub(crate) skinning: Skinning,
    pub(crate) mirrored: bool,
    batch: usize,
    /// Where in the batch they start.
    first_member: usize,
    room: Room,
    /// The size of one instance's joints.
    joint_bytes: u64,
}

#[derive(Debug)]
pub(crate) struct Poses {
    runs: Vec<Run>,
    pages: Pages,
    /// Those of the runs, and then one for each shadow that has no character.
    instances: Vec<GpuInstance>,
    instance_stream: Stream,
}

impl Poses {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        let instance_stream = Stream::new(gpu, "the characters' placements", wgpu::BufferUsages::VERTEX)?;
        Ok(Self { runs: Vec::new(), pages: Pages::new(gpu), instances: Vec::new(), instance_stream })
    }

    pub(crate) fn instance_count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.instances.end as usize)
    }

    /// Replaces the last frame's poses. `characters` has the character of each batch.
    pub(crate) fn upload(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        frame: &Frame<'_>,
        characters: &[&GpuCharacter],
    ) -> Result<(), RenderError> {
        let (batches, eye) = (frame.batches, frame.view.eye());
        self.runs.clear();
        self.pages.clear();
        self.instances.clear();
        for (index, (batch, character)) in batches.iter().zip(characters).enumerate() {
            self.add_runs(index, batch, character)?;
        }
        self.pages.allocate(gpu, layouts)?;
        for run in &self.runs {
            let (batch, character) = (&batches[run.batch], characters[run.batch]);
            run.write_poses(gpu, self.pages.buffer(run.room.page), batch, character);
            self.instances.extend(run.gpu_instances(batch, character, eye));
        }
        for (index, &ContactShadow { center, radius }) in frame.shadows.iter().enumerate() {
            if !(center.coords.sum() + radius).is_finite() {
                return Err(RenderError::Invalid(format!("shadow {index} has a place or a size that is not finite")));
            }
            let shadow_center = (center - eye).into();
            self.instances.push(GpuInstance { shadow_center, shadow_radius: radius, ..Zeroable::zeroed() });
        }
        self.instance_stream.write(gpu, &self.instances)
    }

    fn add_runs(&mut self, index: usize, batch: &Batch<'_>, character: &GpuCharacter) -> Result<(), RenderError> {
        let invalid = |cause| RenderError::Invalid(format!("batch {index} {cause}"));
        let (mirrored, skinning) = (examine(batch, character).map_err(invalid)?, batch.skinning);
        let joint_size = match skinning {
            Skinning::Linear => size_of::<Affine>(),
            Skinning::DualQuaternion => size_of::<DualJoint>(),
        };
        let joint_bytes = (character.joint_count * joint_size) as u64;
        let weight_bytes = (character.rest_weights.len() as u64 * WEIGHT_BYTES).next_multiple_of(VECTOR_BYTES);

        let mut first_member = 0;
        while first_member < batch.instances.len() {
            let room = self.pages.claim(batch.instances.len() - first_member, joint_bytes + weight_bytes)?;
            let first = self.runs.last().map_or(0, |run| run.instances.end);
            let instances = first..first + room.poses as u32;
            self.runs.push(Run { instances, skinning, mirrored, batch: index, first_member, room, joint_bytes });
            first_member += room.poses;
        }
        Ok(())
    }

    pub(crate) fn draw_shadows(&self, pass: &mut Pass<'_>) {
        if self.instances.iter().any(|instance| instance.shadow_radius > 0.0) {
            pass.commands.set_vertex_buffer(0, self.instance_stream.buffer.slice(..));
            pass.draw_quads(Program::ContactShadow, self.instances.len());
        }
    }

    /// Draws either the blended materials or the rest.
    pub(crate) fn draw_characters(&self, pass: &mut Pass<'_>, characters: &[&GpuCharacter], blended: bool) {
        pass.commands.set_vertex_buffer(2, self.instance_stream.buffer.slice(..));
        for run in &self.runs {
            pass.commands.set_bind_group(2, self.pages.bindings(run.room.page), &[]);
            characters[run.batch].draw(pass, run, blended);
        }
    }
}

impl Run {
    /// The run's share of a list that has `each` items for every instance of the batch.
    fn share<'a, T>(&self, list: &'a [T], each: usize) -> &'a [T] {
        &list[self.first_member * each..][..self.room.poses * each]
    }

    /// Where on the page the joints of one of its instances start, in bytes.
    fn joints_at(&self, member: usize) -> u64 {
        self.room.offset + member as u64 * self.joint_bytes
    }

    fn weights_at(&self) -> u64 {
        self.joints_at(self.room.poses)
    }

    fn write_poses(&self, gpu: &Gpu, page: &wgpu::Buffer, batch: &Batch<'_>, character: &GpuCharacter) {
        let write_joints = |bytes: &[u8]| gpu.queue.write_buffer(page, self.joints_at(0), bytes);
        let joints = self.share(batch.joints, character.joint_count);
        match self.skinning {
            Skinning::Linear => write_joints(bytemuck::cast_slice(joints)),
            Skinning::DualQuaternion => {
                let joints: Vec<_> = joints.iter().map(DualJoint::new).collect();
                write_joints(bytemuck::cast_slice(&joints));
            }
        }
        let weights = match batch.morph_weights {
            [] => &character.rest_weights,
            given => self.share(given, character.rest_weights.len()),
        };
        gpu.queue.write_buffer(page, self.weights_at(), bytemuck::cast_slice(weights));
    }

    fn gpu_instances(
        &self,
        batch: &Batch<'_>,
        character: &GpuCharacter,
        eye: Point3<f32>,
    ) -> impl Iterator<Item = GpuInstance> {
        // Instances with no weights of their own all read the one copy of the rest weights.
        let weight_count = if batch.morph_weights.is_empty() { 0 } else { character.rest_weights.len() };
        self.share(batch.instances, 1).iter().enumerate().map(move |(member, instance)| {
            let Instance { mut placement, tint, shadow_center, shadow_radius } = *instance;
            placement.rows.iter_mut().zip(&eye.coords).for_each(|(row, origin)| row[3] -= origin);
            let first_joint = (self.joints_at(member) / VECTOR_BYTES) as u32;
            let first_weight = (self.weights_at() / WEIGHT_BYTES) as u32 + (member * weight_count) as u32;
            let shadow_center = (shadow_center - eye).into();
            GpuInstance { placement, tint, first_joint, first_weight, shadow_center, shadow_radius }
        })
    }
}

/// Checks a batch's lengths and numbers, and says whether anything in it is mirrored.
fn examine(batch: &Batch<'_>, character: &GpuCharacter) -> Result<bool, String> {
    let Batch { instances, joints, morph_weights, .. } = *batch;
    let (count, joint_count, weight_count) = (instances.len(), character.joint_count, character.rest_weights.len());
    if joints.len() != count * joint_count {
        return Err(format!("has {} joint matrices, but {count} instances of {joint_count} joints", joints.len()));
    }
    if !morph_weights.is_empty() && morph_weights.len() != count * weight_count {
        return Err(format!("has {} morph weights, but {count} instances of {weight_count}", morph_weights.len()));
    }

    let trimmings =
        instances.iter().flat_map(|it| it.tint.iter().chain(&it.shadow_center.coords).chain([&it.shadow_radius]));
    let (mut finite, mut mirrored) = (trimmings.chain(morph_weights).all(|number| number.is_finite()), false);
    for map in joints.iter().chain(instances.iter().map(|instance| &instance.placement)) {
        let [x, y, z] = map.rows.map(|[x, y, z, _]| Vector3::new(x, y, z));
        let determinant = x.dot(&y.cross(&z));
        // A NaN or an infinity anywhere in the matrix ends up in this sum.
        finite &= (determinant + map.translation().sum()).is_finite();
        mirrored |= determinant < 0.0;
    }
    finite.then_some(mirrored).ok_or_else(|| "has a pose, a place or a tint that is not a finite number".to_owned())
}
