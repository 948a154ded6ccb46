//! What a game sounds like. It only listens to the game, and never changes it.

mod ambience;
mod ear;

use anyhow::Result;
use throng_animation::Gait;
use throng_audio::{Effect, Listener, MixSettings, Playback, Stage};
use throng_crowd::AgentId;
use throng_math::{Point3, Vector3};
use throng_world::game::{Game, GameEvent, Noise, Pace};

use self::ambience::Ambience;
use self::ear::Ear;
use super::keys;
use crate::console;
use crate::speaker::Speaker;
use crate::window::Hands;

/// Footsteps are heard from so many metres, and from so many of the nearest.
const STEPS_WITHIN: f32 = 12.0;
const MOST_WALKERS: usize = 12;

/// The gain of a footstep at a walk, and of a sneaking player's.
const STEP_GAIN: f32 = 0.25;
const SNEAKING_GAIN: f32 = 0.04;

/// A soundscape on the sound device.
pub(super) struct Sound {
    scape: Soundscape,
    speaker: Speaker,
}

impl Sound {
    /// With no device it says so, and there is none.
    pub(super) fn open() -> Option<Self> {
        let (stage, mixer) = Stage::new(MixSettings::default()).expect("the default settings are valid");
        let mut speaker = Speaker::open(mixer);
        speaker.poll().then(|| Self { scape: Soundscape::new(stage), speaker })
    }

    /// The listener faces as the camera does. It is at the player's head in a game that is `followed`.
    pub(super) fn respond(&mut self, hands: &Hands<'_>, followed: Option<&Game>) {
        let head = |game: &Game| {
            let (crowd, height) = (game.world().crowd(), game.world().navmesh().settings().agent_height);
            (crowd.positions()[0] + Vector3::y() * 0.85 * height, crowd.velocities()[0])
        };
        let (place, velocity) = followed.map_or((hands.camera.eye, Vector3::zeros()), head);
        let ahead = keys::ahead(&hands.camera);
        self.scape.ear.listener = Listener::new(place, Vector3::new(ahead.x, 0.0, ahead.y)).with_velocity(velocity);
        self.scape.ear.stage.set_paused(hands.is_paused);
    }

    pub(super) fn before_tick(&mut self, game: &Game) {
        self.scape.before_tick(game);
    }

    /// Returns whether there still is sound.
    pub(super) fn after_tick(&mut self, game: &Game, events: &[GameEvent]) -> bool {
        let warn = |error: &anyhow::Error| console::tell("warning", format_args!("{error:#}; going on without sound"));
        self.speaker.poll() && self.scape.after_tick(game, events).inspect_err(warn).is_ok()
    }
}

struct Soundscape {
    ear: Ear,
    ambience: Ambience,
    /// Those who were nearest before the tick, with their distances and their gaits then.
    walkers: Vec<(f32, AgentId, Gait)>,
}

impl Soundscape {
    fn new(stage: Stage) -> Self {
        Self { ear: Ear::new(stage), ambience: Ambience::default(), walkers: Vec::new() }
    }

    fn before_tick(&mut self, game: &Game) {
        let (crowd, listener) = (game.world().crowd(), self.ear.listener.position);
        let everyone = crowd.positions().iter().zip(crowd.ids()).zip(game.world().gaits());
        let everyone = everyone.map(|((feet, &agent), &gait)| ((feet - listener).norm(), agent, gait));
        self.walkers.clear();
        self.walkers.extend(everyone.filter(|&(distance, ..)| distance < STEPS_WITHIN));
        self.walkers.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.walkers.truncate(MOST_WALKERS);
    }

    fn after_tick(&mut self, game: &Game, events: &[GameEvent]) -> Result<()> {
        self.ear.stage.set_listener(&self.ear.listener)?;
        for event in events {
            if let GameEvent::Sound(noise, place) = *event {
                self.make(game, noise, place)?;
            }
        }
        self.footsteps(game)?;
        self.ambience.follow(&mut self.ear, game)
    }

    fn make(&mut self, game: &Game, noise: Noise, place: Point3<f32>) -> Result<()> {
        // With the metres out to which each is at its full level.
        let (effect, metres) = match noise {
            Noise::Blow => (Effect::Blow, 3.0),
            Noise::Bowstring => (Effect::ArrowRelease, 5.0),
            Noise::Arrow => (Effect::ArrowStrike, 3.0),
            Noise::Stone => (Effect::Clatter, 4.0),
            Noise::Door => (Effect::Door, 3.0),
            Noise::Shout => (Effect::Shout, 4.0),
            Noise::Bell => (Effect::Bell, 30.0),
            _ => return Ok(()),
        };
        self.ear.play(game, effect, place, Playback::default().with_reference_distance(metres))
    }

    fn footsteps(&mut self, game: &Game) -> Result<()> {
        let (world, crowd) = (game.world(), game.world().crowd());
        for &(_, agent, before) in &self.walkers {
            let Some(index) = crowd.index_of(agent).filter(|_| !world.is_down(agent)) else { continue };
            let (player, gait) = (game.players().get(index), world.gaits()[index]);
            let is_in_the_air = player.map_or(crowd.link_moves()[index].is_some(), |_| !world.is_on_the_ground(agent));
            let locomotion = world.content().character(world.kinds()[index]).filter(|_| !is_in_the_air);
            if locomotion.is_some_and(|locomotion| locomotion.footsteps(before, gait).next().is_some()) {
                let sneaks = player.is_some_and(|player| player.pace == Pace::Sneak);
                let gain = if sneaks { SNEAKING_GAIN } else { STEP_GAIN * gait.pace() };
                // Just off the ground, so that it is in the room.
                let place = crowd.positions()[index] + Vector3::y() * 0.2;
                self.ear.play(game, Effect::Footstep, place, Playback::default().with_gain(gain))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use throng_audio::Recording;
    use throng_jobs::Jobs;
    use throng_math::Vector2;
    use throng_world::game::{GameSettings, Input, Loading, Move, Setup};
    use throng_world::scene::Scene;

    use super::*;

    /// The power in the left and the right channel over two seconds, for a listener who faces -Z in an open yard.
    fn hear(crowd: u32, pace: Option<Pace>, noise: Option<Point3<f32>>) -> [f32; 2] {
        let (folder, jobs) = (tempfile::tempdir().unwrap(), Jobs::serial());
        std::fs::write(folder.path().join("yard.obj"), "v -15 0 -15\nv -15 0 15\nv 15 0 15\nv 15 0 -15\nf 1 2 3 4\n")
            .unwrap();
        let text = "level.file = 'yard.obj'\nplaces.start = [0, 0, 0]\nplayer.at = 'start'\n";
        let setup =
            Setup::load(&Scene::parse(folder.path().join("scene.toml"), text).unwrap(), Loading::default(), &jobs);
        let mut game = Game::new(&setup.unwrap(), GameSettings::default().with_crowd(crowd)).unwrap();

        let (stage, mixer) = Stage::new(MixSettings::default()).unwrap();
        let (mut scape, mut recording) = (Soundscape::new(stage), Recording::new(mixer));
        let inputs = pace.map(|pace| Input::Player(0, Move::Go(Vector2::y(), pace)));
        let mut noise = noise.map(|place| GameEvent::Sound(Noise::Stone, place));
        for _ in 0..120 {
            scape.ear.listener.position = game.world().crowd().positions()[0] + Vector3::y() * 1.5;
            scape.before_tick(&game);
            game.tick(inputs.as_slice(), &jobs);
            scape.after_tick(&game, noise.take().as_slice()).unwrap();
            recording.advance(1.0 / 60.0).unwrap();
        }
        [0, 1].map(|channel| recording.samples().iter().skip(channel).step_by(2).map(|sample| sample * sample).sum())
    }

    #[test]
    fn an_empty_yard_is_silent_and_steps_stones_and_crowds_are_heard() {
        assert_eq!(hear(0, None, None), [0.0; 2]);
        let [sneaking, running] = [Pace::Sneak, Pace::Run].map(|pace| hear(0, Some(pace), None)[0]);
        assert!(sneaking > 0.0 && running > 20.0 * sneaking, "{sneaking}, {running}");
        let [left, right] = hear(0, None, Some(Point3::new(6.0, 1.0, 0.0)));
        assert!(right > 4.0 * left, "{left}, {right}");
        assert!(hear(200, None, None)[0] > 2.0 * hear(5, None, None)[0]);
    }
}
