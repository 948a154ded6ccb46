use throng_math::setters;

/// An animation whose frames lie on a sheet in a grid, row by row.
///
/// ```
/// use throng_render::Flipbook;
///
/// let flame = Flipbook::new([0, 64, 16, 32], 6, 12.0).with_columns(4);
/// assert_eq!(flame.region(0.45), [16, 96, 16, 32]);
/// assert_eq!(flame.region(0.55), [0, 64, 16, 32]);
///
/// let puff = flame.with_looping(false);
/// assert!(puff.is_over(0.55) && puff.region(0.55) == [16, 96, 16, 32]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flipbook {
    /// The left, top, width and height of the first frame, in pixels.
    pub first: [u32; 4],
    /// How many frames there are.
    pub frames: u32,
    /// How many are in a row.
    pub columns: u32,
    /// Frames a second.
    pub rate: f32,
    /// Whether it starts again after the last frame, or stays there.
    pub looping: bool,
}

impl Flipbook {
    /// A loop of frames in one row.
    pub fn new(first: [u32; 4], frames: u32, rate: f32) -> Self {
        Self { first, frames, columns: frames, rate, looping: true }
    }

    setters! {
        with_columns: columns: u32,
        with_looping: looping: bool,
    }

    /// The [region](crate::Sprite::region) to show, some seconds after it began.
    pub fn region(&self, seconds: f32) -> [u32; 4] {
        let (count, frames, columns) = ((seconds * self.rate).floor() as i64, self.frames.max(1), self.columns.max(1));
        let frame = if self.looping { count.rem_euclid(frames.into()) } else { count.clamp(0, (frames - 1).into()) };
        let ([left, top, width, height], frame) = (self.first, frame as u32);
        let step = |start: u32, length: u32, times: u32| start.saturating_add(length.saturating_mul(times));
        [step(left, width, frame % columns), step(top, height, frame / columns), width, height]
    }

    /// Whether one that doesn't loop has shown all its frames.
    pub fn is_over(&self, seconds: f32) -> bool {
        !self.looping && seconds * self.rate >= self.frames as f32
    }
}
