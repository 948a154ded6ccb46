//! The poses of one frame, on the device. All its views share them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use throng_animation::skinning::DualTransform;
use throng_math::{Affine, Point3, Vector3};

use super::character::GpuCharacter;
use super::pages::{Pages, Room};
use crate::pass::Pass;
use crate::pipelines::Layouts;
use crate::{Batch, Gpu, Instance, RenderError, Skinning};

/// The shader reads a page as an array of four-float vectors.
const VECTOR_BYTES: u64 = 16;
const WEIGHT_BYTES: u64 = size_of::<f32>() as u64;

/// The `Instance` of `character.wgsl`. Its placement has the eye as its origin.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GpuInstance {
    placement: Affine,
    tint: [f32; 3],
    first_joint: u32,
    first_weight: u32,
}

impl GpuInstance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x3, 13 => Uint32, 14 => Uint32,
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
pub(super) struct Run {
    pub(super) batch: usize,
    /// Their places in the batch.
    pub(super) members: Range<usize>,
    pub(super) skinning: Skinning,
    pub(super) mirrored: bool,
    room: Room,
    /// The size of one instance's joints.
    joint_bytes: u64,
    /// Instances with no weights of their own all read the one copy of the rest weights, and this is 0.
    weight_count: usize,
}

#[derive(Debug)]
pub(crate) struct Poses {
    pub(super) runs: Vec<Run>,
    pages: Pages,
}

impl Poses {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { runs: Vec::new(), pages: Pages::new(gpu) }
    }

    /// Replaces the last frame's poses. `characters` has the character of each batch.
    pub(crate) fn upload(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        batches: &[Batch<'_>],
        characters: &[&GpuCharacter],
    ) -> Result<(), RenderError> {
        self.runs.clear();
        self.pages.clear();
        for (index, (batch, character)) in batches.iter().zip(characters).enumerate() {
            self.add_runs(index, batch, character)?;
        }
        self.pages.allocate(gpu, layouts)?;
        for run in &self.runs {
            run.write_poses(gpu, self.pages.buffer(run.room.page), &batches[run.batch], characters[run.batch]);
        }
        Ok(())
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
        let weight_count = if batch.morph_weights.is_empty() { 0 } else { character.rest_weights.len() };

        let mut first = 0;
        while first < batch.instances.len() {
            let room = self.pages.claim(batch.instances.len() - first, joint_bytes + weight_bytes)?;
            let members = first..first + room.poses;
            first = members.end;
            self.runs.push(Run { batch: index, members, skinning, mirrored, room, joint_bytes, weight_count });
        }
        Ok(())
    }

    pub(super) fn bind(&self, pass: &mut Pass<'_>, run: &Run) {
        pass.commands.set_bind_group(2, self.pages.bindings(run.room.page), &[]);
    }
}

impl Run {
    /// The run's share of a list that has `each` items for every instance of the batch.
    fn share<'a, T>(&self, list: &'a [T], each: usize) -> &'a [T] {
        &list[self.members.start * each..self.members.end * each]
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

    /// An instance in the pose of one of the batch's members, for a view from `eye`.
    pub(super) fn place(&self, member: usize, instance: &Instance, eye: Point3<f32>) -> GpuInstance {
        let (Instance { mut placement, tint, .. }, index) = (*instance, member - self.members.start);
        placement.rows.iter_mut().zip(&eye.coords).for_each(|(row, origin)| row[3] -= origin);
        let first_joint = (self.joints_at(index) / VECTOR_BYTES) as u32;
        let first_weight = (self.weights_at() / WEIGHT_BYTES) as u32 + (index * self.weight_count) as u32;
        GpuInstance { placement, tint, first_joint, first_weight }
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

    let pose_count = character.film.as_ref().map_or(0, |film| film.pose_count);
    if let Some(impostor) = batch.impostors.iter().find(|impostor| impostor.pose >= pose_count) {
        return Err(format!("has an impostor in pose {}, but its character was filmed in {pose_count}", impostor.pose));
    }

    let mut finite = batch.everyone().all(Instance::is_finite) && morph_weights.iter().all(|weight| weight.is_finite());
    let mut mirrored = false;
    for map in joints.iter().chain(instances.iter().map(|instance| &instance.placement)) {
        let [x, y, z] = map.rows.map(|[x, y, z, _]| Vector3::new(x, y, z));
        let determinant = x.dot(&y.cross(&z));
        // A NaN or an infinity anywhere in the matrix ends up in this sum.
        finite &= (determinant + map.translation().sum()).is_finite();
        mirrored |= determinant < 0.0;
    }
    finite.then_some(mirrored).ok_or_else(|| "has a pose, a place or a tint that is not a finite number".to_owned())
}
