//! Colours: chosen in sRGB, mixed in linear light.

use throng_math::{Vector3, scalar};

/// Red, green and blue in linear light, each in `0..=1`.
pub(crate) type Color = Vector3<f32>;

/// A colour as a picker shows it: `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Srgb(pub u32);

pub(crate) const WHITE: Srgb = Srgb(0xffffff);

impl Srgb {
    pub(crate) fn linear(self) -> Color {
        let [_, red, green, blue] = self.0.to_be_bytes();
        Color::from([red, green, blue].map(|byte| decode(f32::from(byte) / 255.0)))
    }
}

/// The bytes that an sRGB image holds for a colour.
pub(crate) fn to_srgb_bytes(color: Color) -> [u8; 3] {
    color.map(|channel| to_byte(encode(channel))).into()
}

/// A share in `0..=1` as a normalised byte.
pub(crate) fn to_byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

// The transfer functions of IEC 61966-2-1.

fn decode(stored: f32) -> f32 {
    if stored <= 0.04045 { stored / 12.92 } else { scalar::pow((stored + 0.055) / 1.055, 2.4) }
}

fn encode(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * scalar::pow(linear, 1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_trip_through_linear_light() {
        for byte in 0..=255 {
            assert_eq!(to_srgb_bytes(Srgb(u32::from(byte) << 16 | 0xff).linear()), [byte, 0, 255]);
        }
        assert!((Srgb(0x777777).linear().x - 0.184).abs() < 1e-3, "middle grey reflects 18%");
    }
}
