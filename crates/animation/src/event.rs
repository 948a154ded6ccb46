use crate::Clip;

/// Something that happens at a time in a clip, such as a footfall or a blow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// In seconds, on the clip's own key times.
    pub time: f32,
    /// What happens. It means nothing to this crate.
    pub name: String,
}

impl Event {
    /// An event at a time.
    pub fn new(time: f32, name: impl Into<String>) -> Self {
        Self { time, name: name.into() }
    }
}

impl Clip {
    /// The events that are passed on the way from one time to another, in the order in which they are met, which is
    /// backwards if `to` is earlier.
    ///
    /// One at `from` counts and one at `to` doesn't, so steps that join up report each event once. Don't clamp the
    /// times: an event on the last key is passed only by going beyond it.
    pub fn events_between(&self, from: f32, to: f32) -> impl Iterator<Item = &Event> {
        self.events_in_one_round(from.into(), to.into())
    }

    /// As [`events_between`](Self::events_between) for a loop, with times that are not [wrapped](Self::wrap). An
    /// event is reported for each round in which it is passed, up to 1,024 rounds. One on the last key is passed on
    /// reaching the round's end.
    pub fn looping_events_between(&self, from: f32, to: f32) -> impl Iterator<Item = &Event> {
        self.events_in_rounds(from.into(), to.into())
    }

    pub(crate) fn events_in_one_round(&self, from: f64, to: f64) -> impl Iterator<Item = &Event> {
        self.events_passed(from, to, |event| f64::from(event.time))
    }

    pub(crate) fn events_in_rounds(&self, from: f64, to: f64) -> impl Iterator<Item = &Event> {
        const MOST_ROUNDS: f64 = 1024.0;

        let period = f64::from(self.duration()) - f64::from(self.start());
        let round_of = |time: f64| ((time - f64::from(self.start())) / period).floor();
        let (first, last, direction) = (round_of(from), round_of(to), if to < from { -1.0 } else { 1.0 });
        let rounds = if (last - first).is_finite() { (last - first).abs().min(MOST_ROUNDS) as usize + 1 } else { 0 };
        (0..rounds).flat_map(move |round| {
            let shift = (first + round as f64 * direction) * period;
            // An event on the last key must stay in its own round, or it would also be met at the very start.
            let latest = (f64::from(self.duration()) + shift).next_down();
            self.events_passed(from, to, move |event| (f64::from(event.time) + shift).min(latest))
        })
    }

    fn events_passed(&self, from: f64, to: f64, time_of: impl Fn(&Event) -> f64) -> impl Iterator<Item = &Event> {
        let events = self.events();
        let in_order = (0..events.len()).map(move |nth| &events[if to < from { events.len() - 1 - nth } else { nth }]);
        in_order.filter(move |event| {
            let time = time_of(event);
            (from <= time && time < to) || (to < time && time <= from)
        })
    }
}
