//! The sorts of value in a scene file. Each checks itself as it is read, so that a mistake has its line.

use serde::Deserialize;
use throng_math::Point3;
use toml::Value;

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Within<const LEAST: i32, const MOST: i32>(pub(crate) f32);

/// A number above 0, and up to `MOST`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Positive<const MOST: i32>(pub(crate) f32);

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Count<const LEAST: u32, const MOST: u32>(pub(crate) u32);

pub(crate) type Share = Within<0, 1>;
pub(crate) type Metres = Positive<10_000>;
pub(crate) type Seconds = Positive<1_000_000>;
pub(crate) type Color = [Share; 3];

/// One name, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Names(pub(crate) Vec<String>);

/// One place, or a list of one or more.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Where(pub(crate) Vec<Place>);

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Named(String),
    At(Point3<f32>),
}

/// What a name stands for in a level that has no such point.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum StandIn {
    /// A share of the way along the level's longest walk.
    Along(f32),
    At(Point3<f32>),
}

/// The least of a [`Positive`], so that nothing is divided by next to nothing.
const TINY: f32 = 0.001;

fn number(value: &Value, least: f32, most: f32) -> Result<f32, String> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32);
    let found = number.map_or_else(|| format!("a {}", value.type_str()), |number| number.to_string());
    let wanted = || format!("a number from {least} to {most} is needed here, not {found}");
    number.filter(|number| (least..=most).contains(number)).ok_or_else(wanted)
}

fn point(value: &Value) -> Option<Point3<f32>> {
    let [x, y, z] = value.as_array()?.as_slice() else { return None };
    let [x, y, z] = [x, y, z].map(|coordinate| number(coordinate, -1e6, 1e6).ok());
    Some(Point3::new(x?, y?, z?))
}

impl<const LEAST: i32, const MOST: i32> TryFrom<Value> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        number(&value, LEAST as f32, MOST as f32).map(Self)
    }
}

impl<const MOST: i32> TryFrom<Value> for Positive<MOST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        number(&value, TINY, MOST as f32).map(Self)
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<Value> for Count<LEAST, MOST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let count = Some(number(&value, LEAST as f32, MOST as f32)?).filter(|count| count.fract() == 0.0);
        count.map(|count| Self(count as u32)).ok_or_else(|| "a whole number is needed here".to_owned())
    }
}

impl TryFrom<Value> for Names {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, &'static str> {
        let list = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        let names: Option<_> = list.iter().map(|name| name.as_str().map(str::to_owned)).collect();
        names.map(Self).ok_or("a \"name\" is needed here, or a [\"list\", \"of them\"]")
    }
}

impl TryFrom<Value> for Where {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, &'static str> {
        let one = |value: &Value| point(value).map(Place::At).or_else(|| Some(Place::Named(value.as_str()?.into())));
        let list = || value.as_array().filter(|list| !list.is_empty())?.iter().map(one).collect();
        let places = one(&value).map(|place| vec![place]).or_else(list);
        places.map(Self).ok_or("a place is needed here: a \"name\", [x, y, z], or a list of those")
    }
}

impl TryFrom<Value> for StandIn {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, &'static str> {
        let along = || number(&value, 0.0, 1.0).ok().map(Self::Along);
        point(&value)
            .map(Self::At)
            .or_else(along)
            .ok_or("[x, y, z] is needed here, or a share from 0 to 1 of the longest walk")
    }
}

impl<const LEAST: i32, const MOST: i32> From<Within<LEAST, MOST>> for f32 {
    fn from(number: Within<LEAST, MOST>) -> Self {
        number.0
    }
}

impl<const MOST: i32> From<Positive<MOST>> for f32 {
    fn from(number: Positive<MOST>) -> Self {
        number.0
    }
}

/// A number that may be left out.
pub(crate) fn or(number: Option<impl Into<f32>>, usual: f32) -> f32 {
    number.map_or(usual, Into::into)
}
