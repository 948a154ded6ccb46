use std::path::{Path, PathBuf};

use anyhow::Result;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::files;

/// Reads the name of a file to write a PNG to.
pub(crate) fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let misleads = path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png"));
    if misleads { Err("the picture is a PNG, so its name should end in .png") } else { Ok(path) }
}

/// Writes RGBA pixels as a whole file, or leaves what was there.
pub(crate) fn write(path: &Path, [width, height]: [u32; 2], pixels: &[u8]) -> Result<()> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(pixels, width, height, ExtendedColorType::Rgba8)?;
    files::write(path, &png)
}
