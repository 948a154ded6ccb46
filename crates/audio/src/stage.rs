use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::board::{Board, Cue, Scene, Slot, Status};
use crate::settings::check_gain;
use crate::{AudioError, Listener, MixSettings, Mixer, Playback, Report, Room, Sound, Source};

/// A sound that was started on a [`Stage`], for use with that stage alone. Once the sound has ended, it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice {
    slot: usize,
    generation: u64,
}

/// The game's side of the sound: what plays where, and who listens.
///
/// Its [`Mixer`] may be on any thread. Once that is dropped, sounds end as soon as they start, so a game with no sound
/// device needs no other code.
#[derive(Debug)]
pub struct Stage {
    board: Arc<Mutex<Board>>,
    max_sounds: usize,
    last_generation: u64,
}

impl Stage {
    /// An empty stage in open air with the default [`Listener`], and the mixer that plays it.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: MixSettings) -> Result<(Self, Mixer), AudioError> {
        settings.check()?;
        let scene = Scene { ears: Listener::default().ears()?, room: None, volume: 1.0, paused: false };
        let slots = Vec::with_capacity(settings.max_sounds);
        let board = Arc::new(Mutex::new(Board { scene, slots, report: Report::default() }));
        let mixer = Mixer::new(&settings, scene, Arc::clone(&board));
        Ok((Self { board, max_sounds: settings.max_sounds, last_generation: 0 }, mixer))
    }

    /// Starts a sound, which is heard once it has travelled to the listener.
    ///
    /// With [`max_sounds`](MixSettings::max_sounds) playing, the least audible one-shot ends. That may be this one.
    ///
    /// # Errors
    /// If a number is NaN or out of range, or this is a loop and there is no one-shot for it to replace.
    pub fn play(&mut self, sound: &Sound, source: &Source, playback: &Playback) -> Result<Voice, AudioError> {
        source.check()?;
        playback.check()?;
        self.last_generation += 1;
        let (generation, cue) = (self.last_generation, Cue { source: *source, playback: *playback });
        let ended = Voice { slot: usize::MAX, generation };
        if !self.has_mixer() {
            return Ok(ended);
        }

        let mut board = self.lock();
        let audibility = cue.audibility(&board.scene.ears, sound, 0);
        let new = Slot { generation, status: Status::Playing, cue, parcel: Some(sound.clone()), audibility };
        let slots = &mut board.slots;
        let slot = match slots.iter().position(|slot| slot.status == Status::Over) {
            Some(free) => free,
            None if slots.len() < self.max_sounds => {
                slots.push(new);
                return Ok(Voice { slot: slots.len() - 1, generation });
            }
            None => match weakest(slots).filter(|&slot| claim(&slots[slot]) < claim(&new)) {
                Some(slot) => slot,
                None if playback.looping => return Err(AudioError::TooManyLoops(self.max_sounds)),
                None => return Ok(ended),
            },
        };
        slots[slot] = new;
        Ok(Voice { slot, generation })
    }

    /// Moves a sound, or changes its way. Returns whether it is still playing.
    ///
    /// # Errors
    /// If a number is NaN or out of range.
    pub fn set_source(&mut self, voice: Voice, source: &Source) -> Result<bool, AudioError> {
        source.check()?;
        Ok(self.change(voice, |slot| slot.cue.source = *source))
    }

    /// Changes a sound's [`gain`](Playback::gain). Returns whether it is still playing.
    ///
    /// # Errors
    /// If the gain is not in `0..=100`.
    pub fn set_gain(&mut self, voice: Voice, gain: f32) -> Result<bool, AudioError> {
        check_gain("the gain", gain)?;
        Ok(self.change(voice, |slot| slot.cue.playback.gain = gain))
    }

    /// Fades a sound out in 10 ms. Returns whether it was still playing.
    pub fn stop(&mut self, voice: Voice) -> bool {
        self.change(voice, |slot| slot.status = Status::Stopped)
    }

    /// Stops every sound.
    pub fn stop_all(&mut self) {
        for slot in self.lock().slots.iter_mut().filter(|slot| slot.status == Status::Playing) {
            slot.status = Status::Stopped;
        }
    }

    /// Whether a sound has yet to end, be it heard or not.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.change(voice, |_| {})
    }

    /// Moves the listener.
    ///
    /// # Errors
    /// If a number is NaN or beyond ±1e9, or its directions are zero or parallel.
    pub fn set_listener(&mut self, listener: &Listener) -> Result<(), AudioError> {
        self.lock().scene.ears = listener.ears()?;
        Ok(())
    }

    /// Says what space the listener is in. An echo that is sounding rings on.
    ///
    /// # Errors
    /// If a number is NaN or out of range.
    pub fn set_room(&mut self, room: &Room) -> Result<(), AudioError> {
        self.lock().scene.room = room.acoustics()?;
        Ok(())
    }

    /// Sets a factor on the amplitude of everything. It starts at 1.
    ///
    /// # Errors
    /// If it is not in `0..=100`.
    pub fn set_volume(&mut self, volume: f32) -> Result<(), AudioError> {
        check_gain("the volume", volume)?;
        self.lock().scene.volume = volume;
        Ok(())
    }

    /// While it is paused, every sound is silent and keeps its place.
    pub fn set_paused(&mut self, paused: bool) {
        self.lock().scene.paused = paused;
    }

    /// What the mixer is doing.
    pub fn report(&self) -> Report {
        if self.has_mixer() { self.lock().report } else { Report::default() }
    }

    fn has_mixer(&self) -> bool {
        Arc::strong_count(&self.board) > 1
    }

    fn lock(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, voice: Voice, change: impl FnOnce(&mut Slot)) -> bool {
        let is_current = |slot: &&mut Slot| slot.generation == voice.generation && slot.status == Status::Playing;
        self.has_mixer() && self.lock().slots.get_mut(voice.slot).filter(is_current).map(change).is_some()
    }
}

/// How strongly a sound holds on to its slot.
fn claim(slot: &Slot) -> f32 {
    match slot.status {
        Status::Playing if slot.cue.playback.looping => f32::INFINITY,
        Status::Playing => slot.audibility,
        Status::Stopped | Status::Over => f32::NEG_INFINITY,
    }
}

fn weakest(slots: &[Slot]) -> Option<usize> {
    (0..slots.len()).min_by(|&a, &b| claim(&slots[a]).total_cmp(&claim(&slots[b])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_plays_on_while_the_stage_holds_the_board() {
        let (mut stage, mut mixer) = Stage::new(MixSettings::default()).unwrap();
        let (hum, mut samples) = (Sound::from_samples(vec![0.5], 8000).unwrap(), [0.0; 4096]);
        stage.play(&hum, &Source::everywhere(), &Playback::default().with_looping(true)).unwrap();
        mixer.render(&mut samples);

        let mut board = stage.lock();
        board.slots[0].status = Status::Stopped;
        mixer.render(&mut samples);
        assert!(samples.iter().all(|&sample| sample > 0.3));
        drop(board);
        mixer.render(&mut samples);
        assert_eq!(samples.last(), Some(&0.0));
    }
}
