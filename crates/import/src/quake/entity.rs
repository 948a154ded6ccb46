use std::collections::{BTreeMap, BTreeSet};

use super::parse::{Brush, Patch};
use super::polygon::{Point, Vector, WORLD_EDGE};

/// The spawn flags that keep an entity out of a game for one player, at all three levels of skill.
const DEATHMATCH_ONLY: u32 = 256 | 512 | 1024;

/// One of a map's things: the world, a group of brushes, a door, a lamp.
#[derive(Default)]
pub(super) struct Entity<'a> {
    pub(super) line: usize,
    pub(super) properties: Vec<(&'a str, &'a str)>,
    pub(super) brushes: Vec<Brush<'a>>,
    pub(super) patches: Vec<Patch<'a>>,
}

impl<'a> Entity<'a> {
    /// The last value of a key, unless that is empty.
    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        let property = self.properties.iter().rfind(|(it, _)| it.trim().eq_ignore_ascii_case(key));
        property.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub(super) fn class(&self) -> String {
        self.get("classname").unwrap_or("entity").to_ascii_lowercase()
    }

    /// The first numbers of a value, if it has so many and they are within the world.
    pub(super) fn numbers<const N: usize>(&self, key: &str) -> Option<[f64; N]> {
        let numbers = self.get(key)?.split_whitespace().map_while(|word| word.parse::<f64>().ok());
        numbers.take_while(|number| number.abs() < WORLD_EDGE).take(N).collect::<Vec<_>>().try_into().ok()
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).map(|[number]| number)
    }

    pub(super) fn has_flags(&self, flags: u32) -> bool {
        self.get("spawnflags").and_then(|value| value.parse::<u32>().ok()).is_some_and(|set| set & flags == flags)
    }

    /// Where an entity without brushes stands.
    pub(super) fn origin(&self) -> Option<Point> {
        self.numbers("origin").filter(|_| self.brushes.is_empty() && self.patches.is_empty()).map(Point::from)
    }

    /// A place that it shows to be inside the map: a unit above its origin, which may lie on the floor. As in the
    /// compilers, an origin of zero is one that was never set.
    pub(super) fn place(&self) -> Option<Point> {
        let is_set = |origin: &Point| *origin != Point::origin() || self.class().starts_with("info_player");
        self.origin().filter(is_set).map(|origin| origin + Vector::z())
    }
}

/// Drops what TrenchBroom would not export, and what a game for one player would not start with.
pub(super) fn drop_absent(entities: &mut Vec<Entity<'_>>) {
    let mut members: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    for (index, entity) in entities.iter().enumerate().filter(|(_, it)| it.get("_tb_type") != Some("_tb_layer")) {
        members.entry(entity.get("_tb_group").or(entity.get("_tb_layer"))).or_default().push(index);
    }
    let is_omitted = |index: &usize| entities[*index].get("_tb_layer_omit_from_export") == Some("1");
    let mut pending: Vec<usize> = (0..entities.len()).filter(is_omitted).collect();
    let mut omitted = BTreeSet::new();
    while let Some(index) = pending.pop() {
        omitted.insert(index);
        // The world is the default layer, whose members name none.
        let id = entities[index].get("_tb_id");
        if id.is_some() || entities[index].class() == "worldspawn" {
            pending.extend(members.remove(&id).unwrap_or_default());
        }
    }

    for (index, entity) in entities.iter_mut().enumerate() {
        let class = entity.class();
        let is_spawned = class != "worldspawn" && class != "func_group" && !class.starts_with("func_detail");
        if omitted.contains(&index) || (is_spawned && entity.has_flags(DEATHMATCH_ONLY)) {
            let properties = if class == "worldspawn" { std::mem::take(&mut entity.properties) } else { Vec::new() };
            *entity = Entity { properties, ..Entity::default() };
        }
    }
    entities.retain(|entity| !entity.properties.is_empty() || !entity.brushes.is_empty());
}
