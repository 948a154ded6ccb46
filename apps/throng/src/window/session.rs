//! An open window, from one frame to the next.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use throng_render::{Renderer, View};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::Window;

use super::controls::{Action, Controls};
use super::overlay::Overlay;
use super::pacing::Pacer;
use super::panel::Panel;
use super::rig::Rig;
use super::sizing::first_size;
use super::stopwatch::now;
use super::surface::Surface;
use super::{NoDisplay, Options, Show};

/// How long a window that can't be drawn waits before it tries again. Not every system says when it can be.
const RETRY_AFTER: Duration = Duration::from_millis(100);

pub(super) struct Session<S> {
    show: S,
    renderer: Renderer,
    overlay: Overlay,
    surface: Surface,
    window: Arc<Window>,
    /// In pixels. Asking the window would take a trip to the display server.
    size: [u32; 2],
    panel: Panel,
    controls: Controls,
    rig: Rig,
    options: Options,
    pacer: Pacer,
    last_frame: Instant,
    /// Whether the last frame had nowhere to go, as when the window is minimised. The show waits meanwhile.
    asleep: bool,
}

impl<S: Show> Session<S> {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        title: &str,
        options: &Options,
        load: impl FnOnce(&mut Renderer) -> Result<S>,
    ) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_title(title).with_inner_size(first_size(event_loop, options.size));
        // It stays hidden until there is something to show, in case that fails.
        let window = Arc::new(event_loop.create_window(attributes.with_visible(false)).map_err(NoDisplay::because)?);
        let surface = Surface::new(event_loop.owned_display_handle(), &window)?;
        let mut renderer = Renderer::new(surface.gpu(), options.settings())?;
        let overlay = Overlay::new(&window, surface.gpu(), surface.format())?;
        let show = load(&mut renderer)?;
        show.title().inspect(|title| window.set_title(&format!("Throng: {title}")));
        window.set_visible(true);
        let mut session = Self {
            panel: Panel {
                hidden: show.takes_keys(),
                vsync: !options.no_vsync,
                adapter: surface.gpu().adapter_name(),
                ..Panel::default()
            },
            pacer: Pacer::new(show.tick_length()),
            controls: Controls::default(),
            show,
            renderer,
            overlay,
            surface,
            size: window.inner_size().into(),
            window,
            rig: Rig::new(&options.fitted(options.camera.unwrap_or_default())),
            options: options.clone(),
            last_frame: now(),
            asleep: false,
        };
        if options.camera.is_none() {
            session.reframe();
        }
        Ok(session)
    }

    pub(super) fn close(mut self) -> Result<()> {
        self.show.finish()
    }

    /// Asks for the next frame if it is due, and says how long the event loop may sleep.
    pub(super) fn schedule(&mut self) -> ControlFlow {
        let retry = self.last_frame + RETRY_AFTER;
        if self.asleep && now() < retry {
            return ControlFlow::WaitUntil(retry);
        }
        self.window.request_redraw();
        ControlFlow::Wait
    }

    pub(super) fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        let claimed = self.overlay.claims(&self.window, event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => return self.frame(),
            WindowEvent::Resized(size) => self.size = (*size).into(),
            _ => {}
        }
        match self.controls.handle(event, claimed, self.size[1], &mut self.rig) {
            Some(Action::Reframe) if self.show.takes_keys() => {}
            Some(Action::Reframe) => self.reframe(),
            Some(Action::Space) if self.show.takes_keys() || self.show.pad().is_some() => {}
            Some(Action::Step) => self.panel.step(),
            Some(Action::Space | Action::TogglePause) => self.panel.paused ^= true,
            Some(Action::ToggleVsync) => self.panel.vsync ^= true,
            Some(Action::TogglePanel) => self.panel.hidden ^= true,
            Some(Action::Quit) => event_loop.exit(),
            None => {}
        }
        Ok(())
    }

    /// Finds a good view for the part of the window that the panel leaves free.
    fn reframe(&mut self) {
        let [width, height] = self.size.map(|side| side.max(1));
        let covered = self.panel.cover(width, self.overlay.pixels_per_point(&self.window));
        self.rig = Rig::new(&self.options.fitted(self.show.framing([width - covered, height])));
    }

    fn frame(&mut self) -> Result<()> {
        let _span = tracing::info_span!("frame").entered();
        let previous = std::mem::replace(&mut self.last_frame, now());
        let minimised = self.window.is_minimized() == Some(true);
        let texture = if minimised { None } else { self.surface.acquire(self.size, self.panel.vsync)? };
        let was_asleep = std::mem::replace(&mut self.asleep, texture.is_none());
        let Some(texture) = texture else { return Ok(()) };
        if !was_asleep {
            self.advance(self.last_frame - previous)?;
        }
        self.draw(&texture.texture)?;
        self.surface.present(texture)
    }

    fn advance(&mut self, elapsed: Duration) -> Result<()> {
        self.panel.frame_time.record(elapsed);
        let (is_played, steps) = (self.show.takes_keys(), std::mem::take(&mut self.panel.steps));
        match self.show.pad() {
            Some(pad) => self.controls.play(pad),
            None if is_played => {}
            None => self.controls.fly(elapsed, &mut self.rig),
        }
        self.show.respond(&self.controls.hands(self.rig.camera(), elapsed, self.panel.paused), &mut self.renderer);
        self.controls.end_frame();

        (0..steps).try_for_each(|_| self.show.tick())?;
        self.pacer.retime(self.show.tick_length());
        self.pacer.advance(self.panel.game_time(elapsed), || {
            let start = now();
            self.show.tick().map(|()| start.elapsed())
        })
    }

    fn draw(&mut self, target: &wgpu::Texture) -> Result<()> {
        let Self { show, renderer, panel, .. } = self;
        let scale = self.overlay.pixels_per_point(&self.window);
        let progress = self.pacer.progress();
        if let Some(own) = show.own_camera(progress) {
            self.rig = Rig::new(&self.options.fitted(own));
        }
        let mut camera = self.rig.camera();
        camera.eye += show.scroll(progress);
        let view = View::new(&show.lens(camera), [target.width(), target.height()])?;
        let view = view.with_left_covered(panel.cover(target.width(), scale)).with_pen_scale(scale)?;
        panel.drawn = show.compose(view, progress, |frame| panel.submit_time.time(|| renderer.draw(frame, target)))?;
        let covered = panel.cover(target.width(), scale) as f32 / scale;
        Ok(self.overlay.draw(&self.window, renderer.gpu(), target, |ui| {
            let free = ui.max_rect().with_min_x(covered);
            show.hud(ui, free);
            panel.add_to(ui, show);
        })?)
    }
}
