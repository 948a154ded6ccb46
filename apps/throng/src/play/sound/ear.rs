//! The listener, the way that each sound takes to it, and the room that it is in.

use anyhow::Result;
use throng_audio::{Effect, Listener, Playback, Room, Sound, Source, Stage, Voice};
use throng_math::{Point3, Ray, Rng, Vector3};
use throng_visibility::{Hearing, SoundRoute};
use throng_world::game::Game;

use crate::play::follow::level_only;

/// How many takes there are of each effect that doesn't loop, and by what share a pitch may stray.
const TAKES: u64 = 3;
const DETUNING: f32 = 0.06;

/// A sound is followed for this many times the distance out to which it is at its full level.
const CARRY: f32 = 16.0;

/// Metres. Under a ceiling that is higher than the first, the listener is out of doors. No wall is further than the
/// next.
const HIGHEST_CEILING: f32 = 12.0;
const FURTHEST_WALL: f32 = 25.0;

/// A sound that lasts longer than this many seconds has its way found again as the listener moves.
const LINGERING: f32 = 1.5;

pub(super) struct Ear {
    pub(super) stage: Stage,
    pub(super) listener: Listener,
    pub(super) rng: Rng,
    hearing: Hearing,
    takes: Vec<(Effect, Vec<Sound>)>,
    /// Each with its place and its reach.
    lingering: Vec<(Voice, Point3<f32>, f32)>,
}

impl Ear {
    pub(super) fn new(stage: Stage) -> Self {
        let takes = |&effect: &Effect| {
            let count = if effect.is_loop() || effect == Effect::Bell { 1 } else { TAKES };
            (effect, (0..count).map(|seed| Sound::generate(effect, seed)).collect())
        };
        Self {
            stage,
            listener: Listener::default(),
            rng: Rng::new(0),
            hearing: Hearing::new(),
            takes: Effect::ALL.iter().map(takes).collect(),
            lingering: Vec::new(),
        }
    }

    /// One of an effect's takes.
    pub(super) fn take(&mut self, effect: Effect) -> Sound {
        let (_, takes) = self.takes.iter().find(|(other, _)| *other == effect).expect("every effect was generated");
        takes[self.rng.below(takes.len() as u32) as usize].clone()
    }

    /// The way from a place through portals and doors, unless there is none within some metres.
    pub(super) fn route_from(&mut self, game: &Game, place: Point3<f32>, reach: f32) -> Option<SoundRoute> {
        let is_shut = |door: u32| game.doors().get(door as usize).is_some_and(|door| door.openness == 0.0);
        let listener = Some(self.listener.position).filter(|listener| (listener - place).norm() < reach)?;
        self.hearing.route_within(game.setup().rooms(), place, listener, reach, is_shut)
    }

    fn source_at(&mut self, game: &Game, place: Point3<f32>, reach: f32) -> Option<Source> {
        self.route_from(game, place, reach)
            .map(|route| Source::routed(route.distance, route.muffling, route.heard_from))
    }

    /// Plays an effect once, if it can be heard.
    pub(super) fn play(&mut self, game: &Game, effect: Effect, place: Point3<f32>, playback: Playback) -> Result<()> {
        let reach = playback.reference_distance * CARRY;
        let Some(source) = self.source_at(game, place, reach) else { return Ok(()) };
        let pitch = if effect == Effect::Bell { 1.0 } else { 1.0 + self.rng.range(-DETUNING..DETUNING) };
        let sound = self.take(effect);
        let voice = self.stage.play(&sound, &source, &playback.with_pitch(pitch))?;
        self.lingering.extend((sound.duration() > LINGERING).then_some((voice, place, reach)));
        Ok(())
    }

    /// Finds the room again, and the ways of the sounds that linger.
    pub(super) fn take_bearings(&mut self, game: &Game) -> Result<()> {
        self.lingering.retain(|&(voice, ..)| self.stage.is_playing(voice));
        for index in 0..self.lingering.len() {
            let (voice, place, reach) = self.lingering[index];
            if let Some(source) = self.source_at(game, place, reach) {
                self.stage.set_source(voice, &source)?;
            }
        }
        Ok(self.stage.set_room(&room_around(game, self.listener.position))?)
    }
}

/// The box that rays along the axes find, if there is a ceiling.
fn room_around(game: &Game, place: Point3<f32>) -> Room {
    let (world, filter) = (game.world(), level_only(game));
    let wall = |way, reach| Some(world.physics()?.cast_ray(&Ray::new(place, way), reach, filter).ok()??.t);
    let across =
        |axis: Vector3<f32>| [axis, -axis].map(|way| wall(way, FURTHEST_WALL).unwrap_or(FURTHEST_WALL)).iter().sum();
    let size = || {
        Vector3::new(across(Vector3::x()), across(Vector3::y()), across(Vector3::z())).map(|side: f32| side.max(1.0))
    };
    wall(Vector3::y(), HIGHEST_CEILING).map_or_else(Room::open_air, |_| Room::cuboid(size()))
}
