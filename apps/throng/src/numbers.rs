//! Numbers and points as they are typed on the command line.

use std::ops::RangeInclusive;

use throng_math::Point3;

/// Reads a number that is neither NaN nor infinite.
pub(crate) fn finite(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// A parser of numbers in a range.
pub(crate) fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = finite(text).filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// Reads `x,y,z`.
pub(crate) fn point(text: &str) -> Result<Point3<f32>, String> {
    let numbers: Option<Vec<f32>> = text.split(',').map(finite).collect();
    let coordinates = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok());
    coordinates.map(Point3::from).ok_or_else(|| "expected a point, such as -3,0,2.5".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_three_finite_numbers() {
        assert_eq!(point("-3, 0,2.5e1"), Ok(Point3::new(-3.0, 0.0, 25.0)));
        assert!(["", "1,2", "1,2,3,4", "1,nan,3", "1,1e99,3", "1 2 3"].iter().all(|text| point(text).is_err()));
    }

    #[test]
    fn a_range_includes_its_ends() {
        assert_eq!(
            ["-1", "0", "2", "nan"].map(|text| within(0.0..=2.0)(text).ok()),
            [None, Some(0.0), Some(2.0), None]
        );
    }
}
