//! The sounds that no event starts: the crowd's murmur, animals, and arrows in the air.

use anyhow::Result;
use throng_audio::{Effect, Playback, Source, Voice};
use throng_math::{Point3, Vector3};
use throng_world::game::{Game, Thing};

use super::ear::Ear;

/// How many times a second the murmur and the room are brought up to date.
const SURVEYS: u32 = 8;

/// Metres. Those within the first count in full toward the murmur, and those beyond the second not at all.
const CLOSE: f32 = 6.0;
const EARSHOT: f32 = 50.0;

/// So many who are close make a murmur of the greatest gain.
const THRONG: f32 = 60.0;
const LOUDEST_MURMUR: f32 = 0.5;

/// An animal calls about once in so many seconds, and is at its full level out to so many metres.
const CALL_INTERVAL: f32 = 35.0;
const CALL_DISTANCE: f32 = 4.0;

/// What flies faster than this many metres a second hisses.
const HISSING_SPEED: f32 = 18.0;

#[derive(Default)]
pub(super) struct Ambience {
    murmur: Option<Voice>,
    /// By the thing's id.
    hisses: Vec<(u64, Voice)>,
}

impl Ambience {
    /// Call it after each tick.
    pub(super) fn follow(&mut self, ear: &mut Ear, game: &Game) -> Result<()> {
        let rate = game.settings().tick_rate;
        let period = rate.div_ceil(SURVEYS);
        if game.ticks().is_multiple_of(period.into()) {
            ear.take_bearings(game)?;
            self.murmur(ear, game)?;
            calls(ear, game, period as f32 / rate as f32)?;
        }
        self.hiss(ear, game)
    }

    /// One voice stands for the crowd. It comes from the middle of those who are near, by the way that sound takes.
    fn murmur(&mut self, ear: &mut Ear, game: &Game) -> Result<()> {
        let (everyone, listener) = (game.world().crowd().positions(), ear.listener.position);
        let (mut power, mut pull, mut nearest) = (0.0, Vector3::zeros(), (f32::MAX, listener));
        for feet in &everyone[everyone.len() - game.crowd_size()..] {
            let (head, distance) = (feet + Vector3::y(), (feet - listener).norm());
            let share = if distance < EARSHOT { CLOSE / distance.max(CLOSE) } else { 0.0 };
            (power, pull) = (power + share * share, pull + (head - listener) * share * share);
            nearest = if distance < nearest.0 { (distance, head) } else { nearest };
        }
        // The middle may be inside a wall, so it gives the direction and the nearest gives the muffling.
        let way = ear.route_from(game, nearest.1, EARSHOT).filter(|_| power > 0.0);
        let gain = way.map_or(0.0, |_| LOUDEST_MURMUR * (power / THRONG).min(1.0).sqrt());
        let source = way.map_or_else(Source::everywhere, |way| {
            let is_round_a_corner = way.muffling > 0.0;
            Source::routed(
                CLOSE,
                way.muffling,
                if is_round_a_corner { way.heard_from } else { listener + pull / power },
            )
        });

        let playback = Playback::default().with_looping(true).with_spread(0.7).with_reference_distance(CLOSE);
        match self.murmur {
            Some(voice) => _ = (ear.stage.set_source(voice, &source)?, ear.stage.set_gain(voice, gain)?),
            None => {
                let sound = ear.take(Effect::Murmur);
                self.murmur = Some(ear.stage.play(&sound, &source, &playback.with_gain(gain))?);
            }
        }
        Ok(())
    }

    /// Each arrow has a voice while it flies, so that one that passes drops in pitch.
    fn hiss(&mut self, ear: &mut Ear, game: &Game) -> Result<()> {
        let mut landed = std::mem::take(&mut self.hisses);
        for thing in game.things().filter(|thing| !thing.is_alive && thing.velocity.norm() > HISSING_SPEED) {
            let source = Source::at(place_of(&thing)).with_velocity(thing.velocity);
            let voice = match landed.iter().position(|&(id, _)| id == thing.id) {
                Some(index) => landed.swap_remove(index).1,
                None => {
                    let sound = ear.take(Effect::ArrowFlight);
                    ear.stage.play(&sound, &source, &Playback::default().with_looping(true).with_gain(0.5))?
                }
            };
            ear.stage.set_source(voice, &source)?;
            self.hisses.push((thing.id, voice));
        }
        landed.into_iter().for_each(|(_, voice)| _ = ear.stage.stop(voice));
        Ok(())
    }
}

/// Gives each animal its chance to call in some seconds. One whose model can fly chirps, and any other bleats.
fn calls(ear: &mut Ear, game: &Game, seconds: f32) -> Result<()> {
    for animal in game.things().filter(|thing| thing.is_alive) {
        if ear.rng.chance(seconds / CALL_INTERVAL) {
            let flies = game.setup().models()[animal.model].character.clips_called("Fly").next().is_some();
            let (effect, mouth) =
                (if flies { Effect::Chirp } else { Effect::Bleat }, place_of(&animal) + Vector3::y() * 0.5);
            ear.play(game, effect, mouth, Playback::default().with_gain(0.6).with_reference_distance(CALL_DISTANCE))?;
        }
    }
    Ok(())
}

fn place_of(thing: &Thing) -> Point3<f32> {
    thing.placement.translation().into()
}
