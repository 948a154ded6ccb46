use crate::keys::Keys;
use crate::{Interpolation, KeyError};

/// `N` plain numbers that change with time: one for a light's strength or a footstep's weight, four for a colour.
///
/// It means nothing to a skeleton; sample it at the time of the clip that it goes with. Colours should be linear.
///
/// ```
/// use throng_animation::{Curve, Interpolation};
///
/// let glow = Curve::new(Interpolation::Linear, vec![0.0, 2.0], vec![[0.0, 0.0, 0.0], [1.0, 0.5, 0.0]])?;
/// assert_eq!(glow.sample(1.0), [0.5, 0.25, 0.0]);
/// # Ok::<(), throng_animation::KeyError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve<const N: usize> {
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<[f32; N]>,
}

impl<const N: usize> Curve<N> {
    /// A curve with a value for each time, or three for a [spline](Interpolation::CubicSpline).
    pub fn new(interpolation: Interpolation, times: Vec<f32>, values: Vec<[f32; N]>) -> Result<Self, KeyError> {
        let curve = Self { interpolation, times, values };
        curve.keys().check()?;
        Ok(curve)
    }

    /// The value at a time in seconds. Outside its keys, it holds the first or the last.
    pub fn sample(&self, time: f32) -> [f32; N] {
        let mut value = [0.0; N];
        self.keys().sample(time, &mut value);
        value
    }

    fn keys(&self) -> Keys<'_> {
        let (times, values) = (&self.times, self.values.as_flattened());
        Keys { interpolation: self.interpolation, times, values, width: N, are_rotations: false }
    }
}
