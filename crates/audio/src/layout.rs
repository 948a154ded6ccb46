//! Where the loudspeakers stand, and how a sound is shared among them.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Vector2, scalar};

pub(crate) const MAX_CHANNELS: usize = 8;

/// A set of loudspeakers. Channels come in the order of a WAV file. Nothing is sent to the subwoofer, which a receiver
/// feeds from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Left and right.
    #[default]
    Stereo,
    /// Front left and right at 45°, and back left and right at 135°.
    Quad,
    /// Front left and right at 30°, centre, subwoofer, and back left and right at 110°.
    Surround51,
    /// Front left and right at 30°, centre, subwoofer, back left and right at 150°, and side left and right at 90°.
    Surround71,
}

impl Layout {
    /// How many samples make a frame.
    pub fn channels(self) -> usize {
        match self {
            Self::Stereo => 2,
            Self::Quad => 4,
            Self::Surround51 => 6,
            Self::Surround71 => 8,
        }
    }

    /// Each loudspeaker's channel and its degrees to the right of straight ahead, clockwise.
    pub(crate) fn ring(self) -> &'static [(usize, f32)] {
        match self {
            Self::Stereo => &[(0, -90.0), (1, 90.0)],
            Self::Quad => &[(2, -135.0), (0, -45.0), (1, 45.0), (3, 135.0)],
            Self::Surround51 => &[(4, -110.0), (0, -30.0), (2, 0.0), (1, 30.0), (5, 110.0)],
            Self::Surround71 => &[(4, -150.0), (6, -90.0), (0, -30.0), (2, 0.0), (1, 30.0), (7, 90.0), (5, 150.0)],
        }
    }

    /// Each channel's gain; their squares sum to 1. `bearing` is to the right and ahead, and by as much as it is
    /// shorter than 1, the power is shared equally.
    pub(crate) fn pan(self, bearing: Vector2<f32>) -> [f32; MAX_CHANNELS] {
        let mut powers = [0.0; MAX_CHANNELS];
        let focus = bearing.norm().min(1.0);
        if focus > 1e-6 {
            for (channel, power) in self.pair(bearing / focus) {
                powers[channel] = focus * power;
            }
        }
        for &(channel, _) in self.ring() {
            powers[channel] += (1.0 - focus) / self.ring().len() as f32;
        }
        powers.map(f32::sqrt)
    }

    /// The two channels on either side of a direction, with their shares of the power.
    fn pair(self, direction: Vector2<f32>) -> [(usize, f32); 2] {
        if self == Self::Stereo {
            let right = 0.5 + 0.5 * scalar::sin(FRAC_PI_2 * direction.x);
            return [(0, 1.0 - right), (1, right)];
        }
        let (ring, azimuth) = (self.ring(), scalar::atan2(direction.x, direction.y));
        let next = ring.iter().position(|(_, degrees)| degrees.to_radians() > azimuth).unwrap_or(0);
        let (before, after) = (ring[(next + ring.len() - 1) % ring.len()], ring[next]);
        // Vector-base panning: the two loudspeakers' directions, weighted by their gains, sum to the sound's.
        let weight = |degrees: f32| scalar::sin(azimuth - degrees.to_radians());
        let [first, second] = [weight(after.1), weight(before.1)].map(|gain| gain * gain);
        [(before.0, first / (first + second)), (after.0, second / (first + second))]
    }
}
