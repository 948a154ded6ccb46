//! Joins egui to the window and the device.

use throng_render::{Gpu, RenderError};
use winit::event::WindowEvent;
use winit::window::Window;

/// egui's own grey is too dim over a sunlit picture.
const TEXT: egui::Color32 = egui::Color32::from_gray(205);

pub(super) struct Overlay {
    input: egui_winit::State,
    painter: egui_wgpu::Renderer,
}

impl Overlay {
    pub(super) fn new(window: &Window, gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, RenderError> {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| style.visuals.widgets.noninteractive.fg_stroke.color = TEXT);
        let scale = window.scale_factor() as f32;
        let longest = gpu.device().limits().max_texture_dimension_2d as usize;
        Ok(Self {
            input: egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, Some(longest)),
            painter: gpu.catch_errors(|| egui_wgpu::Renderer::new(gpu.device(), format, Default::default()))?,
        })
    }

    /// The display's scale, times any zoom that the user has given the panel.
    pub(super) fn pixels_per_point(&self, window: &Window) -> f32 {
        egui_winit::pixels_per_point(self.input.egui_ctx(), window)
    }

    /// Takes in an event, and says whether it was meant for the panel.
    pub(super) fn claims(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.input.on_window_event(window, event).consumed
    }

    /// Lays out what `contents` adds, and draws it over `target`.
    pub(super) fn draw(
        &mut self,
        window: &Window,
        gpu: &Gpu,
        target: &wgpu::Texture,
        contents: impl FnMut(&mut egui::Ui),
    ) -> Result<(), RenderError> {
        let context = self.input.egui_ctx().clone();
        let output = context.run_ui(self.input.take_egui_input(window), contents);
        let egui::FullOutput { platform_output, mut textures_delta, shapes, pixels_per_point, .. } = output;
        self.input.handle_platform_output(window, platform_output);

        let meshes = context.tessellate(shapes, pixels_per_point);
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        let painted = gpu.catch_errors(|| {
            for (id, changes) in &textures_delta.set {
                changes.iter().for_each(|change| self.painter.update_texture(gpu.device(), gpu.queue(), *id, change));
            }
            self.paint(gpu, target, &meshes, &screen);
            textures_delta.free.iter().for_each(|id| self.painter.free_texture(id));
        });
        textures_delta.clear();
        painted
    }

    fn paint(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
        meshes: &[egui::ClippedPrimitive],
        screen: &egui_wgpu::ScreenDescriptor,
    ) {
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(gpu.device(), gpu.queue(), &mut encoder, meshes, screen);
        let view = &target.create_view(&Default::default());
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panel"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), meshes, screen);
        gpu.queue().submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
