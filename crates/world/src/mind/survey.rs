//! What is worked out about everyone before anyone senses: their detail, and how they look.

use throng_ai::detail::Detail;
use throng_ai::senses::Figure;
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_spatial::HashGrid;

use super::Minds;
use crate::state::State;

/// The seconds in which every agent's detail is looked at once, and between two counts of bystanders.
const PERIOD: f32 = 0.25;

/// Metres. Those who are this near to a figure help to hide it.
const PRESS: f32 = 2.0;

/// The height at which one who lies on the ground is looked at, in metres.
const FALLEN_HEIGHT: f32 = 0.3;

/// Agents for each job. Few of them are figures.
const CHUNK: usize = 2048;

/// Scratch space.
#[derive(Debug)]
pub(super) struct Survey {
    observers: Vec<Point3<f32>>,
    everyone: HashGrid,
}

impl Default for Survey {
    fn default() -> Self {
        Self { observers: Vec::new(), everyone: HashGrid::new(PRESS).expect("the cell size is valid") }
    }
}

impl State {
    pub(super) fn survey(&mut self, jobs: &Jobs, survey: &mut Survey) {
        let period = self.settings.ticks_in(PERIOD);
        self.grade_detail((self.ticks % period) as usize, period as usize, &mut survey.observers);
        if !self.content.roles().is_empty() {
            if self.ticks.is_multiple_of(period) {
                self.count_bystanders(jobs, &mut survey.everyone);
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

    fn count_bystanders(&mut self, jobs: &Jobs, everyone: &mut HashGrid) {
        let (presences, positions) = (&mut self.minds.presences, self.crowd.positions());
        if presences.iter().all(|presence| presence.kind().is_none()) {
            return;
        }
        let standing = presences.iter().zip(positions).filter(|(presence, _)| !presence.is_down);
        everyone.rebuild(standing.map(|(_, &position)| position)).expect("positions are finite");
        jobs.for_chunks((&mut presences[..], positions), CHUNK, |_, (presences, positions)| {
            for (presence, &position) in presences.iter_mut().zip(positions).filter(|(it, _)| it.kind().is_some()) {
                let mut count = 0_u8;
                everyone.for_each_in_radius(position, PRESS, |_| count = count.saturating_add(1));
                presence.bystanders = count.saturating_sub(u8::from(!presence.is_down));
            }
        });
    }

    fn show_figures(&mut self) {
        let (Minds { presences, stimuli, .. }, crowd) = (&mut self.minds, &self.crowd);
        let figures = presences.iter().enumerate().filter_map(|(index, presence)| {
            let kind = presence.kind()?;
            let height = if presence.is_down { FALLEN_HEIGHT } else { presence.appearance.height };
            let figure = Figure::new(crowd.ids()[index].to_bits(), kind, crowd.positions()[index]);
            let figure = figure.with_velocity(crowd.velocities()[index]).with_bystanders(presence.bystanders);
            Some(figure.with_posture(height, presence.appearance.stance))
        });
        stimuli.show(figures).expect("appearances were checked, and the crowd is finite");
    }
}
