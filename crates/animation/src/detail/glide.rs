//! A palette that moves evenly toward a pose that is worked out only now and then.

use throng_math::Affine;

#[derive(Clone, Debug, Default)]
pub(super) struct Glide {
    /// Empty unless it is gliding.
    shown: Vec<Affine>,
    /// Where it is going or, while it hands over, how far it was from the exact palette.
    goal: Vec<Affine>,
    /// Seconds until it is there.
    time_left: f32,
    is_handing_over: bool,
}

impl Glide {
    pub(super) fn is_under_way(&self) -> bool {
        !self.shown.is_empty()
    }

    pub(super) fn time_left(&self) -> f32 {
        if self.is_handing_over { 0.0 } else { self.time_left }
    }

    pub(super) fn begin(&mut self, palette: &[Affine]) {
        self.shown.clear();
        self.shown.extend_from_slice(palette);
        self.goal.clone_from(&self.shown);
    }

    /// Keeps its memory for the next time.
    pub(super) fn end(&mut self) {
        self.shown.clear();
    }

    /// The place to write the palette that is to be reached in some seconds.
    pub(super) fn aim(&mut self, seconds: f32) -> &mut [Affine] {
        (self.time_left, self.is_handing_over) = (seconds, false);
        &mut self.goal
    }

    /// Passes `dt` seconds, and writes what shows then.
    pub(super) fn advance(&mut self, dt: f32, palette: &mut [Affine]) {
        let share = if dt < self.time_left { dt / self.time_left } else { 1.0 };
        self.time_left -= dt;
        for ((shown, goal), out) in
            numbers(&mut self.shown).iter_mut().zip(numbers(&mut self.goal)).zip(numbers(palette))
        {
            *shown += (*goal - *shown) * share;
            *out = *shown;
        }
    }

    /// Adds to an exact palette what is left of the glide's difference from it, which fades over `duration` seconds.
    pub(super) fn hand_over(&mut self, duration: f32, dt: f32, palette: &mut [Affine]) {
        let is_first = !std::mem::replace(&mut self.is_handing_over, true);
        let onward = if is_first && dt < self.time_left { dt / self.time_left } else { 1.0 };
        self.time_left = if is_first { duration } else { self.time_left - dt };
        let left = (self.time_left / duration).max(0.0);
        for ((shown, goal), exact) in
            numbers(&mut self.shown).iter_mut().zip(numbers(&mut self.goal)).zip(numbers(palette))
        {
            if is_first {
                *goal = *shown + (*goal - *shown) * onward - *exact;
            }
            *exact += *goal * left;
            *shown = *exact;
        }
        if left == 0.0 {
            self.end();
        }
    }
}

fn numbers(matrices: &mut [Affine]) -> &mut [f32] {
    bytemuck::cast_slice_mut(matrices)
}
