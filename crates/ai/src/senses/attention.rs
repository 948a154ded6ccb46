//! The cheap tests, by range and then by cone, that choose the few things on which an agent spends rays.

use arrayvec::ArrayVec;
use throng_math::{Point3, Rng, Vector2, heading, scalar};

use super::beliefs::keep_weightiest;
use super::signal::Medium;
use super::{Beliefs, Figure, Perceiver, Report, Signal, Stimuli};

/// The most figures that are looked at in a turn. It is one more than an agent can follow.
pub(super) const LOOKS: usize = 4;

/// The most signals that are attended to in a turn.
const HEEDS: usize = 3;

/// Metres.
const READING_DISTANCE: f32 = 3.0;

/// The work of a look: a ray to the figure, and one from there to a lamp.
const LOOK_WORK: u32 = 2;

/// The work of finding a sound's way round walls, in rays. A turn does that once at most.
const ROUTE_WORK: u32 = 24;

/// How many things can be passed over by the cheap tests for the work of one ray.
const GLANCES_A_RAY: u32 = 12;

/// How many signals that are out of range take the work of one such.
const EARS_A_GLANCE: usize = 48;

/// What an agent attends to in one turn.
#[derive(Default)]
pub(super) struct Attention<'a> {
    /// Each with its claim.
    pub(super) looks: ArrayVec<(&'a Figure, f32), LOOKS>,
    /// The strongest claim first.
    pub(super) heeds: ArrayVec<Heed<'a>, HEEDS>,
    glances: u32,
}

pub(super) struct Heed<'a> {
    pub(super) signal: &'a Signal,
    /// The seconds since it reached the agent.
    pub(super) delay: f32,
    /// The metres from which it can be sensed in the open.
    pub(super) reach: f32,
    claim: f32,
}

/// A cone of sight as seen from above.
struct Cone {
    eye: Point3<f32>,
    forward: Vector2<f32>,
    /// Of half its angle.
    cosine: f32,
}

impl Cone {
    fn of(perceiver: &Perceiver<'_>) -> Self {
        let (eye, forward) = (perceiver.eye(), heading::direction(perceiver.heading).xz());
        Self { eye, forward, cosine: scalar::cos(0.5 * perceiver.senses.field_of_view) }
    }

    fn holds(&self, point: Point3<f32>) -> bool {
        let way = (point - self.eye).xz();
        self.cosine == -1.0 || way.dot(&self.forward) >= self.cosine * way.norm()
    }
}

impl<'a> Attention<'a> {
    #[inline]
    pub(super) fn of(perceiver: &Perceiver<'_>, beliefs: &Beliefs, stimuli: &'a Stimuli) -> Self {
        let (mut attention, mut cone) = (Self::default(), None);
        // Most turns have nothing in range, and so need no sines.
        let mut is_in_cone = |point| cone.get_or_insert_with(|| Cone::of(perceiver)).holds(point);
        attention.choose_looks(perceiver, beliefs, stimuli, &mut is_in_cone);
        attention.choose_signals(perceiver, beliefs, stimuli, &mut is_in_cone);
        attention
    }

    /// The most rays that it can take.
    pub(super) fn work(&self) -> u32 {
        let may_go_round = self.heeds.iter().any(|heed| heed.signal.carries().is_some());
        let rays = self.looks.len() as u32 * LOOK_WORK + self.heeds.len() as u32;
        rays + u32::from(may_go_round) * ROUTE_WORK + self.glances / GLANCES_A_RAY
    }

    /// What is being watched stays so. The rest draw lots, weighted toward the near, so that those who are hidden
    /// close by can't for ever keep it from seeing one who is further off.
    fn choose_looks(
        &mut self,
        perceiver: &Perceiver<'_>,
        beliefs: &Beliefs,
        stimuli: &'a Stimuli,
        is_in_cone: &mut impl FnMut(Point3<f32>) -> bool,
    ) {
        let (eye, senses, mut rng) = (perceiver.eye(), perceiver.senses, None);
        stimuli.for_each_figure_near(eye, senses.sight_range, |figure| {
            self.glances += 1;
            if senses.is_interested_in(figure.kind) && figure.id != perceiver.id && is_in_cone(figure.position) {
                let lot = rng.get_or_insert_with(|| Rng::stream(stimuli.time.to_bits(), perceiver.id)).unit();
                let is_watched = beliefs.is_watching(figure.subject());
                let claim = if is_watched { 1.0 } else { -lot * (figure.position - eye).norm() };
                keep_weightiest(&mut self.looks, (figure, claim), |&(figure, claim)| (figure.kind, claim));
            }
        });
    }

    /// Takes the loudest sounds that are news, before what is only seen.
    fn choose_signals(
        &mut self,
        perceiver: &Perceiver<'_>,
        beliefs: &Beliefs,
        stimuli: &'a Stimuli,
        is_in_cone: &mut impl FnMut(Point3<f32>) -> bool,
    ) {
        let (eye, senses, since_turn) = (perceiver.eye(), perceiver.senses, stimuli.since_turn(beliefs));
        let unheard = stimuli.count_from(beliefs.next_signal);
        self.glances += (unheard / EARS_A_GLANCE) as u32;
        let mut consider = |signal: &'a Signal, delay: f32| {
            self.glances += 1;
            let reach = match signal.medium {
                Medium::Noise(carries) | Medium::Shout(carries) => carries * senses.hearing,
                Medium::Gesture => senses.sight_range,
                Medium::Notice(_) => READING_DISTANCE.min(senses.sight_range),
            };
            let (squared, Report { subject, age, .. }) = ((signal.origin - eye).norm_squared(), signal.report);
            let is_own = signal.sender == Some(perceiver.id) || subject.id == Some(perceiver.id);
            if squared >= reach * reach || !senses.is_interested_in(subject.kind) || is_own {
                return;
            }
            let is_news = || {
                age + delay < senses.memory
                    && beliefs.is_news(&Report { age: age + delay - since_turn, ..signal.report })
            };
            let is_heeded = match signal.medium {
                Medium::Noise(_) => true,
                Medium::Shout(_) => is_news(),
                Medium::Gesture => is_news() && is_in_cone(signal.origin),
                Medium::Notice(_) => !beliefs.knows_of(subject) && is_in_cone(signal.origin),
            };
            if is_heeded {
                let claim = f32::from(signal.carries().is_some()) - squared.sqrt() / reach;
                keep_weightiest(&mut self.heeds, Heed { signal, delay, reach, claim }, |heed| {
                    (heed.signal.report.subject.kind, heed.claim)
                });
            }
        };
        stimuli.for_each_signal_near(unheard, eye, senses.hearing, &mut consider);
        stimuli.notices.iter().for_each(|(notice, _)| consider(notice, 0.0));
        self.heeds.sort_by(|a, b| b.claim.total_cmp(&a.claim));
    }
}
