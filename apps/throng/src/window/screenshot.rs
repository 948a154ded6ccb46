//! One picture of a show, with no window.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use throng_render::{Drawn, Gpu, Renderer, View};

use super::{Options, Show};
use crate::png;

pub(super) fn take<S: Show>(
    path: &Path,
    options: &Options,
    json: bool,
    load: impl FnOnce(&mut Renderer) -> Result<S>,
) -> Result<()> {
    let gpu = Gpu::headless()?;
    let mut renderer = Renderer::new(&gpu, options.settings())?;
    let mut show = load(&mut renderer)?;

    // Framed before the first tick, so that pictures after different numbers of ticks make a film.
    let mut camera = options.fitted(options.camera.unwrap_or_else(|| show.framing(options.size)));
    for _ in 0..options.frames {
        show.tick()?;
    }
    camera = show.own_camera(1.0).map_or(camera, |own| options.fitted(own));
    camera.eye += show.scroll(1.0);
    let view = View::new(&show.lens(camera), options.size)?;
    let (picture, drawn) = show.compose(view, 1.0, |frame| renderer.capture(frame))?;
    png::write(path, options.size, &picture.pixels)?;
    show.finish()?;

    let (adapter, Drawn { characters, level_triangles, draw_calls, .. }) = (gpu.adapter_name(), drawn);
    let report = if json {
        let mut report = show.report();
        let drawn = json!({ "characters": characters, "level_triangles": level_triangles, "draw_calls": draw_calls });
        report.extend([("adapter".to_owned(), adapter.into()), ("drawn".to_owned(), drawn)]);
        serde_json::to_string(&report)?
    } else {
        let counts = format!("characters {characters}, level triangles {level_triangles}, draw calls {draw_calls}");
        format!("Wrote {} with {adapter}: {counts}", path.display())
    };
    Ok(writeln!(std::io::stdout(), "{report}")?)
}
