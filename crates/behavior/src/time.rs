//! Timers count whole beats, so that sixty ticks of a sixtieth of a second make a second exactly.

/// A multiple of 1,000 and of the usual tick rates: 24, 30, 60, 64, 90, 120, 144 and 240.
const BEATS_A_SECOND: f64 = 72_000.0;

/// Seconds. Twelve hours of beats fit in 32 bits.
const LONGEST: f32 = 12.0 * 3600.0;

pub(crate) type Beats = u32;

/// No stopwatch reaches it, and no cooldown counts down from it.
pub(crate) const FOREVER: Beats = Beats::MAX;

/// The nearest number of beats. Infinity gives [`FOREVER`].
#[inline]
pub(crate) fn beats(seconds: f32) -> Beats {
    (f64::from(seconds) * BEATS_A_SECOND + 0.5) as Beats
}

pub(crate) fn seconds(beats: Beats) -> f32 {
    (f64::from(beats) / BEATS_A_SECOND) as f32
}

/// The beats of a duration that someone wrote, or what is wrong with it.
pub(crate) fn duration(seconds: f32) -> Result<Beats, String> {
    if (0.0..=LONGEST).contains(&seconds) || seconds == f32::INFINITY {
        Ok(beats(seconds))
    } else {
        Err(format!("the duration is {seconds} s, but must be from 0 to 12 hours, or forever"))
    }
}

/// A duration as the text format has it.
pub(crate) fn label(seconds: f32) -> String {
    if seconds == f32::INFINITY { "forever".to_owned() } else { format!("{seconds}s") }
}
