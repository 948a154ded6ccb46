use throng_math::{Vector3, setters};

use crate::RenderError;

/// The light, the sky and the air. Colours are linear red, green and blue; the default is a fair afternoon.
///
/// A matt surface shows its colour times the sum of three lights: the sun, by the cosine of its angle; a quarter of the
/// sun's level part, bounced back from the opposite side; and a mix of sky and ground light, by how far it faces up.
/// Only the first casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The direction toward the sun; of any length but zero.
    pub to_sun: Vector3<f32>,
    /// The light on a surface that faces the sun.
    pub sunlight: [f32; 3],
    /// The light from above, on a surface that faces up.
    pub sky_light: [f32; 3],
    /// The light from below, on a surface that faces down.
    pub ground_light: [f32; 3],
    /// The colour of the sky overhead.
    pub zenith: [f32; 3],
    /// The colour of the sky at and below the horizon, and of the haze.
    pub horizon: [f32; 3],
    /// The share of light that each metre of air replaces with haze; 0 for none.
    pub haze: f32,
    /// More haze, near the ground.
    pub mist: Mist,
    /// How cloudy the sky looks, in `0..=1`. Clouds cast no shadows.
    pub clouds: f32,
    /// How far past the level's nearest part the sun's shadows reach, in metres; 0 for none. Shorter is sharper, and
    /// the lower [qualities](crate::Quality) use a part of it.
    pub shadow_distance: f32,
    /// Whether the level casts shadows, as well as the characters. Without them, the sun lights a cellar too.
    pub level_shadows: bool,
    /// Multiplies all light before it is shown.
    pub exposure: f32,
    /// How bright light is shown.
    pub tone_map: ToneMap,
    /// How dark the lines of a metre grid on the level are, in `0..=1`. They give scale and depth to bare geometry.
    pub grid: f32,
}

impl Environment {
    /// Sets [`to_sun`](Self::to_sun) and [`sunlight`](Self::sunlight).
    #[must_use]
    pub fn with_sun(self, to_sun: Vector3<f32>, sunlight: [f32; 3]) -> Self {
        Self { to_sun, sunlight, ..self }
    }

    /// Sets [`sky_light`](Self::sky_light) and [`ground_light`](Self::ground_light).
    #[must_use]
    pub fn with_ambient(self, sky_light: [f32; 3], ground_light: [f32; 3]) -> Self {
        Self { sky_light, ground_light, ..self }
    }

    /// Sets [`zenith`](Self::zenith) and [`horizon`](Self::horizon).
    #[must_use]
    pub fn with_sky(self, zenith: [f32; 3], horizon: [f32; 3]) -> Self {
        Self { zenith, horizon, ..self }
    }

    setters! {
        with_haze: haze: f32,
        with_grid: grid: f32,
        with_mist: mist: Mist,
        with_clouds: clouds: f32,
        with_shadow_distance: shadow_distance: f32,
        with_level_shadows: level_shadows: bool,
    }

    /// Sets [`exposure`](Self::exposure) and [`tone_map`](Self::tone_map).
    #[must_use]
    pub fn with_exposure(self, exposure: f32, tone_map: ToneMap) -> Self {
        Self { exposure, tone_map, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), RenderError> {
        let Self { sunlight, sky_light, ground_light, zenith, horizon, mist, .. } = *self;
        let shares = [self.haze, mist.density, self.clouds, self.grid, self.shadow_distance];
        let mut amounts = [sunlight, sky_light, ground_light, zenith, horizon].into_iter().flatten().chain(shares);
        let cause = if !self.to_sun.norm().is_normal() {
            "the sun needs a direction"
        } else if !(amounts.all(|amount| amount >= 0.0 && amount.is_finite()) && mist.top.is_finite()) {
            "light, haze, mist and distances must be finite amounts from 0 up"
        } else if ![self.exposure, mist.fade].iter().all(|&amount| amount > 0.0 && amount.is_normal()) {
            "the exposure and the mist's fade must be finite and above 0"
        } else {
            return Ok(());
        };
        Err(RenderError::Invalid(format!("{cause}: {self:?}")))
    }
}

/// Haze that lies low, in valleys and over water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mist {
    /// The share of light that each metre of it replaces, below its top; 0 for none.
    pub density: f32,
    /// The height up to which it has that density, in metres.
    pub top: f32,
    /// The height over which it then thins by a factor of e, in metres.
    pub fade: f32,
}

impl Mist {
    /// Mist of a density, up to a height, over which it fades.
    pub fn new(density: f32, top: f32, fade: f32) -> Self {
        Self { density, top, fade }
    }
}

/// What becomes of light that is brighter than a display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMap {
    /// Nothing: a display cuts each channel off at 1, and a floating-point target keeps it.
    None,
    /// Colours up to 0.6 stay as they are. Brighter ones approach 1 and white, and keep their hue.
    Soft,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            to_sun: Vector3::new(0.6, 0.56, 0.57),
            sunlight: [1.85, 1.52, 1.1],
            sky_light: [0.27, 0.33, 0.45],
            ground_light: [0.16, 0.14, 0.12],
            zenith: [0.1, 0.27, 0.7],
            horizon: [0.6, 0.7, 0.82],
            haze: 0.0003,
            mist: Mist { density: 0.0, top: 0.0, fade: 5.0 },
            clouds: 0.45,
            shadow_distance: 300.0,
            level_shadows: true,
            exposure: 1.0,
            tone_map: ToneMap::Soft,
            grid: 0.0,
        }
    }
}
