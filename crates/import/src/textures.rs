use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader};
use throng_jobs::Jobs;
use throng_math::{Rng, scalar};
use throng_model::Texture;

use crate::error::{Fault, Result, fault};
use crate::limits;

/// The linear colour of faces that have no material: pale stone, which shows light and shade well.
const BARE_COLOR: [f32; 3] = [0.55, 0.53, 0.5];

/// Decodes pictures in parallel. One that couldn't be fetched, is damaged or is too large fails alone.
pub(crate) fn decode_all(encoded: Vec<Result<Vec<u8>>>, jobs: &Jobs) -> Vec<Result<Texture>> {
    // Sizes are read from the headers first and in order, so that the same pictures are refused every time.
    let mut pixels_so_far = 0;
    let mut admit = |bytes: Vec<u8>| {
        let (width, height) = reader(&bytes).into_dimensions().map_err(undecodable)?;
        limits::TEXTURE_SIDE.check([width.max(height) as usize])?;
        limits::TEXTURE_PIXELS.check([pixels_so_far, width as usize * height as usize])?;
        pixels_so_far += width as usize * height as usize;
        Ok(bytes)
    };
    let admitted: Vec<_> = encoded.into_iter().map(|bytes| bytes.and_then(&mut admit)).collect();
    jobs.map(&admitted, |bytes| decode(bytes.as_ref().map_err(Fault::clone)?))
}

fn decode(bytes: &[u8]) -> Result<Texture> {
    let picture = reader(bytes).decode().map_err(undecodable)?.into_rgba8();
    if picture.is_empty() {
        return Err(fault!("it has no pixels"));
    }
    Ok(Texture::new(picture.width(), picture.height(), picture.into_raw()))
}

fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    // TGA alone has no signature.
    ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).unwrap_or(ImageFormat::Tga))
}

fn undecodable(error: ImageError) -> Fault {
    match error {
        ImageError::Unsupported(_) => fault!("it is not a PNG, JPEG, WebP, TGA or BMP picture"),
        ImageError::Limits(_) => fault!("its pixels are past the limit of 512 MiB for one picture"),
        error => fault!("it can't be decoded ({})", error.to_string().trim_end()),
    }
}

/// What to tell the user about a picture that failed. A missing file's name is in its cause already.
pub(crate) fn warning(name: &str, cause: &str) -> Fault {
    if cause.contains(name) {
        return fault!("{cause}; a plain colour takes its place");
    }
    fault!("{name}: {cause}; a plain colour takes its place")
}

/// A muted colour that follows from a name, so that a level without its materials still shows where they change.
pub(crate) fn steady_color(name: &str) -> [f32; 3] {
    if name.is_empty() {
        return BARE_COLOR;
    }
    let mut rng = Rng::new(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(257).wrapping_add(byte.into())));
    let brightness = rng.range(0.5..1.1);
    BARE_COLOR.map(|channel| channel * brightness * rng.range(0.85..1.15))
}

pub(crate) fn srgb_to_linear(channel: f32) -> f32 {
    if channel <= 0.04045 { channel / 12.92 } else { scalar::pow((channel + 0.055) / 1.055, 2.4) }
}
