//! What the garrison has learnt of the ground.

use std::collections::VecDeque;

use throng_ai::influence::{Falloff, InfluenceMap, LayerId};
use throng_ai::senses::Alertness;
use throng_math::{Point3, scalar};
use throng_nav::NavMesh;
use throng_store::StateHasher;

use super::Game;
use super::rules::Rules;

/// The seconds between two reports of where a player has been seen.
const REPORTING: f32 = 1.0;

/// How far a sighting and a fall colour the ground, in metres, and the seconds in which they halve.
const SIGHTING: (f32, f32) = (12.0, 600.0);
const FALL: (f32, f32) = (7.0, 90.0);

/// The map's cells are this many metres wide, or more so that there are no more than this many to a side.
const CELLS: (f32, f32) = (2.0, 256.0);

/// The steps of the map's pass that are done in a second.
const MAP_BUDGET: f32 = 12_000.0;

/// The most marks that are kept for a save or a restart.
const MOST_MARKS: usize = 256;

/// Where players have been seen, and where guards have fallen.
#[derive(Clone, Debug)]
pub(super) struct Lore {
    map: InfluenceMap,
    /// Of sightings, and of falls.
    layers: [LayerId; 2],
    marks: VecDeque<Mark>,
    /// Seconds.
    time: f64,
}

/// Something that happened, with the share of it that was left at some time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) is_fall: bool,
    pub(super) place: Point3<f32>,
    pub(super) strength: f32,
    pub(super) time: f64,
}

impl Lore {
    pub(super) fn new(navmesh: &NavMesh) -> Result<Self, throng_ai::AiError> {
        let mut map = InfluenceMap::on_navmesh(navmesh, (navmesh.bounds().size().max() / CELLS.1).max(CELLS.0))?;
        let [sightings, falls] =
            [SIGHTING, FALL].map(|(reach, half_life)| map.add_lasting_layer(Falloff::Linear { reach }, half_life));
        Ok(Self { map, layers: [sightings?, falls?], marks: VecDeque::new(), time: 0.0 })
    }

    /// What the wary keep away from, once there is any.
    pub(super) fn danger(&self) -> Option<impl Fn(Point3<f32>) -> f32 + Sync> {
        self.marks.iter().any(|mark| mark.is_fall).then_some(|point| self.map.value(self.layers[1], point))
    }

    pub(super) fn sightings_at(&self, point: Point3<f32>) -> f32 {
        self.map.value(self.layers[0], point)
    }

    /// The marks, as faint as they are by now.
    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.marks.iter().map(|mark| {
            let half_life = if mark.is_fall { FALL.1 } else { SIGHTING.1 };
            Mark { strength: mark.strength * scalar::pow(0.5, (self.time - mark.time) as f32 / half_life), ..*mark }
        })
    }

    pub(super) fn sightings(&self) -> impl Iterator<Item = Mark> {
        self.marks().filter(|mark| !mark.is_fall)
    }

    fn mark(&mut self, is_fall: bool, place: Point3<f32>, strength: f32) {
        if self.map.mark(self.layers[usize::from(is_fall)], place, strength).is_ok() {
            self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS - 1));
            self.marks.push_back(Mark { is_fall, place, strength, time: self.time });
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        self.map.hash_into(hasher);
        for &Mark { is_fall, place, strength, time } in &self.marks {
            hasher.write(&[place.x, place.y, place.z, strength, is_fall.into()]);
            hasher.write(&time);
        }
    }
}

/// The garrison's influence map, and its layers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Influence<'a> {
    /// The map.
    pub map: &'a InfluenceMap,
    /// Where players have been seen.
    pub sightings: LayerId,
    /// Where guards have fallen.
    pub falls: LayerId,
}

impl Game {
    /// What the garrison has learned of the ground.
    pub fn influence(&self) -> Influence<'_> {
        let [sightings, falls] = self.play.lore.layers;
        Influence { map: &self.play.lore.map, sightings, falls }
    }
}

impl Rules<'_> {
    pub(super) fn recall(&mut self, marks: impl Iterator<Item = Mark>) {
        marks.for_each(|mark| self.play.lore.mark(mark.is_fall, mark.place, mark.strength));
    }

    pub(super) fn note_loss(&mut self, place: Point3<f32>) {
        self.play.lore.mark(true, place, 1.0);
    }

    pub(super) fn gather_lore(&mut self) {
        if self.is_time_for(REPORTING) {
            (0..self.play.players.len()).for_each(|player| self.report_sighting(player));
        }
        let (dt, lore) = (self.dt(), &mut self.play.lore);
        lore.time += f64::from(dt);
        if !lore.marks.is_empty() {
            lore.map.update(dt, (MAP_BUDGET * dt) as u32).expect("a tick lasts a second at most");
        }
    }

    /// Only what a guard has seen goes on the map.
    fn report_sighting(&mut self, player: usize) {
        let mut sightings =
            (self.play.players.len()..self.crowd_start()).filter_map(|guard| self.sighting(guard, player));
        let seen = sightings.find(|belief| belief.alertness > Alertness::Calm).map(|belief| belief.position);
        seen.into_iter().for_each(|place| self.play.lore.mark(false, place, 1.0));
    }
}
