//! Textures on the device, with their mipmaps.

use std::borrow::Cow;
use std::sync::LazyLock;

use throng_math::scalar;
use throng_model::{Sampler, Texture, Wrap};

use crate::Gpu;

/// How many samples a GPU may take of a texture that is seen at a slant.
const ANISOTROPY: u16 = 8;

/// Steps of linear light in the table that encodes it. Near black, one sRGB step spans more than two.
const LINEAR_STEPS: usize = 8192;

static TO_LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    let decode = |value: f32| if value <= 0.04045 { value / 12.92 } else { scalar::pow((value + 0.055) / 1.055, 2.4) };
    std::array::from_fn(|byte| decode(byte as f32 / 255.0))
});

static TO_SRGB: LazyLock<[u8; LINEAR_STEPS + 1]> = LazyLock::new(|| {
    let encode =
        |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * scalar::pow(light, 1.0 / 2.4) - 0.055 };
    std::array::from_fn(|step| (encode(step as f32 / LINEAR_STEPS as f32) * 255.0).round() as u8)
});

/// What a texture's bytes stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// sRGB, and alpha.
    Color,
    /// Four numbers in `0..=1`, such as a normal.
    Data,
}

#[derive(Clone, Debug)]
pub(crate) struct GpuTexture {
    pub(crate) view: wgpu::TextureView,
    pub(crate) sampler: wgpu::Sampler,
}

impl GpuTexture {
    /// Uploads a checked texture. One that is too large for the device is halved until it fits.
    pub(crate) fn new(gpu: &Gpu, source: &Texture, content: Content) -> Self {
        let mut mip = Cow::Borrowed(source);
        while mip.width.max(mip.height) > gpu.device.limits().max_texture_dimension_2d {
            mip = Cow::Owned(halved(&mip, content));
        }
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("texture"),
            size: extent([mip.width, mip.height]),
            mip_level_count: mip.width.max(mip.height).ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: match content {
                Content::Color => wgpu::TextureFormat::Rgba8UnormSrgb,
                Content::Data => wgpu::TextureFormat::Rgba8Unorm,
            },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        for mip_level in 0..texture.mip_level_count() {
            let destination = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(mip.width * 4), ..Default::default() };
            gpu.queue.write_texture(destination, &mip.pixels, layout, extent([mip.width, mip.height]));
            mip = Cow::Owned(halved(&mip, content));
        }
        Self { view: texture.create_view(&Default::default()), sampler: sampler(gpu, source.sampler) }
    }
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn sampler(gpu: &Gpu, source: Sampler) -> wgpu::Sampler {
    let address_mode = |wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode(source.wrap_u),
        address_mode_v: address_mode(source.wrap_v),
        mag_filter: if source.pixelated { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: if source.pixelated || gpu.is_software() { 1 } else { ANISOTROPY },
        ..Default::default()
    })
}

/// The next mipmap. A last odd row or column joins the block before it.
fn halved(source: &Texture, content: Content) -> Texture {
    let [width, height] = [source.width, source.height].map(|side| side as usize);
    let [half_width, half_height] = [width, height].map(|side| (side / 2).max(1));
    let block =
        |index: usize, count: usize, side: usize| 2 * index..if index + 1 == count { side } else { 2 * index + 2 };
    let (texels, _) = source.pixels.as_chunks::<4>();

    let mut pixels = Vec::with_capacity(half_width * half_height * 4);
    for y in 0..half_height {
        for x in 0..half_width {
            let rows = block(y, half_height, height).map(|row| &texels[row * width..]);
            let texels = rows.flat_map(|row| &row[block(x, half_width, width)]);
            pixels.extend(if content == Content::Color { mean_color(texels) } else { mean(texels) });
        }
    }
    Texture::new(half_width as u32, half_height as u32, pixels)
}

fn mean<'a>(texels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let add = |(sums, count): ([u32; 4], u32), texel: &[u8; 4]| {
        (std::array::from_fn(|channel| sums[channel] + u32::from(texel[channel])), count + 1)
    };
    let (sums, count) = texels.fold(([0; 4], 0), add);
    sums.map(|sum| ((sum + count / 2) / count) as u8)
}

/// Averages light, not bytes, and weighs colour by alpha, so that the holes of a cut-out leave no fringe.
fn mean_color<'a>(texels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (to_linear, to_srgb) = (&*TO_LINEAR, &*TO_SRGB);
    let (mut light, mut alpha, mut count) = ([0.0; 3], 0_u32, 0_u32);
    for texel in texels {
        // One more than alpha, so that a wholly clear block keeps its colour.
        let weight = f32::from(texel[3]) + 1.0;
        light = [0, 1, 2].map(|channel| light[channel] + to_linear[usize::from(texel[channel])] * weight);
        alpha += u32::from(texel[3]);
        count += 1;
    }
    let to_steps = LINEAR_STEPS as f32 / (alpha + count) as f32;
    let [red, green, blue] = light.map(|sum| to_srgb[((sum * to_steps + 0.5) as usize).min(LINEAR_STEPS)]);
    [red, green, blue, ((alpha + count / 2) / count) as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_colour_survives_halving() {
        for byte in 0..=255 {
            assert_eq!(halved(&Texture::new(2, 2, vec![byte; 16]), Content::Color).pixels, [byte; 4]);
        }
    }

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let stripes = Texture::new(2, 1, vec![0, 0, 0, 255, 255, 255, 255, 255]);
        assert_eq!(halved(&stripes, Content::Color).pixels, [188, 188, 188, 255]);
        assert_eq!(halved(&stripes, Content::Data).pixels, [128, 128, 128, 255]);
    }

    #[test]
    fn the_colour_of_a_hole_does_not_bleed() {
        let leaf = Texture::new(1, 2, vec![0, 255, 0, 255, 128, 0, 0, 0]);
        let [red, green, _, alpha] = halved(&leaf, Content::Color).pixels[..] else { panic!("one pixel") };
        assert!(red < 4 && green > 253 && alpha == 128, "{red} {green} {alpha}");
    }

    #[test]
    fn an_odd_column_is_not_dropped() {
        let white_at_the_end = Texture::new(3, 1, vec![0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255]);
        // A third of the light.
        assert_eq!(halved(&white_at_the_end, Content::Color).pixels, [156, 156, 156, 255]);
    }
}
