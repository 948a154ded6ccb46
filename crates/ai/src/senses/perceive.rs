//! One agent's turn at sensing.

use arrayvec::ArrayVec;
use throng_math::{Point3, Vector3};
use throng_visibility::Hearing;

use super::attention::{Attention, Heed, LOOKS};
use super::beliefs::Sighting;
use super::scenery::SOUND_LIFT;
use super::{Alert, Belief, Beliefs, Figure, Scenery, Sense, Senses, Stimuli};

/// Metres. No crowd hides one who is this near.
const FACE_TO_FACE: f32 = 2.0;

/// One who senses, as it stands now. One that is at no finite place senses nothing.
#[derive(Clone, Copy, Debug)]
pub struct Perceiver<'a> {
    pub(super) id: u64,
    feet: Point3<f32>,
    pub(super) heading: f32,
    pub(super) senses: &'a Senses,
}

impl<'a> Perceiver<'a> {
    /// `id` is in the numbering of the [figures](Figure::id), and it looks along a [heading](throng_math::heading).
    #[inline]
    pub fn new(id: u64, feet: Point3<f32>, heading: f32, senses: &'a Senses) -> Self {
        Self { id, feet, heading, senses }
    }

    /// Where its eyes and ears are.
    #[inline]
    pub fn eye(&self) -> Point3<f32> {
        self.feet + Vector3::y() * self.senses.eye_height
    }

    fn look_at(&self, figure: &Figure, scenery: &Scenery, is_shut: impl Fn(u32) -> bool) -> Option<Sighting> {
        let (head, senses) = (figure.head(), self.senses);
        scenery.is_clear(self.eye(), head, &is_shut).then(|| {
            let distance = (head - self.eye()).norm();
            let nearness = (1.0 - distance / senses.sight_range).max(0.0);
            let figure = if distance < FACE_TO_FACE { figure.with_bystanders(0) } else { *figure };
            let rate = senses.vigilance * figure.plainness(nearness, scenery.light_at(head, is_shut));
            Sighting { subject: figure.subject(), position: figure.position, velocity: figure.velocity, rate }
        })
    }

    /// The news that a signal brings, if it gets through. To find a way round walls, it takes what is in `hearing`.
    fn receive(
        &self,
        &Heed { signal, delay, reach, .. }: &Heed<'_>,
        scenery: &Scenery,
        is_shut: impl Fn(u32) -> bool,
        hearing: &mut Option<&mut Hearing>,
    ) -> Option<Belief> {
        let is_sound = signal.carries().is_some();
        let (source, ear) = (if is_sound { signal.origin + SOUND_LIFT } else { signal.origin }, self.eye());
        let distance = match scenery.is_clear(ear, source, &is_shut) {
            true => (signal.origin - ear).norm(),
            false => scenery.way_round([source, ear], reach, is_shut, hearing.take_if(|_| is_sound)?)?,
        };
        let mut news = Belief::new(signal.report, signal.sense());
        if news.sense == Sense::Hearing {
            news.suspicion *= 1.0 - 0.5 * distance / reach;
        }
        news.fade(self.senses, delay);
        (distance < reach).then_some(news)
    }
}

/// The space that sensing works in: one for each thread. No result depends on what it holds.
#[derive(Debug, Default)]
pub struct SenseScratch(Hearing);

impl SenseScratch {
    /// Empty scratch space.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Stimuli {
    /// The most work that an agent's turn would take now, in rays, for a [`Schedule`](crate::detail::Schedule). It
    /// casts none, and is the same with a PVS as without.
    #[inline]
    pub fn work(&self, perceiver: &Perceiver<'_>, beliefs: &Beliefs) -> u32 {
        Attention::of(perceiver, beliefs, self).work()
    }

    /// Gives an agent a turn at sensing, which brings its beliefs up to date. `is_shut` is asked about doors by number,
    /// and `alert` hears of each threshold that a suspicion crosses.
    ///
    /// It looks at four figures at most, and attends to the three plainest signals since its last turn.
    pub fn perceive(
        &self,
        perceiver: &Perceiver<'_>,
        beliefs: &mut Beliefs,
        scenery: &Scenery,
        is_shut: impl Fn(u32) -> bool,
        scratch: &mut SenseScratch,
        alert: impl FnMut(Alert),
    ) {
        let (Attention { looks, heeds, .. }, senses) = (Attention::of(perceiver, beliefs, self), perceiver.senses);
        let sightings: ArrayVec<_, LOOKS> =
            looks.iter().filter_map(|(figure, _)| perceiver.look_at(figure, scenery, &is_shut)).collect();
        beliefs.watch(senses, perceiver.feet, self.since_turn(beliefs), &sightings);

        let mut hearing = Some(&mut scratch.0);
        for heed in &heeds {
            if let Some(news) = perceiver.receive(heed, scenery, &is_shut, &mut hearing) {
                beliefs.notice(perceiver.feet, news, senses.reaction(news.sense) - heed.delay);
            }
        }
        beliefs.react(senses, perceiver.feet, alert);
        (beliefs.time, beliefs.next_signal) = (Some(self.time), self.signals_sent);
    }

    /// The seconds since an agent's last turn.
    #[inline]
    pub(super) fn since_turn(&self, beliefs: &Beliefs) -> f32 {
        beliefs.time.map_or(0.0, |then| (self.time - then).max(0.0) as f32)
    }
}
