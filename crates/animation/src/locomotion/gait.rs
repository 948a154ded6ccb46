use bytemuck::NoUninit;

/// Where one agent is in its idle, walk and run. It is simulation state, so hash it and keep it in snapshots.
#[derive(Clone, Copy, Debug, Default, PartialEq, NoUninit)]
#[repr(C)]
pub struct Gait {
    /// How far through the cycle that the walk and the run share, in `0..1`.
    pub(super) phase: f32,
    /// How far through the idle clip, in `0..1`.
    pub(super) idle_phase: f32,
    pub(super) pace: f32,
    /// How much the ground has lately risen for each metre along it.
    pub(super) grade: f32,
}

impl Gait {
    /// A standing agent. Give each its own `phase` in `0..1`, so that a crowd doesn't march in step.
    pub fn new(phase: f32) -> Self {
        let phase = if phase.is_finite() { fraction(phase.rem_euclid(1.0)) } else { 0.0 };
        Self { phase, idle_phase: phase, pace: 0.0, grade: 0.0 }
    }

    /// The gait a share `t` of the way from one tick's to the next's, for drawing between ticks.
    #[inline]
    pub fn lerp(from: Self, to: Self, t: f32) -> Self {
        // Phases only run forwards, so one that has fallen has wrapped.
        let ahead = |from: f32, to: f32| fraction(from + (to - from + if to < from { 1.0 } else { 0.0 }) * t);
        Self {
            phase: ahead(from.phase, to.phase),
            idle_phase: ahead(from.idle_phase, to.idle_phase),
            pace: from.pace + (to.pace - from.pace) * t,
            grade: to.grade,
        }
    }

    /// How far through the cycle of the walk and the run it is, in `0..1`.
    pub fn phase(&self) -> f32 {
        self.phase
    }

    /// Which clips play: 0 is the idle, 1 the walk and 2 the run, with blends between.
    pub fn pace(&self) -> f32 {
        self.pace
    }
}

/// What follows the point in a number in `0..2^23`. Unlike `fract`, it vectorises on every CPU.
#[inline]
pub(super) fn fraction(value: f32) -> f32 {
    /// From here on, floats are whole numbers, so adding it rounds.
    const WHOLE: f32 = (1 << 23) as f32;

    let from_nearest = value - ((value + WHOLE) - WHOLE);
    if from_nearest < 0.0 { from_nearest + 1.0 } else { from_nearest }
}
