//! What every pass binds first: its view, the environment, the lamps, and the pictures that earlier passes drew.

use bytemuck::{Pod, Zeroable};
use throng_math::Vector3;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use crate::attachments::Layers;
use crate::lamps::Lamps;
use crate::level::MOST_MIRRORS;
use crate::pipelines::{DEPTH_FORMAT, LIGHT_FORMAT, Layouts};
use crate::views::{MOST_CASCADES, SLOTS, Viewpoint};
use crate::{Environment, Gpu, Projection, RenderError, View, buffer};

/// The room for each view's uniform: a multiple of any alignment that a device may ask for.
const SLOT_BYTES: u64 = (size_of::<FrameUniform>() as u64).next_multiple_of(256);

type Row = [f32; 4];

/// The `Frame` of `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FrameUniform {
    clip_from_eye: [Row; 4],
    scene: [Row; 10],
    shadow_axes: [Row; 3],
    cascades: [Row; MOST_CASCADES],
    lamp_grid: [Row; 2],
    mirror_layers: [f32; MOST_MIRRORS],
}

/// What earlier passes of a frame drew for a later one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Earlier<'a> {
    /// The shadow maps, and the view of each.
    pub(crate) shadows: Option<(&'a Layers, &'a [Viewpoint])>,
    /// The mirror images, and which of the level's mirrors each is for.
    pub(crate) images: Option<(&'a Layers, &'a [usize])>,
}

#[derive(Debug)]
pub(crate) struct Lighting {
    pub(crate) lamps: Lamps,
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    /// These stand in for what a pass has none of, or is itself drawing.
    no_shadows: Layers,
    no_images: Layers,
    shadow_sampler: wgpu::Sampler,
    image_sampler: wgpu::Sampler,
}

impl Lighting {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts) -> Result<Self, RenderError> {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let sampler = |compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            })
        };
        Ok(Self {
            lamps: Lamps::new(gpu)?,
            gpu: gpu.clone(),
            layout: layouts.frame.clone(),
            uniforms: buffer::empty(gpu, "the views", wgpu::BufferUsages::UNIFORM, SLOTS as u64 * SLOT_BYTES)?,
            no_shadows: Layers::new(gpu, [1, 1], DEPTH_FORMAT, 0),
            no_images: Layers::new(gpu, [1, 1], LIGHT_FORMAT, 0),
            shadow_sampler: sampler(Some(wgpu::CompareFunction::GreaterEqual)),
            image_sampler: sampler(None),
        })
    }

    /// The first bind group of a pass. No two views of one submission may have the same slot.
    pub(crate) fn bind(
        &self,
        slot: usize,
        view: &View,
        environment: &Environment,
        earlier: Earlier<'_>,
    ) -> wgpu::BindGroup {
        let (shadows, cascades) = earlier.shadows.unwrap_or((&self.no_shadows, &[]));
        let (images, mirrors) = earlier.images.unwrap_or((&self.no_images, &[]));
        let layer_of = |mirror| mirrors.iter().position(|&other| other == mirror).map_or(-1.0, |layer| layer as f32);
        let grid = &self.lamps.grid;
        let mut uniform = FrameUniform {
            clip_from_eye: view.clip_from_eye().into(),
            scene: scene_rows(view, environment),
            lamp_grid: [row(grid.corner - view.eye, grid.cell_size), row(grid.cells.cast::<f32>(), 0.0)],
            mirror_layers: std::array::from_fn(layer_of),
            ..Zeroable::zeroed()
        };
        uniform.set_cascades(view, cascades);

        let offset = slot as u64 * SLOT_BYTES;
        self.gpu.queue.write_buffer(&self.uniforms, offset, bytemuck::bytes_of(&uniform));
        let resources = [
            Buffer(wgpu::BufferBinding { buffer: &self.uniforms, offset, size: wgpu::BufferSize::new(SLOT_BYTES) }),
            TextureView(&shadows.all),
            Sampler(&self.shadow_sampler),
            self.lamps.lamps.buffer.as_entire_binding(),
            self.lamps.lists.buffer.as_entire_binding(),
            TextureView(&images.all),
            Sampler(&self.image_sampler),
        ];
        self.gpu.bind(&self.layout, resources)
    }
}

impl FrameUniform {
    fn set_cascades(&mut self, view: &View, cascades: &[Viewpoint]) {
        let Some(Viewpoint { view: sun, .. }) = cascades.first() else { return };
        let (right, up) = (sun.right.normalize(), sun.up.normalize());
        let depth = sun.clip_from_eye().prepend_translation(&(view.eye - sun.eye)).row(2).transpose();
        self.shadow_axes = [row(right, cascades.len() as f32), row(up, 1.0 / sun.size()[0] as f32), depth.into()];
        for (slot, cascade) in self.cascades.iter_mut().zip(cascades) {
            let middle = cascade.view.eye - view.eye;
            *slot = [middle.dot(&right), middle.dot(&up), cascade.view.up.norm(), 0.0];
        }
    }
}

fn scene_rows(view: &View, environment: &Environment) -> [Row; 10] {
    let [width, height] = view.size().map(|side| side as f32 / view.pen_scale);
    // A parallel view would see one point of the sky, so it is given the sky of a perspective.
    let (parallel, sky_scale) = match view.projection() {
        Projection::Parallel { depth } => (view.up.norm() / depth, 0.5 / view.up.norm()),
        Projection::Perspective => (0.0, 1.0),
    };
    let (right, up): (Vector3<f32>, Vector3<f32>) = (view.right * sky_scale, view.up * sky_scale);
    let Environment { mist, .. } = environment;
    [
        row(view.eye, environment.clouds),
        row(view.forward - right * view.shift, width),
        row(right, height),
        row(up, parallel),
        row(environment.to_sun.normalize(), environment.grid),
        row(environment.sunlight, environment.exposure),
        row(environment.sky_light, environment.haze),
        row(environment.ground_light, mist.density),
        row(environment.zenith, (view.eye.y - mist.top) / mist.fade),
        row(environment.horizon, mist.fade),
    ]
}

fn row(vector: impl Into<[f32; 3]>, last: f32) -> Row {
    let [x, y, z] = vector.into();
    [x, y, z, last]
}
