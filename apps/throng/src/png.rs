use std::path::Path;

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

/// Writes RGBA pixels as a whole file, or leaves what was there.
pub(crate) fn write(path: &Path, [width, height]: [u32; 2], pixels: &[u8]) -> Result<()> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(pixels, width, height, ExtendedColorType::Rgba8)?;
    throng_store::write_atomic(path, &png).with_context(|| format!("can't write {}", path.display()))
}
