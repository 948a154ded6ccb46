//! The stages of a tick in which agents sense and think.

use std::mem;

use throng_ai::detail::{Detail, Turns};
use throng_ai::senses::{Perceiver, SenseScratch};
use throng_crowd::Crowd;
use throng_jobs::{Jobs, Scratch};
use throng_nav::NavMesh;

use super::orders::Order;
use super::sitting::{Seat, Sitting};
use super::survey::Survey;
use super::thinker::Thinker;
use super::view::Situation;
use super::{Minds, Role};
use crate::assignment::Assignment;
use crate::state::State;
use crate::{Content, Event, WorldSettings};

/// So many agents in a row have their turns on the same ticks, and so are read from memory together.
const IN_STEP: usize = 32;

/// The work of ticking a behaviour, in rays.
const THOUGHT_WORK: u32 = 2;

/// The seconds for which an agent rests after a fault, so that a broken leaf doesn't flood the events.
const REST_AFTER_FAULT: f32 = 1.0;

/// The space that the two stages work in. No result depends on what it holds.
#[derive(Debug, Default)]
pub(crate) struct MindScratch {
    survey: Survey,
    turns: Turns,
    senses: Scratch<SenseScratch>,
    sitting: Sitting,
}

/// What agents read of the world while they sense and think.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    content: &'a Content,
    settings: &'a WorldSettings,
    navmesh: &'a NavMesh,
    crowd: &'a Crowd,
    assignments: &'a [Assignment],
    now: u64,
}

impl<'a> Setting<'a> {
    fn perceiver(&self, index: usize, role: u32) -> Perceiver<'a> {
        let (crowd, senses) = (self.crowd, &self.content.role(role).senses);
        Perceiver::new(crowd.ids()[index].to_bits(), crowd.positions()[index], crowd.headings()[index], senses)
    }

    pub(super) fn situation(&self, index: usize, role: u32) -> Situation<'a> {
        let (Role { senses, opens_doors, .. }, walking_speed) =
            (self.content.role(role), self.assignments[index].body.speed);
        let latches = self.content.latches.as_deref().filter(|_| *opens_doors);
        let time = self.settings.seconds_in(self.now);
        Situation { index, crowd: self.crowd, navmesh: self.navmesh, senses, latches, walking_speed, time }
    }

    /// The tick of an agent's next turn. Agents keep to different phases, however many began or were woken together.
    fn next_turn(&self, index: usize, detail: Detail, reaction: Option<f32>) -> u64 {
        let period = (self.settings.ticks_in(self.settings.detail.period(detail))).max(1);
        let regular = period - (self.now + (index / IN_STEP) as u64) % period;
        self.now + reaction.map_or(regular, |seconds| self.settings.ticks_in(seconds).clamp(1, regular))
    }
}

impl State {
    pub(super) fn setting(&self) -> Setting<'_> {
        let Self { content, settings, ground, crowd, assignments, ticks, .. } = self;
        Setting { content, settings, navmesh: ground.navmesh(), crowd, assignments, now: *ticks }
    }

    fn setting_and_minds(&mut self) -> (Setting<'_>, &mut Minds) {
        let Self { content, settings, ground, crowd, assignments, ticks, minds, .. } = self;
        (Setting { content, settings, navmesh: ground.navmesh(), crowd, assignments, now: *ticks }, minds)
    }

    /// Hands out this tick's turns, and brings the beliefs of those who have one up to date.
    pub(crate) fn sense(&mut self, jobs: &Jobs, scratch: &mut MindScratch) {
        self.survey(jobs, &mut scratch.survey);
        let (setting, Minds { thinkers, schedule, stimuli, .. }) = self.setting_and_minds();
        let budget = setting.settings.work_a_tick(thinkers.len());
        schedule.hand_out(setting.now, budget, jobs, &mut scratch.turns, |index| {
            let sensing = |it: &Thinker| stimuli.work(&setting.perceiver(index, it.role), &it.thoughts.beliefs);
            THOUGHT_WORK + thinkers[index].as_deref().map_or(0, sensing)
        });

        let MindScratch { turns, senses, sitting, .. } = scratch;
        if !setting.content.roles().is_empty() {
            sitting.reserve(thinkers.len().min(1 + (budget / THOUGHT_WORK) as usize));
        }
        let (scenery, is_shut) = (setting.content.scenery(), |door| setting.navmesh.is_door_open(door) == Some(false));
        sitting.hold(turns, (thinkers, schedule.due_mut()), jobs, |seats, orders| {
            senses.with(|scratch| {
                for Seat { index, thinker, .. } in seats {
                    let (agent, perceiver) = (setting.crowd.ids()[*index], setting.perceiver(*index, thinker.role));
                    let alert = |alert| orders.push((agent, Order::Report(Event::Alerted(agent, alert))));
                    stimuli.perceive(&perceiver, &mut thinker.thoughts.beliefs, scenery, is_shut, scratch, alert);
                }
            });
        });
    }

    /// Ticks the behaviours of those who have a turn, and does what they decide.
    pub(crate) fn think(&mut self, jobs: &Jobs, scratch: &mut MindScratch, events: &mut Vec<Event>) {
        let mut last_words = mem::take(&mut self.minds.last_words);
        self.carry_out(&mut last_words, events);
        self.tick_behaviors(jobs, scratch);
        scratch.sitting.orders().for_each(|orders| self.carry_out(orders, events));
        let dt = self.dt();
        self.minds.stimuli.advance(dt).expect("a tick lasts a second at most");
    }

    fn tick_behaviors(&mut self, jobs: &Jobs, MindScratch { turns, sitting, .. }: &mut MindScratch) {
        let tick_length = self.dt();
        let (setting, Minds { thinkers, presences, schedule, .. }) = self.setting_and_minds();
        sitting.hold(turns, (thinkers, schedule.due_mut()), jobs, |seats, orders| {
            for &mut Seat { index, ref mut thinker, ref mut due } in seats {
                let dt = (setting.now - mem::replace(&mut thinker.last_turn, setting.now)) as f32 * tick_length;
                let behavior = &setting.content.role(thinker.role).behavior;
                let is_sound = thinker.run(setting.situation(index, thinker.role), orders, |mind, memory, rng| {
                    behavior.tick(mind, memory, rng, dt).map(drop)
                });
                *due = match is_sound {
                    true => setting.next_turn(index, presences[index].detail, thinker.thoughts.beliefs.next_reaction()),
                    false => setting.now + setting.settings.ticks_in(REST_AFTER_FAULT),
                };
            }
        });
    }
}
