use std::fmt;
use std::ops::RangeInclusive;

/// The significant digits that a message gives.
const DIGITS: usize = 6;

/// A number that was refused because it is NaN or outside its range. The errors of the other crates hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutOfRange {
    /// What the number is, in words. The wording may change.
    pub name: &'static str,
    /// The number.
    pub value: f32,
    /// The least that it may be.
    pub min: f32,
    /// The most that it may be.
    pub max: f32,
    unit: &'static str,
}

#[doc(hidden)]
impl OutOfRange {
    pub const FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;
    pub const POSITIVE: RangeInclusive<f32> = f32::MIN_POSITIVE..=f32::MAX;
    pub const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;

    pub const fn new(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Self {
        Self { name, value, min: *range.start(), max: *range.end(), unit: "" }
    }

    #[inline]
    pub fn check(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        Self::check_in(name, value, range, "")
    }

    /// The message ends with `unit`.
    #[inline]
    pub fn check_in(
        name: &'static str,
        value: f32,
        range: RangeInclusive<f32>,
        unit: &'static str,
    ) -> Result<(), Self> {
        if range.contains(&value) { Ok(()) } else { Err(Self { unit, ..Self::new(name, value, range) }) }
    }
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, min, max] = [self.value, self.min, self.max].map(rounded);
        // Rounding must not make the number look allowed.
        let value = if value == min || value == max { self.value } else { value };
        write!(f, "{} is {value}, but must be ", self.name)?;
        match (self.min, self.max) {
            (f32::NEG_INFINITY, f32::INFINITY) => write!(f, "a number"),
            (f32::MIN, f32::MAX) => write!(f, "finite"),
            (f32::MIN_POSITIVE, f32::MAX) => write!(f, "finite and above 0"),
            (_, f32::MAX) => write!(f, "finite and at least {min}"),
            (_, f32::INFINITY) => write!(f, "at least {min}"),
            _ => write!(f, "from {min} to {max}"),
        }?;
        if self.unit.is_empty() { Ok(()) } else { write!(f, " {}", self.unit) }
    }
}

impl std::error::Error for OutOfRange {}

/// A number without the tail that arithmetic leaves on it.
fn rounded(value: f32) -> f32 {
    format!("{value:.0$e}", DIGITS - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(value: f32, range: RangeInclusive<f32>) -> String {
        OutOfRange::check("it", value, range).unwrap_err().to_string()
    }

    #[test]
    fn the_message_says_what_is_allowed_in_plain_words() {
        assert_eq!(message(2.0, 0.0..=1.7 * 0.99), "it is 2, but must be from 0 to 1.683");
        assert_eq!(message(0.0, OutOfRange::POSITIVE), "it is 0, but must be finite and above 0");
        assert_eq!(message(f32::INFINITY, OutOfRange::NOT_NEGATIVE), "it is inf, but must be finite and at least 0");
        assert_eq!(message(f32::NAN, OutOfRange::FINITE), "it is NaN, but must be finite");
        assert_eq!(message(-1.0, 1.0..=f32::INFINITY), "it is -1, but must be at least 1");
    }

    #[test]
    fn a_number_just_past_its_limit_is_not_rounded_onto_it() {
        assert_eq!(message(1.0_f32.next_up(), 0.0..=1.0), "it is 1.0000001, but must be from 0 to 1");
    }
}
