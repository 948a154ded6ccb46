//! Finds what the names in a scene stand for.

use std::cell::Cell;
use std::collections::BTreeMap;

use throng_ai::senses::Senses;
use throng_math::{Aabb, Point3, Rng};
use throng_model::{Level, MarkKind};
use throng_nav::{Location, NavMesh, Path, PathRules, PathSearch};
use toml::Spanned;

use super::Model;
use super::cast::Wardrobe;
use super::liquids::Liquids;
use crate::mind::Glossary;
use crate::scene::tables::{Name, Places};
use crate::scene::values::{Names, Place, StandIn, or};
use crate::scene::{Scene, SceneError, limits, written};

/// How many random places are tried as the ends of the level's longest walk.
const WALK_ENDS: usize = 48;

/// The height of a person's eyes, as a share of their own.
pub(super) const EYES: f32 = 0.92;

pub(in crate::game) struct Reader<'a> {
    pub(in crate::game) scene: &'a Scene,
    pub(in crate::game) level: &'a Level,
    /// With every door open.
    pub(in crate::game) navmesh: &'a NavMesh,
    pub(in crate::game) walking_speed: f32,
    /// The level's points in its own order, and then the scene's stand-ins for those that it lacks.
    pub(super) places: Vec<(&'a str, Point3<f32>)>,
    /// How many places have been handed out. A name with a `*` can stand for thousands.
    pub(super) places_used: Cell<usize>,
    /// The names of the groups, in the order that they have in the plan.
    pub(super) groups: Vec<&'a str>,
    /// The number of characters, if they were given in place of the scene's.
    pub(super) understudies: Option<u32>,
    pub(in crate::game) liquids: Liquids,
    pub(super) wardrobe: Wardrobe<'a>,
    pub(super) models: Vec<Model>,
}

pub(super) fn places<'a>(scene: &'a Scene, level: &'a Level, navmesh: &NavMesh) -> Vec<(&'a str, Point3<f32>)> {
    let points = level.marks.iter().filter(|mark| mark.kind == MarkKind::Point);
    let mut walk = None;
    let lacking = scene.tables.places.iter().filter(|(name, _)| level.point(name).is_none());
    let stand_ins = lacking.filter_map(|(name, stand_in)| match *stand_in {
        StandIn::At(point) => Some((&**name, point)),
        StandIn::Along(share) => {
            Some((name, along(walk.get_or_insert_with(|| longest_walk(navmesh)), share, navmesh)?))
        }
    });
    points.map(|mark| (&*mark.name, mark.points[0])).chain(stand_ins).collect()
}

/// From the place furthest from a random one to the place furthest from that, which is nearly the longest.
fn longest_walk(navmesh: &NavMesh) -> Path {
    let (mut rng, mut search, rules) = (Rng::new(0), PathSearch::new(), PathRules::default().without_links());
    let ends: Vec<_> =
        (0..WALK_ENDS).filter_map(|_| navmesh.random_point(navmesh.largest_region(), &mut rng)).collect();
    let mut furthest_from = |start: Option<Location>| {
        let paths = ends.iter().filter_map(|&end| {
            let mut path = Path::new();
            search.find_between_with(navmesh, start?, end, &rules, &mut path).ok().map(|()| path)
        });
        paths.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    };
    let outward = furthest_from(ends.first().copied());
    furthest_from(outward.end())
}

fn along(walk: &Path, share: f32, navmesh: &NavMesh) -> Option<Point3<f32>> {
    let mut left = walk.length() * share;
    for leg in walk.points().windows(2) {
        let length = (leg[1] - leg[0]).norm();
        if left < length {
            // A straight leg may pass over a dip or through a rise.
            return Some(navmesh.slide(navmesh.nearest(leg[0])?, leg[0].lerp(&leg[1], left / length)).position());
        }
        left -= length;
    }
    walk.points().last().copied()
}

/// Of some points, of which there is at least one.
pub(in crate::game) fn nearest_to(points: &[Point3<f32>], to: Point3<f32>) -> Point3<f32> {
    points.iter().copied().min_by(|a, b| (a - to).norm().total_cmp(&(b - to).norm())).unwrap_or(to)
}

impl Reader<'_> {
    /// One or more. A name that ends in `*` stands for all that begin so and go on with a number, in that number's
    /// order.
    pub(in crate::game) fn points(&self, places: &Places) -> Result<Vec<Point3<f32>>, SceneError> {
        let mut points = Vec::new();
        for place in &places.get_ref().0 {
            let name = match place {
                Place::Named(name) => name,
                &Place::At(point) => {
                    points.push(point);
                    continue;
                }
            };
            let number = |other: &str| other.strip_prefix(name.strip_suffix('*')?)?.parse::<u32>().ok();
            let numbered: BTreeMap<_, _> =
                self.places.iter().filter_map(|&(other, point)| Some((number(other)?, point))).collect();
            if numbered.is_empty() {
                points.push(
                    self.places[self.scene.find((name, places.span()), "place", self.places.iter().map(|it| it.0))?].1,
                );
            }
            points.extend(numbered.values());
            limits::PLACES.check(points.len(), self.scene, places.span())?;
        }
        self.places_used.update(|used| used + points.len());
        limits::PLACES.check(self.places_used.get(), self.scene, places.span())?;
        Ok(points)
    }

    /// The same, for places where someone must be able to stand.
    pub(in crate::game) fn ground(&self, places: &Places) -> Result<Vec<Location>, SceneError> {
        let problem = |at: Point3<f32>| format!("nobody can stand near [{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z);
        let locate = |point| self.navmesh.nearest(point).ok_or_else(|| self.scene.error(places.span(), problem(point)));
        self.points(places)?.into_iter().map(locate).collect()
    }

    /// What [`points`](Self::points) or [`ground`](Self::ground) finds, where there is a use for only one place.
    pub(in crate::game) fn only<T: Copy>(
        &self,
        places: &Places,
        find: impl FnOnce(&Self, &Places) -> Result<Vec<T>, SceneError>,
    ) -> Result<T, SceneError> {
        match find(self, places)?[..] {
            [one] => Ok(one),
            ref all => Err(self.scene.error(places.span(), format!("one place is needed here, not {}", all.len()))),
        }
    }

    pub(in crate::game) fn find_all(
        &self,
        names: &Spanned<Names>,
        sort: &str,
        known: &[&str],
    ) -> Result<Vec<usize>, SceneError> {
        names
            .get_ref()
            .0
            .iter()
            .map(|name| self.scene.find((name, names.span()), sort, known.iter().copied()))
            .collect()
    }

    /// Refuses more props or animals than a game can move.
    pub(super) fn check_things(&self) -> Result<(), SceneError> {
        let (tables, mut piles, mut props, mut animals) = (&self.scene.tables, BTreeMap::new(), 0, 0);
        for table in &tables.prop {
            for place in self.points(&table.at)? {
                let pile = piles.entry([place.x, place.y, place.z].map(|metres| metres.floor() as i32)).or_insert(0);
                (props, *pile) = (props + 1, *pile + 1);
                limits::PROPS.check(props, self.scene, table.at.span())?;
                limits::PILED_PROPS.check(*pile, self.scene, table.at.span())?;
            }
        }
        for table in &tables.flock {
            animals += self.points(&table.at)?.len() * table.count.0 as usize;
            limits::ANIMALS.check(animals, self.scene, table.at.span())?;
        }
        // They are read again for their plans.
        self.places_used.take();
        Ok(())
    }

    fn kinds(&self) -> Vec<&str> {
        self.scene.tables.kinds.iter().map(|kind| &**kind.get_ref()).collect()
    }

    pub(in crate::game) fn kind(&self, name: &Name) -> Result<u8, SceneError> {
        Ok(self.scene.find(written(name), "kind", self.kinds())? as u8)
    }

    pub(in crate::game) fn group(&self, name: &Name) -> Result<usize, SceneError> {
        self.scene.find(written(name), "group", self.groups.iter().copied())
    }

    /// One or more of the cast; all, if none is named.
    pub(in crate::game) fn characters(&self, names: Option<&Spanned<Names>>) -> Result<Vec<u32>, SceneError> {
        let known: Vec<_> = self.scene.tables.characters.keys().map(String::as_str).collect();
        let named = names.map_or(Ok(Vec::new()), |names| self.find_all(names, "character", &known))?;
        Ok(match self.understudies {
            None if !named.is_empty() => named.into_iter().map(|index| index as u32).collect(),
            count => (0..count.unwrap_or(known.len().max(1) as u32)).collect(),
        })
    }

    pub(in crate::game) fn senses(&self, name: Option<&Name>) -> Result<Senses, SceneError> {
        let (all, mut usual) = (&self.scene.tables.senses, Senses::default());
        usual.eye_height = EYES * self.navmesh.settings().agent_height;
        let Some(name) = name else { return Ok(usual) };
        self.scene.find(written(name), "set of senses", all.keys().map(String::as_str))?;
        let table = &all[name.get_ref()];
        let senses = (usual.clone())
            .with_sight(
                or(table.sight, usual.sight_range),
                table.field_of_view.map_or(usual.field_of_view, |it| it.0.to_radians()),
            )
            .with_hearing(or(table.hearing, usual.hearing))
            .with_reactions(
                or(table.sight_reaction, usual.sight_reaction),
                or(table.hearing_reaction, usual.hearing_reaction),
                or(table.telling_reaction, usual.telling_reaction),
            )
            .with_temper(or(table.vigilance, usual.vigilance), or(table.calming, usual.calming))
            .with_memory(or(table.memory, usual.memory));
        let Some(kinds) = &table.notices else { return Ok(senses) };
        Ok(senses.with_interests(self.find_all(kinds, "kind", &self.kinds())?.into_iter().map(|kind| kind as u8)))
    }

    /// A model's index, the scale at which its longest side is `size`, and its own bounds.
    pub(in crate::game) fn model(&mut self, file: &Name, size: Option<f32>) -> Result<(usize, f32, Aabb), SceneError> {
        let (scene, asset) = (self.scene, self.scene.asset(file)?);
        let index = self.models.iter().position(|model| model.name == asset.name()).unwrap_or(self.models.len());
        if index == self.models.len() {
            let character = self.wardrobe.read(&asset).map_err(|error| scene.error(file.span(), error))?;
            self.models.push(Model { name: asset.name(), character });
        }
        let bounds =
            self.models[index].character.posed(None).map_err(|error| scene.error(file.span(), error))?.bounds();
        let longest = Some(bounds.size().max()).filter(|&side| side > 0.0 && side.is_finite());
        let longest =
            longest.ok_or_else(|| scene.error(file.span(), format!("{} has nothing to draw", asset.name())))?;
        Ok((index, size.map_or(1.0, |size| size / longest), bounds))
    }

    /// A route hides a place of the same name.
    pub(super) fn glossary(&self) -> Result<Glossary, SceneError> {
        let tables = &self.scene.tables;
        let mut glossary =
            Glossary::new().with_kinds(self.kinds()).with_notes(tables.notes.iter().map(Spanned::get_ref));
        for (name, route) in &tables.routes {
            glossary = glossary.with_route(name, self.points(route)?);
        }
        Ok(self.places.iter().fold(glossary, |glossary, &(name, point)| glossary.with_place(name, point)))
    }
}
