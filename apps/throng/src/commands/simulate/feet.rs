//! Where a close camera would see each agent's ankles.

use anyhow::Result;
use throng_animation::detail::{PoserScratch, PoserState};
use throng_jobs::Scratch;
use throng_math::Point3;
use throng_world::game::Member;

use crate::cast::{Floor, Manners, Performer, Stance};
use crate::console;
use crate::simulation::Simulation;

/// Agents for each job.
const CHUNK: usize = 16;

/// A joint, and a point in its space.
type Foot = (usize, Point3<f32>);

pub(super) struct Feet {
    /// For each kind of character, with its feet if it has any.
    performers: Vec<(Performer, Option<[Foot; 2]>)>,
    floor: Floor,
    manners: Manners,
    /// For each agent of the roster.
    states: Vec<PoserState>,
    ankles: Vec<[Point3<f32>; 2]>,
    scratch: Scratch<PoserScratch>,
}

impl Feet {
    pub(super) fn new(simulation: &Simulation) -> Result<Self> {
        let performer = |member: &Member| {
            let feet = member.fit.locomotion.feet();
            if feet.is_none() {
                console::warn_of([format!("{}: it has no feet, so --trace-feet gives its position", member.name)]);
            }
            Ok((Performer::new(member, simulation.game().is_some())?, feet))
        };
        Ok(Self {
            performers: simulation.cast().iter().map(performer).collect::<Result<_>>()?,
            floor: Floor::of(simulation.level(), simulation.agent_height())?,
            manners: Manners::default(),
            states: Vec::new(),
            ankles: Vec::new(),
            scratch: Scratch::new(),
        })
    }

    /// Poses everyone for the tick that has just ended, and returns their ankles in the order of the roster. Locks
    /// depend on the past, so call it after every tick.
    pub(super) fn follow(&mut self, simulation: &Simulation) -> &[[Point3<f32>; 2]] {
        let (world, roster, dt) = (simulation.world(), simulation.roster(), simulation.tick_length().as_secs_f32());
        simulation.game().into_iter().for_each(|game| self.manners.follow(game));
        self.states.resize_with(roster.len(), PoserState::default);
        self.ankles.resize(roster.len(), [Point3::origin(); 2]);
        let arrays = (roster, &mut self.states[..], &mut self.ankles[..]);
        simulation.jobs.for_chunks(arrays, CHUNK, |_, (agents, states, ankles)| {
            self.scratch.with(|scratch| {
                for ((&agent, state), ankles) in agents.iter().zip(states).zip(ankles) {
                    let Some(index) = world.crowd().index_of(agent) else { continue };
                    let stance = Stance { manner: self.manners.of(index, 0.0), ..Stance::of(world, index) };
                    let (performer, feet) = &self.performers[stance.kind];
                    let cue = performer.cue(&stance);
                    let joints = performer.poser.joints(state, &cue, dt, |point| self.floor.near(point), scratch);
                    let place = |(joint, point): Foot| (cue.placement * joints[joint]).transform_point(point);
                    *ankles = feet.map_or([stance.feet; 2], |feet| feet.map(place));
                }
            });
        });
        &self.ankles
    }
}
