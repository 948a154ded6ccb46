//! The passes of a frame: the sun's shadows, then each eye's mirrors and the eye itself, and last the tone mapping.

use wgpu::BindingResource::TextureView;

use crate::attachments::{self, Attachments, Layers};
use crate::lighting::{Earlier, Lighting};
use crate::pass::{Pass, Tools};
use crate::pipelines::{DEPTH_FORMAT, LIGHT_FORMAT, Program, Target};
use crate::scene::Scene;
use crate::settings::Preset;
use crate::views::{Reflection, Viewpoint};
use crate::{Drawn, Frame, Gpu, StereoLayout, Views};

/// The textures between a frame's passes. Each is made when it is first needed, and kept while it suits.
#[derive(Debug, Default)]
pub(crate) struct Canvases {
    shadow_maps: Option<Layers>,
    pictures: Option<Pictures>,
}

/// Those that are as large as an eye's picture.
#[derive(Debug)]
struct Pictures {
    size: [u32; 2],
    attachments: Attachments,
    /// The light that reaches each eye.
    eyes: Vec<wgpu::TextureView>,
    /// What each mirror shows to the eye that is being drawn.
    images: Option<Layers>,
}

impl Canvases {
    /// The shadow maps, if the views have any, and the pictures.
    fn suited_to(&mut self, gpu: &Gpu, preset: &Preset, views: &Views) -> (Option<&Layers>, &Pictures) {
        if self.shadow_maps.is_none() && !views.cascades.is_empty() {
            let (size, count) = ([preset.shadow_map_side; 2], preset.cascade_ends.len());
            self.shadow_maps = Some(Layers::new(gpu, size, DEPTH_FORMAT, count));
        }
        let size = views.eyes[0].view.size();
        self.pictures.take_if(|pictures| pictures.size != size);
        let pictures = self.pictures.get_or_insert_with(|| {
            let attachments = Attachments::new(gpu, size, &[LIGHT_FORMAT], preset.samples);
            Pictures { size, attachments, eyes: Vec::new(), images: None }
        });
        let descriptor = attachments::describe(size, LIGHT_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING);
        let picture = || gpu.device.create_texture(&descriptor).create_view(&Default::default());
        pictures.eyes.resize_with(views.eyes.len(), picture);
        if pictures.images.as_ref().map_or(0, |images| images.each.len()) < views.reflections.len().min(preset.mirrors)
        {
            pictures.images = Some(Layers::new(gpu, size, LIGHT_FORMAT, views.reflections.len().min(preset.mirrors)));
        }
        (self.shadow_maps.as_ref(), pictures)
    }
}

/// A frame on its way into commands.
pub(crate) struct Passes<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) preset: &'a Preset,
    pub(crate) tools: &'a mut Tools,
    pub(crate) lighting: &'a Lighting,
    pub(crate) scene: Scene<'a>,
    pub(crate) views: &'a Views,
    pub(crate) encoder: wgpu::CommandEncoder,
}

impl Passes<'_> {
    pub(crate) fn submit(mut self, canvases: &mut Canvases, target: &wgpu::Texture) -> Drawn {
        self.tools.arena.clear();
        let (views, (shadow_maps, pictures)) = (self.views, canvases.suited_to(self.gpu, self.preset, self.views));
        let shadows = shadow_maps.map(|maps| (maps, &views.cascades[..]));
        let maps = shadow_maps.into_iter().flat_map(|maps| &maps.each);
        let mut calls: usize = views.cascades.iter().zip(maps).map(|(sun, map)| self.cast(sun, map)).sum();

        let mut first = None;
        for (eye, picture) in views.eyes.iter().zip(&pictures.eyes) {
            let reflections = || views.reflections.iter().filter(|reflection| reflection.eye == eye.slot);
            let images = pictures.images.iter().flat_map(|images| &images.each);
            for (Reflection { viewpoint, window, .. }, image) in reflections().zip(images) {
                let earlier = Earlier { shadows, images: None };
                calls += self.look(viewpoint, earlier, (&pictures.attachments, image), Some(*window)).draw_calls;
            }
            let mirrors: Vec<_> = reflections().map(|reflection| reflection.mirror).collect();
            let earlier = Earlier { shadows, images: pictures.images.as_ref().map(|images| (images, &mirrors[..])) };
            let drawn = self.look(eye, earlier, (&pictures.attachments, picture), None);
            calls += drawn.draw_calls;
            first.get_or_insert(drawn);
        }
        let (mut drawn, (more_calls, more_sprites)) = (first.unwrap_or_default(), self.develop(pictures, target));
        drawn.other_draw_calls = calls + more_calls - drawn.draw_calls;
        drawn.sprites += more_sprites;

        self.tools.arena.flush();
        self.gpu.queue.submit([self.encoder.finish()]);
        drawn
    }

    fn cast(&mut self, sun: &Viewpoint, map: &wgpu::TextureView) -> usize {
        let frame = self.bind(sun, Earlier::default());
        let commands = attachments::begin_depth(&mut self.encoder, map);
        self.scene.draw_casters(Pass::new(commands, Target::Shadow, &frame, self.tools), sun)
    }

    fn look(
        &mut self,
        viewpoint: &Viewpoint,
        earlier: Earlier<'_>,
        (attachments, picture): (&Attachments, &wgpu::TextureView),
        window: Option<[u32; 4]>,
    ) -> Drawn {
        let frame = self.bind(viewpoint, earlier);
        let mut commands = attachments.begin(&mut self.encoder, &[picture]);
        if let Some([left, top, width, height]) = window {
            commands.set_scissor_rect(left, top, width, height);
        }
        let Frame { lamps, environment, .. } = self.scene.frame;
        let target = Target::Light {
            samples: self.preset.samples,
            lamps: !lamps.is_empty(),
            mist: environment.mist.density > 0.0,
        };
        self.scene.draw(Pass::new(commands, target, &frame, self.tools), viewpoint)
    }

    /// Tone maps the eyes' pictures into the target, and lays the screen's sprites over each. Returns how many draw
    /// calls and how many sprites that is.
    fn develop(&mut self, pictures: &Pictures, target: &wgpu::Texture) -> (usize, usize) {
        let (Scene { frame, sheets, .. }, [width, height]) = (&self.scene, pictures.size);
        let eyes = [pictures.eyes.first(), pictures.eyes.last()].into_iter().flatten().map(TextureView);
        let eyes = self.gpu.bind(&self.tools.pipelines.layouts.eyes, eyes);
        let bindings = self.lighting.bind(DEVELOPING_SLOT, &frame.view, &frame.environment, Earlier::default());
        let commands = attachments::begin_flat(&mut self.encoder, &target.create_view(&Default::default()));
        let mut pass = Pass::new(commands, Target::Display(target.format()), &bindings, self.tools);
        pass.commands.set_bind_group(1, &eyes, &[]);
        let anaglyph = frame.view.layout() == Some(StereoLayout::Anaglyph);
        pass.fill(Program::Develop { tone_map: frame.environment.tone_map, anaglyph });

        let sprites = sheets.on_screen(frame.sprites, pictures.size);
        for left in (0..target.width()).step_by(width as usize) {
            pass.commands.set_viewport(left as f32, 0.0, width as f32, height as f32, 0.0, 1.0);
            sheets.draw(&mut pass, &sprites);
        }
        (pass.finish(), sprites.len())
    }

    fn bind(&self, viewpoint: &Viewpoint, earlier: Earlier<'_>) -> wgpu::BindGroup {
        self.lighting.bind(viewpoint.slot, &viewpoint.view, &self.scene.frame.environment, earlier)
    }
}

/// No viewpoint has the last slot.
const DEVELOPING_SLOT: usize = crate::views::SLOTS - 1;
