/// The ticks from one end to the other.
const TRAVEL: f32 = 150.0;
/// How long it rests at each end, as a share of the travel.
const REST: f32 = 0.25;

/// A number that goes back and forth between 0 and 1 by itself, until the user takes hold of its slider.
pub(super) struct Swing {
    /// It overshoots while the swing rests at an end.
    place: f32,
    step: f32,
    playing: bool,
}

impl Swing {
    /// A swing on its way up.
    pub(super) fn from(place: f32) -> Self {
        Self { place, step: 1.0 / TRAVEL, playing: true }
    }

    pub(super) fn value(&self) -> f32 {
        self.place.clamp(0.0, 1.0)
    }

    pub(super) fn tick(&mut self) {
        if self.playing {
            self.place += self.step;
            if (self.place - self.value()).abs() > REST * 0.5 {
                self.step = self.step.copysign(0.5 - self.place);
            }
        }
    }

    pub(super) fn panel(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.playing, "Play");
            let mut value = self.value();
            if ui
                .add(egui::Slider::new(&mut value, 0.0..=1.0).fixed_decimals(2).clamping(egui::SliderClamping::Edits))
                .changed()
            {
                (self.place, self.playing) = (value, false);
            }
        });
    }
}

/// A slider for an angle in degrees, up to `limit` either way.
pub(super) fn angle_slider(ui: &mut egui::Ui, name: &str, degrees: &mut f32, limit: f32) {
    ui.add(egui::Slider::new(degrees, -limit..=limit).text(name).suffix("°").integer());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reaches_each_end_and_turns_back() {
        let mut swing = Swing::from(0.0);
        let after = [160, 103, 85, 102].map(|ticks| {
            (0..ticks).for_each(|_| swing.tick());
            (swing.value() * 10.0).round()
        });
        assert_eq!(after, [10.0, 5.0, 0.0, 5.0]);
    }
}
