//! Impostors: pictures of a character in a few poses and from many sides, which stand in for it from afar.
//!
//! A film keeps colours, normals and what takes a tint, so an impostor is tinted and lit like the mesh beside it. A row
//! has one pose from every side.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use throng_math::{Aabb, Affine, Matrix3, Point3, Vector3, heading, scalar};
use throng_model::Character;
use wgpu::BindingResource::{Sampler, TextureView};

use super::{Batch, Coat, GpuCharacter, Impostor, Instance, Poses};
use crate::attachments::{self, Attachments};
use crate::lighting::{Earlier, Lighting};
use crate::pass::{Pass, Tools};
use crate::pipelines::{FILM_FORMATS, Target};
use crate::view::level_axes;
use crate::{CharacterId, Environment, Gpu, Projection, RenderError, View};

/// The side of a still, in texels. `STILL` of `impostor.wgsl`.
const STILL: u32 = 32;
/// Its mipmaps end at 4 texels, since smaller ones would mix it with its neighbours.
const MIPMAPS: u32 = 4;
/// How much wider a still is than what it shows.
const MARGIN: f32 = 1.06;

const HEADINGS: usize = 12;
const ELEVATIONS: usize = 4;
const SIDES: usize = HEADINGS * ELEVATIONS;
/// From one elevation to the next, in radians. The lowest is level.
const ELEVATION_STEP: f32 = 0.42;

/// The `Card` of `impostor.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Card {
    middle: [f32; 3],
    right: [f32; 3],
    up: [f32; 3],
    still: [f32; 2],
    tint: [f32; 3],
}

impl Card {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x3,
        ],
    };
}

#[derive(Debug)]
pub(crate) struct Film {
    pub(super) pose_count: usize,
    pub(super) bindings: wgpu::BindGroup,
    subject: Subject,
}

/// A sphere that holds a character in all the poses, in its own units.
#[derive(Clone, Copy, Debug)]
struct Subject {
    middle: Point3<f32>,
    radius: f32,
}

impl Film {
    /// Films a loaded character in each of some palettes.
    pub(crate) fn new(
        gpu: &Gpu,
        (tools, lighting): (&mut Tools, &Lighting),
        (source, character): (&Character, &GpuCharacter),
        palettes: &[Affine],
    ) -> Result<Self, RenderError> {
        let pose_count = count_poses(gpu, palettes, character.joint_count)?;
        let (mut poses, unplaced) = (Poses::new(gpu), vec![Instance::new(Affine::IDENTITY); pose_count]);
        let batch = Batch::new(CharacterId::NONE, &unplaced, palettes);
        poses.upload(gpu, &tools.pipelines.layouts, &[batch], &[character])?;
        let subject = Subject::of(source, palettes);

        // A still is a square metre, with the first at the top left of a picture whose middle is the origin.
        let size = [SIDES, pose_count].map(|stills| stills as u32 * STILL);
        let lens = Projection::Parallel { depth: 1.0 };
        let view = View::level(Point3::origin(), -Vector3::z(), pose_count as f32 * 0.5, lens, size);
        let corner = Point3::new(0.5 - SIDES as f32 * 0.5, pose_count as f32 * 0.5 - 0.5, 0.0);
        let detail = character.detail_within(subject.radius / STILL as f32);

        let textures = FILM_FORMATS.map(|format| {
            let descriptor = attachments::describe(size, format, wgpu::TextureUsages::TEXTURE_BINDING);
            gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count: MIPMAPS, ..descriptor })
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let attachments = Attachments::new(gpu, size, &FILM_FORMATS, Target::Film.samples());
        let commands = attachments.begin(&mut encoder, &textures.each_ref().map(|it| mipmap(it, 0)).each_ref());
        let frame = lighting.bind(0, &view, &Environment::default(), Earlier::default());
        tools.arena.clear();
        let mut pass = Pass::new(commands, Target::Film, &frame, tools);
        for run in &poses.runs {
            let stills = run.members.clone().flat_map(|pose| (0..SIDES).map(move |side| (pose, side)));
            let place = |(pose, side)| {
                let placement = subject.placement(side, corner + Vector3::new(side as f32, -(pose as f32), 0.0));
                run.place(pose, &Instance::new(placement), view.eye)
            };
            poses.bind(&mut pass, run);
            character.draw(&mut pass, run, &stills.map(place).collect::<Vec<_>>(), detail, Coat::Both);
        }
        pass.finish();
        textures.iter().for_each(|texture| fill_mipmaps(gpu, &mut encoder, texture));
        tools.arena.flush();
        gpu.queue.submit([encoder.finish()]);

        let [colors, normals] = textures.map(|texture| texture.create_view(&Default::default()));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [TextureView(&colors), TextureView(&normals), Sampler(&sampler)];
        Ok(Self { pose_count, bindings: gpu.bind(&tools.pipelines.layouts.film, resources), subject })
    }

    /// The quad that shows an impostor to a view.
    pub(super) fn card(&self, Impostor { instance, pose }: &Impostor, view: &View) -> Card {
        let (linear, middle) = (instance.placement.linear(), instance.placement.transform_point(self.subject.middle));
        let to_eye = linear.tr_mul(&view.back_from(middle)).try_normalize(0.0).unwrap_or_else(Vector3::z);
        let [right, up] = level_axes(-to_eye).map(|axis| (linear * axis * self.subject.radius).into());
        let still = [nearest_side(to_eye) as f32, *pose as f32];
        Card { middle: (middle - view.eye).into(), right, up, still, tint: instance.tint }
    }
}

impl Subject {
    fn of(character: &Character, palettes: &[Affine]) -> Self {
        let mut vertices = Vec::new();
        for palette in palettes.chunks(character.skin.len()) {
            for mesh in character.meshes.iter().filter(|mesh| !mesh.triangles.is_empty()) {
                let bound = mesh.positions.iter().zip(&mesh.influences);
                vertices
                    .extend(bound.map(|(&position, influences)| influences.blend(palette).transform_point(position)));
            }
        }
        let middle = Aabb::around(vertices.iter().copied()).center();
        let radius = vertices.iter().map(|vertex| (vertex - middle).norm()).fold(1e-12, f32::max);
        Self { middle, radius: radius * MARGIN }
    }

    /// Turns one side of it toward +Z, and makes it a metre wide around a point.
    fn placement(&self, side: usize, middle: Point3<f32>) -> Affine {
        let back = direction_of(side);
        let [right, up] = level_axes(-back);
        let linear = Matrix3::from_columns(&[right, up, back]).transpose() * (0.5 / self.radius);
        Affine::new(linear, middle - linear * self.middle)
    }
}

/// From the character toward the camera.
fn direction_of(side: usize) -> Vector3<f32> {
    let (rise, run) = scalar::sin_cos((side / HEADINGS) as f32 * ELEVATION_STEP);
    heading::direction((side % HEADINGS) as f32 * TAU / HEADINGS as f32) * run + Vector3::y() * rise
}

fn nearest_side(direction: Vector3<f32>) -> usize {
    let turns = (heading::of(direction) / TAU * HEADINGS as f32).round() as isize;
    let elevation = (scalar::atan2(direction.y, direction.xz().norm()) / ELEVATION_STEP).round() as usize;
    elevation.min(ELEVATIONS - 1) * HEADINGS + turns.rem_euclid(HEADINGS as isize) as usize
}

fn count_poses(gpu: &Gpu, palettes: &[Affine], joint_count: usize) -> Result<usize, RenderError> {
    let most = (gpu.device.limits().max_texture_dimension_2d / STILL) as usize;
    let count = palettes.len().checked_div(joint_count).filter(|count| count * joint_count == palettes.len());
    count.filter(|count| (1..=most).contains(count) && palettes.iter().all(Affine::is_finite)).ok_or_else(|| {
        let given = palettes.len();
        let needed = format!("1 to {most} poses of {joint_count} finite matrices each");
        RenderError::Invalid(format!("impostors need {needed}, but there are {given} matrices"))
    })
}

fn mipmap(texture: &wgpu::Texture, base_mip_level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { base_mip_level, mip_level_count: Some(1), ..Default::default() })
}

fn fill_mipmaps(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) {
    let builder = wgpu::util::TextureBlitterBuilder::new(&gpu.device, texture.format());
    let blitter = builder.sample_type(wgpu::FilterMode::Linear).build();
    (1..MIPMAPS)
        .for_each(|level| blitter.copy(&gpu.device, encoder, &mipmap(texture, level - 1), &mipmap(texture, level)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_is_the_nearest_to_its_own_direction() {
        assert!((0..SIDES).all(|side| nearest_side(direction_of(side)) == side));
    }
}
