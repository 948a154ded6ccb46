//! The tables of a scene file, as they are written. docs/scenes.md says what each key means.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::values::{Color, Count, Metres, Names, Positive, Seconds, Share, StandIn, Where, Within};

pub(crate) type Name = Spanned<String>;
pub(crate) type Places = Spanned<Where>;

/// Declares tables that refuse a key that they don't know.
macro_rules! tables {
    ($($name:ident { $($(#[$attribute:meta])* $key:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$attribute])* pub(crate) $key: $type,)*
        }
    )*};
}

tables! {
    Tables {
        #[serde(default)] title: String,
        #[serde(default)] brief: String,
        #[serde(default)] behaviors: Vec<Name>,
        #[serde(default)] kinds: Vec<Name>,
        #[serde(default)] notes: Vec<Name>,
        level: Level,
        #[serde(default)] places: BTreeMap<String, StandIn>,
        #[serde(default)] routes: BTreeMap<String, Places>,
        #[serde(default)] characters: BTreeMap<String, Character>,
        #[serde(default)] senses: BTreeMap<String, Senses>,
        #[serde(default)] needs: BTreeMap<Name, Seconds>,
        #[serde(default)] group: Vec<Group>,
        captain: Option<Captain>,
        #[serde(default)] object: Vec<Object>,
        #[serde(default)] prop: Vec<Prop>,
        #[serde(default)] flock: Vec<Flock>,
        #[serde(default)] light: Vec<Light>,
        #[serde(default)] door: Vec<Door>,
        player: Option<Player>,
        #[serde(default)] pickup: Vec<Pickup>,
        #[serde(default)] trigger: Vec<Trigger>,
        win: Option<Trigger>,
        lose: Option<Lose>,
        tuning: Option<Tuning>,
        difficulty: Option<Difficulties>,
    }

    Level {
        file: Name,
        scale: Option<Positive<1_000_000>>,
        #[serde(default)] up: Up,
    }

    Character {
        file: Name,
        #[serde(default)] clips: Vec<Name>,
        #[serde(default)] hide: Vec<Name>,
        idle: Option<Name>,
        walk: Option<Name>,
        run: Option<Name>,
    }

    Senses {
        notices: Option<Spanned<Names>>,
        sight: Option<Within<0, 10_000>>,
        field_of_view: Option<Within<0, 360>>,
        hearing: Option<Within<0, 100>>,
        sight_reaction: Option<Within<0, 6>>,
        hearing_reaction: Option<Within<0, 6>>,
        telling_reaction: Option<Within<0, 6>>,
        vigilance: Option<Within<0, 100>>,
        calming: Option<Within<0, 100>>,
        memory: Option<Within<1, 1_000_000>>,
    }

    Group {
        name: Name,
        count: Option<Count<0, 1_000_000>>,
        #[serde(default)] crowd: bool,
        character: Option<Spanned<Names>>,
        tint: Option<Color>,
        behavior: Option<Name>,
        senses: Option<Name>,
        at: Option<Places>,
        radius: Option<Within<0, 10_000>>,
        toward: Option<Places>,
        near: Option<Places>,
        speed: Option<Within<0, 30>>,
        kind: Option<Name>,
        fallen_kind: Option<Name>,
        #[serde(default)] opens_doors: bool,
        wariness: Option<Within<0, 1000>>,
        march: Option<March>,
    }

    March {
        route: Places,
        ahead: Option<Within<0, 100>>,
        separation: Option<Within<0, 100>>,
        cohesion: Option<Within<0, 100>>,
        alignment: Option<Within<0, 100>>,
    }

    Captain {
        group: Name,
        commands: Name,
        defends: Places,
        from: Places,
        within: Option<Metres>,
        widest: Option<Metres>,
    }

    Object {
        at: Places,
        toward: Option<Places>,
        away_from: Option<Places>,
        seconds: Option<Seconds>,
        #[serde(default)] pose: Pose,
        gives: BTreeMap<Name, Share>,
    }

    Prop {
        model: Name,
        at: Places,
        size: Option<Positive<100>>,
        mass: Option<Positive<1_000_000>>,
    }

    Flock {
        model: Name,
        count: Count<0, 10_000>,
        at: Places,
        radius: Option<Metres>,
        size: Option<Positive<100>>,
        speed: Option<Positive<100>>,
        spacing: Option<Within<1, 1000>>,
        #[serde(default)] flies: bool,
    }

    Light {
        at: Places,
        height: Option<Within<-1000, 1000>>,
        color: Option<Color>,
        intensity: Option<Within<0, 100_000_000>>,
        range: Option<Metres>,
    }

    Door {
        name: Name,
        open: Option<bool>,
        worked_from: Option<Places>,
        hinge: Option<Places>,
        seconds: Option<Positive<600>>,
    }

    Player {
        at: Places,
        toward: Option<Places>,
        kind: Option<Name>,
        character: Option<Spanned<Names>>,
        tint: Option<Color>,
        sneak: Option<Positive<30>>,
        walk: Option<Positive<30>>,
        run: Option<Positive<30>>,
    }

    Pickup {
        name: Name,
        model: Name,
        at: Places,
        size: Option<Positive<100>>,
        message: Option<String>,
    }

    Trigger {
        at: Places,
        radius: Option<Metres>,
        carrying: Option<Spanned<Names>>,
        message: Option<String>,
        open: Option<Spanned<Names>>,
        shut: Option<Spanned<Names>>,
        alarm: Option<Metres>,
        ends: Option<Ending>,
    }

    Lose {
        message: Option<String>,
        after: Option<Seconds>,
    }

    Tuning {
        daylight: Option<Share>,
        knockout: Option<Within<0, 1_000_000>>,
        near: Option<Metres>,
        far: Option<Metres>,
        think_budget: Option<Count<1, 10_000_000>>,
    }

    Difficulties {
        easy: Option<Difficulty>,
        normal: Option<Difficulty>,
        hard: Option<Difficulty>,
    }

    Difficulty {
        health: Option<Count<1, 1000>>,
        vigilance: Option<Within<0, 10>>,
        slowness: Option<Within<0, 10>>,
        swordplay: Option<Share>,
        archery: Option<Share>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pose {
    #[default]
    Stand,
    Sit,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Win,
    Lose,
}
