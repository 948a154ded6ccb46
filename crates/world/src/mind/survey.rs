//! What is worked out about everyone before anyone senses: their detail, and how they look.

use std::sync::atomic::{AtomicU32, Ordering};

use throng_ai::detail::Detail;
use throng_ai::senses::Figure;
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3};
use throng_spatial::HashGrid;

use super::Minds;
use crate::state::State;

/// The seconds in which every agent's detail is looked at once, and between two counts of bystanders.
const PERIOD: f32 = 0.25;

/// Metres. Those who are this near to a figure help to hide it.
const PRESS: f32 = 2.0;

/// The height at which one who lies on the ground is looked at, in metres.
const FALLEN_HEIGHT: f32 = 0.3;

/// Agents for each job. Few of them are near a figure.
const CHUNK: usize = 256;

/// Scratch space.
#[derive(Debug)]
pub(super) struct Survey {
    observers: Vec<Point3<f32>>,
    /// The places of the noticeable, and how many stand near each.
    figures: HashGrid,
    presses: Vec<AtomicU32>,
}

impl Default for Survey {
    fn default() -> Self {
        let figures = HashGrid::new(PRESS).expect("the cell size is valid");
        Self { observers: Vec::new(), figures, presses: Vec::new() }
    }
}

impl Minds {
    fn list_the_noticeable(&mut self) {
        if !std::mem::replace(&mut self.are_listed, true) {
            self.noticeable.clear();
            self.noticeable.extend((0..self.presences.len()).filter(|&it| self.presences[it].kind().is_some()));
        }
    }
}

impl State {
    pub(super) fn survey(&mut self, jobs: &Jobs, survey: &mut Survey) {
        let period = self.settings.ticks_in(PERIOD);
        self.grade_detail((self.ticks % period) as usize, period as usize, &mut survey.observers);
        if !self.content.roles().is_empty() {
            self.minds.list_the_noticeable();
            if self.ticks.is_multiple_of(period) {
                self.count_bystanders(jobs, survey);
            }
            self.show_figures();
        }
    }

    /// Finds the level of detail of one of several slices of the agents.
    fn grade_detail(&mut self, slice: usize, slices: usize, observers: &mut Vec<Point3<f32>>) {
        let Self { crowd, minds, settings, .. } = self;
        observers.clear();
        observers.extend(minds.observers.iter().filter_map(|&agent| Some(crowd.positions()[crowd.index_of(agent)?])));
        for index in slice * crowd.len() / slices..(slice + 1) * crowd.len() / slices {
            let was = minds.presences[index].detail;
            let detail = settings.detail.level(crowd.positions()[index], was, observers);
            if detail != was {
                minds.presences[index].detail = detail;
                crowd.set_rough(crowd.ids()[index], detail == Detail::Far).expect("the agent is in the crowd");
                minds.wake(index, self.ticks + settings.ticks_in(settings.detail.period(detail)));
            }
        }
    }

    /// Everyone adds itself to the figures that it is near, since those are quicker to sort than the crowd.
    fn count_bystanders(&mut self, jobs: &Jobs, Survey { figures, presses, .. }: &mut Survey) {
        let (Minds { presences, noticeable, .. }, positions) = (&mut self.minds, self.crowd.positions());
        if noticeable.is_empty() {
            return;
        }
        figures.rebuild(noticeable.iter().map(|&index| positions[index])).expect("positions are finite");
        presses.clear();
        presses.resize_with(noticeable.len(), AtomicU32::default);
        let area = Aabb::around(noticeable.iter().map(|&index| positions[index])).grown(2.0 * PRESS);
        jobs.for_chunks((&presences[..], positions), CHUNK, |_, (presences, positions)| {
            for (presence, &position) in presences.iter().zip(positions) {
                if area.contains(position) && !presence.is_down {
                    figures.for_each_in_radius(position, PRESS, |it| _ = presses[it].fetch_add(1, Ordering::Relaxed));
                }
            }
        });
        for (&index, press) in noticeable.iter().zip(presses) {
            let others = press.get_mut().saturating_sub(u32::from(!presences[index].is_down));
            presences[index].bystanders = u8::try_from(others).unwrap_or(u8::MAX);
        }
    }

    fn show_figures(&mut self) {
        let (Minds { presences, noticeable, stimuli, .. }, crowd) = (&mut self.minds, &self.crowd);
        let figures = noticeable.iter().filter_map(|&index| {
            let presence = &presences[index];
            let kind = presence.kind()?;
            let height = if presence.is_down { FALLEN_HEIGHT } else { presence.appearance.height };
            let figure = Figure::new(crowd.ids()[index].to_bits(), kind, crowd.positions()[index]);
            let figure = figure.with_velocity(crowd.velocities()[index]).with_bystanders(presence.bystanders);
            Some(figure.with_posture(height, presence.appearance.stance))
        });
        stimuli.show(figures).expect("appearances were checked, and the crowd is finite");
    }
}
