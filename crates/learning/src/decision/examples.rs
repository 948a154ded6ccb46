//! What a tree is learned from.

use std::collections::VecDeque;

use super::Question;
use crate::LearnError;
use crate::error::{check_count, check_finite, check_index, check_length};

const MAX_FEATURES: usize = 256;
const MAX_NAMES: usize = 256;
const MAX_CAPACITY: usize = 1_000_000;

/// Something that is known of every case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    pub(super) name: String,
    /// The names of a discrete feature's values.
    pub(super) values: Option<Vec<String>>,
}

impl Feature {
    /// Any finite number, such as a distance.
    pub fn continuous(name: &str) -> Self {
        Self { name: name.to_owned(), values: None }
    }

    /// One of `2..=256` values with no order, such as a weapon. A case gives its place in the list: `0.0`, `1.0`, ….
    pub fn discrete(name: &str, values: &[&str]) -> Self {
        Self { name: name.to_owned(), values: Some(owned(values)) }
    }

    pub(super) fn check_value(&self, value: f32) -> Result<(), LearnError> {
        check_finite("a feature's value", value)?;
        match &self.values {
            Some(names) if value.fract() != 0.0 || !(0.0..names.len() as f32).contains(&value) => {
                let (name, count) = (&self.name, names.len());
                Err(LearnError::Inconsistent(format!("`{name}` is {value}, but must be a whole number in 0..{count}")))
            }
            _ => Ok(()),
        }
    }
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// The features and the classes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Schema {
    pub(super) features: Vec<Feature>,
    pub(super) classes: Vec<String>,
}

impl Schema {
    pub(super) fn new(features: Vec<Feature>, classes: Vec<String>) -> Result<Self, LearnError> {
        check_count("the number of features", features.len(), 1..=MAX_FEATURES)?;
        check_count("the number of classes", classes.len(), 2..=MAX_NAMES)?;
        for values in features.iter().flat_map(|feature| &feature.values) {
            check_count("the number of a discrete feature's values", values.len(), 2..=MAX_NAMES)?;
        }
        Ok(Self { features, classes })
    }

    pub(super) fn check_values(&self, values: &[f32]) -> Result<(), LearnError> {
        check_length("values", values.len(), self.features.len())?;
        self.features.iter().zip(values).try_for_each(|(feature, &value)| feature.check_value(value))
    }

    pub(super) fn is_discrete(&self, feature: usize) -> bool {
        self.features[feature].values.is_some()
    }

    pub(super) fn says_yes(&self, Question { feature, value }: Question, values: &[f32]) -> bool {
        if self.is_discrete(feature) { values[feature] == value } else { values[feature] < value }
    }
}

/// The latest cases whose classes are known. When it is full, a new one takes the place of the oldest.
#[derive(Clone, Debug, PartialEq)]
pub struct Examples {
    pub(super) schema: Schema,
    pub(super) capacity: usize,
    /// The oldest first.
    pub(super) cases: VecDeque<(Box<[f32]>, u8)>,
}

impl Examples {
    /// Room for `1..=1_000_000` cases, of `1..=256` features and `2..=256` classes.
    pub fn new(features: Vec<Feature>, classes: &[&str], capacity: usize) -> Result<Self, LearnError> {
        Self::of_schema(Schema::new(features, owned(classes))?, capacity)
    }

    pub(super) fn of_schema(schema: Schema, capacity: usize) -> Result<Self, LearnError> {
        check_count("the capacity", capacity, 1..=MAX_CAPACITY)?;
        Ok(Self { schema, capacity, cases: VecDeque::new() })
    }

    /// Adds a case: a value for each feature, and its class.
    pub fn push(&mut self, values: &[f32], class: usize) -> Result<(), LearnError> {
        self.schema.check_values(values)?;
        check_index("the class", class, self.schema.classes.len())?;
        if self.cases.len() == self.capacity {
            self.cases.pop_front();
        }
        self.cases.push_back((values.into(), class as u8));
        Ok(())
    }

    /// How many cases it holds.
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }
}
