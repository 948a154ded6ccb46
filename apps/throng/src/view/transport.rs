//! Which clip plays, and how far along it is.

use throng_animation::Clip;

/// A clip and a time in it, or `None` for the rest pose.
pub(super) type Moment<'a> = Option<(&'a Clip, f32)>;

/// How many poses stand for a whole clip.
const SURVEY_STEPS: usize = 16;

/// The height of the list of clips, in points.
const LIST_HEIGHT: f32 = 150.0;

#[derive(Debug)]
pub(super) struct Transport {
    clips: Vec<Clip>,
    chosen: Option<usize>,
    /// In seconds.
    time: f32,
    playing: bool,
    /// Whether the list has been scrolled to the clip that was chosen at the start.
    revealed: bool,
}

impl Transport {
    /// Plays the chosen clip as a loop, unless there is a time to hold it at.
    pub(super) fn new(clips: Vec<Clip>, chosen: Option<usize>, hold_at: Option<f32>) -> Self {
        let mut transport = Self { clips, chosen, time: 0.0, playing: hold_at.is_none(), revealed: false };
        transport.seek(hold_at.unwrap_or(0.0));
        transport
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.time = self.moment(seconds).map_or(0.0, |(_, time)| time);
    }

    /// What shows some seconds from now.
    pub(super) fn moment(&self, seconds: f32) -> Moment<'_> {
        self.clip().map(|clip| (clip, if self.playing { clip.wrap(self.time + seconds) } else { self.time }))
    }

    /// What shows now, and some seconds on without going round the loop, so that the two give velocities.
    pub(super) fn stride(&self, seconds: f32) -> [Moment<'_>; 2] {
        let later = if self.playing { self.time + seconds } else { self.time };
        [self.time, later].map(|time| self.clip().map(|clip| (clip, time)))
    }

    /// Enough moments to cover all that will show if nothing is touched.
    pub(super) fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        let period = self.clip().map_or(0.0, Clip::period);
        (0..SURVEY_STEPS).map(move |step| self.moment(period * step as f32 / SURVEY_STEPS as f32))
    }

    pub(super) fn panel(&mut self, ui: &mut egui::Ui) {
        let before = self.chosen;
        egui::ScrollArea::vertical().id_salt("clips").max_height(LIST_HEIGHT).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.selectable_value(&mut self.chosen, None, "Rest pose");
                for (index, clip) in self.clips.iter().enumerate() {
                    let item = ui.selectable_value(&mut self.chosen, Some(index), format!("{index}  {}", clip.name()));
                    if before == Some(index) && !self.revealed {
                        item.scroll_to_me(Some(egui::Align::Center));
                        self.revealed = !ui.is_sizing_pass();
                    }
                }
            },
        );
        if self.chosen != before {
            self.seek(0.0);
        }
        let Some(times) = self.clip().map(|clip| clip.start()..=clip.duration()) else { return };
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.playing, "Play");
            let scrubber = egui::Slider::new(&mut self.time, times).clamping(egui::SliderClamping::Edits);
            if ui.add(scrubber.fixed_decimals(2).suffix(" s")).changed() {
                self.playing = false;
            }
        });
    }

    fn clip(&self) -> Option<&Clip> {
        self.clips.get(self.chosen?)
    }

    fn seek(&mut self, time: f32) {
        self.time = self.clip().map_or(0.0, |clip| time.clamp(clip.start(), clip.duration()));
    }
}

#[cfg(test)]
mod tests {
    use throng_import::{CharacterSettings, Source};
    use throng_jobs::Jobs;

    use super::*;

    fn first_clip(hold_at: Option<f32>) -> (Transport, f32) {
        let source = Source::bytes("character.glb", throng_assets::CHARACTER);
        let clips =
            throng_import::character(&source, &CharacterSettings::default(), &Jobs::serial()).unwrap().value.clips;
        let duration = clips[0].duration();
        (Transport::new(clips, Some(0), hold_at), duration)
    }

    #[test]
    fn a_clip_plays_as_a_loop() {
        let (mut transport, duration) = first_clip(None);
        (0..5).for_each(|_| transport.advance(duration / 4.0));
        assert!((transport.moment(0.0).unwrap().1 - duration / 4.0).abs() < 1e-4);
    }

    #[test]
    fn a_time_is_held_and_kept_within_the_clip() {
        let (mut transport, duration) = first_clip(Some(1e6));
        transport.advance(0.3);
        assert!(transport.moments().all(|moment| moment.unwrap().1 == duration));
    }
}
