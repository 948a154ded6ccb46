use throng_math::Vector3;

use crate::{RenderError, View};

/// The light, the sky and the air. Colours are linear red, green and blue; the default is a clear afternoon.
///
/// A surface shows its colour times the sum of three lights: the sun, by the cosine of its angle; a quarter of the
/// sun's level part, bounced back from the opposite side; and a mix of sky and ground light, by how far it faces up.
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

    /// Sets [`haze`](Self::haze).
    #[must_use]
    pub fn with_haze(self, haze: f32) -> Self {
        Self { haze, ..self }
    }

    /// Sets [`grid`](Self::grid).
    #[must_use]
    pub fn with_grid(self, grid: f32) -> Self {
        Self { grid, ..self }
    }

    /// The `Frame` of `frame.wgsl`.
    pub(crate) fn uniform(&self, view: &View) -> Result<FrameUniform, RenderError> {
        let row = |[x, y, z]: [f32; 3], w: f32| [x, y, z, w];
        let [width, height] = view.size().map(|side| side as f32 / view.pen_scale);
        let [x_axis, y_axis, z_axis, w_axis]: [[f32; 4]; 4] = view.clip_from_eye().into();
        let rows = [
            x_axis,
            y_axis,
            z_axis,
            w_axis,
            row(view.eye.into(), view.near),
            row((view.forward - view.right * view.shift).into(), width),
            row(view.right.into(), height),
            row(view.up.into(), self.haze),
            row(self.to_sun.normalize().into(), self.grid),
            row(self.sunlight, 0.0),
            row(self.sky_light, 0.0),
            row(self.ground_light, 0.0),
            row(self.zenith, 0.0),
            row(self.horizon, 0.0),
        ];
        if self.haze < 0.0 || !rows.as_flattened().iter().all(|number| number.is_finite()) {
            let cause = format!("the sun needs a direction, and light and haze finite amounts from 0 up: {self:?}");
            return Err(RenderError::Invalid(cause));
        }
        Ok(rows)
    }
}

pub(crate) type FrameUniform = [[f32; 4]; 14];

impl Default for Environment {
    fn default() -> Self {
        Self {
            to_sun: Vector3::new(0.33, 0.72, 0.6),
            sunlight: [0.86, 0.77, 0.62],
            sky_light: [0.33, 0.38, 0.47],
            ground_light: [0.17, 0.15, 0.13],
            zenith: [0.16, 0.34, 0.72],
            horizon: [0.62, 0.72, 0.83],
            haze: 0.0007,
            grid: 0.0,
        }
    }
}
