/// The times of some keys, in seconds: at least two, strictly rising.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyTimes {
    times: Box<[f32]>,
    /// On average.
    frames_per_second: f32,
}

impl KeyTimes {
    pub(crate) fn new(times: Vec<f32>) -> Self {
        Self { frames_per_second: (times.len() - 1) as f32 / (times[times.len() - 1] - times[0]), times: times.into() }
    }

    pub(crate) fn as_slice(&self) -> &[f32] {
        &self.times
    }

    /// The frame before a time, and how far the time is toward the next. NaN counts as the start.
    #[inline(always)]
    pub(crate) fn locate(&self, time: f32) -> (usize, f32) {
        let (times, last) = (&*self.times, self.times.len() - 1);
        let time = time.max(times[0]).min(times[last]);
        // Most clips are baked at a steady rate, and then this guess saves the search.
        let mut frame = (((time - times[0]) * self.frames_per_second) as u32 as usize).min(last - 1);
        if !(times[frame]..=times[frame + 1]).contains(&time) {
            frame = times[1..last].partition_point(|&start| start <= time);
        }
        (frame, (time - times[frame]) / (times[frame + 1] - times[frame]))
    }
}
