use crate::Gpu;

/// The one count above 1 that WebGPU promises.
pub(crate) const ANTI_ALIASING_SAMPLES: u32 = 4;

/// A balance of looks and speed.
///
/// | | Samples a pixel | Shadow maps | Mirrors | Error of detail levels | Impostors below |
/// |---|--:|---|--:|--:|--:|
/// | `Low` | 1 | 1 of 1024², to 8% of the distance | 0 | 2 px | 32 px |
/// | `Medium` | 4 | 3 of 1024², to 50% | 1 | 1.25 px | 26 px |
/// | `High` | 4 | 4 of 2048² | 4 | 0.75 px | 20 px |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// For an adapter that draws in software. It leaves out normal maps, and the faint shine of rough surfaces.
    Low,
    /// For a GPU that shares the CPU's memory.
    Medium,
    /// For a GPU with its own.
    High,
}

impl Quality {
    /// The one that suits a kind of adapter.
    pub fn of(gpu: &Gpu) -> Self {
        match gpu.device.adapter_info().device_type {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    /// How many pixels a detail level may stray by. What hides things from the camera must allow for it.
    pub fn detail_error(self) -> f32 {
        match self {
            Self::Low => 2.0,
            Self::Medium => 1.25,
            Self::High => 0.75,
        }
    }
}

/// Choices that trade looks for speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderSettings {
    /// By default, [the one that suits the adapter](Quality::of).
    pub quality: Option<Quality>,
    /// Whether edges are smoothed, with four samples a pixel. By default, as the quality has it.
    pub anti_aliasing: Option<bool>,
    /// Whether every triangle is drawn at any distance, with no detail levels or impostors.
    pub full_detail: bool,
}

impl RenderSettings {
    /// Sets [`quality`](Self::quality).
    #[must_use]
    pub fn with_quality(self, quality: impl Into<Option<Quality>>) -> Self {
        Self { quality: quality.into(), ..self }
    }

    /// Sets [`anti_aliasing`](Self::anti_aliasing).
    #[must_use]
    pub fn with_anti_aliasing(self, anti_aliasing: bool) -> Self {
        Self { anti_aliasing: Some(anti_aliasing), ..self }
    }

    /// Sets [`full_detail`](Self::full_detail).
    #[must_use]
    pub fn with_full_detail(self, full_detail: bool) -> Self {
        Self { full_detail, ..self }
    }
}

/// What the settings come to on one device.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Preset {
    pub(crate) samples: u32,
    /// Where each cascade ends, as a share of the shadows' distance.
    pub(crate) cascade_ends: &'static [f32],
    /// In texels.
    pub(crate) shadow_map_side: u32,
    /// Whether normal maps, and the faint shine of rough surfaces, are left out, and one shadow map is read once.
    pub(crate) plain_surfaces: bool,
    /// How many may show an image at once.
    pub(crate) mirrors: usize,
    /// A detail level is used while its error is under this many pixels.
    pub(crate) tolerance: f32,
    /// A character is an impostor while its height is under this many pixels.
    pub(crate) impostor_height: f32,
}

impl Preset {
    pub(crate) fn new(gpu: &Gpu, settings: &RenderSettings) -> Self {
        let quality = settings.quality.unwrap_or_else(|| Quality::of(gpu));
        let (cascade_ends, side, mirrors, impostor_height): (&[f32], u32, _, f32) = match quality {
            Quality::Low => (&[0.08], 1024, 0, 32.0),
            Quality::Medium => (&[0.04, 0.14, 0.5], 1024, 1, 26.0),
            Quality::High => (&[0.04, 0.12, 0.35, 1.0], 2048, 4, 20.0),
        };
        let unless_full = |pixels| if settings.full_detail { 0.0 } else { pixels };
        Self {
            samples: if settings.anti_aliasing.unwrap_or(quality > Quality::Low) { ANTI_ALIASING_SAMPLES } else { 1 },
            cascade_ends,
            shadow_map_side: side.min(gpu.device.limits().max_texture_dimension_2d),
            plain_surfaces: quality == Quality::Low,
            mirrors,
            tolerance: unless_full(quality.detail_error()),
            impostor_height: unless_full(impostor_height),
        }
    }
}
