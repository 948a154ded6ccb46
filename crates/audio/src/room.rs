use std::f32::consts::PI;

use throng_math::{Vector3, setters};

use crate::AudioError;
use crate::error::check;

/// Sabine's constant, in seconds a metre.
const SABINE: f32 = 0.161;
/// In seconds.
const LONGEST_DECAY: f32 = 20.0;

/// The space round the listener, which echoes. The default is open air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Its width, height and depth in metres, each in `0.1..=10_000`. Open air has none.
    pub size: Option<Vector3<f32>>,
    /// The share of a sound's energy that a wall takes, in `0.01..=1`. The default is 0.15, for furnished stone.
    pub absorption: f32,
    /// A factor on the echo's amplitude, in `0..=1`. The default is 0.5.
    pub wetness: f32,
}

impl Default for Room {
    fn default() -> Self {
        Self::open_air()
    }
}

impl Room {
    /// No walls, and no echo.
    pub fn open_air() -> Self {
        Self { size: None, absorption: 0.15, wetness: 0.5 }
    }

    /// A box of this [`size`](Self::size).
    pub fn cuboid(size: Vector3<f32>) -> Self {
        Self { size: Some(size), ..Self::open_air() }
    }

    setters! {
        with_absorption: absorption: f32,
        with_wetness: wetness: f32,
    }

    /// None in open air.
    pub(crate) fn acoustics(&self) -> Result<Option<Acoustics>, AudioError> {
        check("the room's absorption", self.absorption, 0.01..=1.0)?;
        check("the room's wetness", self.wetness, 0.0..=1.0)?;
        let Some(size) = self.size else { return Ok(None) };
        size.iter().try_for_each(|&side| check("a side of the room", side, 0.1..=10_000.0))?;

        let (volume, surface) = (size.product(), 2.0 * size.dot(&size.yzx()));
        let absorbing_area = surface * self.absorption;
        // The energy of the diffuse field, over that of the direct sound at one metre.
        let diffuse = 16.0 * PI * (1.0 - self.absorption) / absorbing_area;
        Ok(Some(Acoustics {
            decay_time: (SABINE * volume / absorbing_area).min(LONGEST_DECAY),
            free_path: 4.0 * volume / surface,
            strength: self.wetness * diffuse.sqrt().min(1.0),
        }))
    }
}

/// What a room does to a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acoustics {
    /// The seconds in which the echo falls by 60 dB.
    pub(crate) decay_time: f32,
    /// The mean distance from wall to wall, in metres.
    pub(crate) free_path: f32,
    /// The square root of the echo's energy over that of what is sent to it.
    pub(crate) strength: f32,
}
