//! From a record and a game at its start, to the game that was saved.

use throng_ai::senses::{Report, Signal, Subject};
use throng_ai::smart_terrain::Spot;
use throng_behavior::Memory;
use throng_math::{Point3, Quaternion, UnitQuaternion, Vector4, heading};
use throng_physics::Placement;

use super::capture::SENSES;
use super::record::{AgentRecord, MindRecord, Record, ReportRecord};
use crate::game::Outcome;
use crate::game::lore::Mark;
use crate::game::rules::Rules;
use crate::{Action, WorldError};

/// The index in the crowd of each of a record's agents, if the scene still has it.
type Indices = [Option<usize>];

impl Rules<'_> {
    pub(super) fn resume(&mut self, record: &Record, is_unchanged: bool) -> Result<(), WorldError> {
        [self.play.ticks, self.world.state.ticks] = record.ticks;
        self.world.state.minds.thinkers.iter_mut().flatten().for_each(|thinker| thinker.last_turn = record.ticks[1]);
        self.resume_progress(record)?;
        if is_unchanged {
            self.resume_things(record)?;
        }

        let indices = self.match_agents(record);
        for (agent, index) in record.groups.iter().flat_map(|group| &group.members).zip(&indices) {
            index.iter().try_for_each(|&index| self.resume_agent(index, agent, &indices, is_unchanged))?;
        }
        self.recall(record.marks.iter().map(|&(is_fall, place, strength)| Mark {
            is_fall,
            place: place.into(),
            strength,
            time: 0.0,
        }));
        for deed in &record.deeds {
            let knowers = deed
                .knowers
                .iter()
                .filter_map(|&(agent, certainty)| Some(((*indices.get(agent as usize)?)?, certainty)));
            self.record_deed(deed.player as usize, deed.worth, knowers.collect());
        }
        for (place, report, seconds) in &record.notices {
            let notice =
                self.read_report(report, &indices).map(|report| Signal::notice((*place).into(), report, *seconds));
            notice.into_iter().try_for_each(|notice| self.try_to(Action::Signal(notice)))?;
        }
        Ok(())
    }

    fn resume_progress(&mut self, record: &Record) -> Result<(), WorldError> {
        for (number, door) in self.plan.doors.iter().enumerate() {
            // Several may share a name, or have none.
            let namesakes = self.plan.doors[..number].iter().filter(|other| other.name == door.name).count();
            let saved = record.doors.iter().filter(|(name, _)| *name == door.name).nth(namesakes);
            saved.into_iter().try_for_each(|&(_, is_open)| self.set_door(number, is_open))?;
        }
        let (progress, players) = (&mut self.play.progress, &mut self.play.players);
        progress.outcome = record.has_won.map(|has_won| if has_won { Outcome::Won } else { Outcome::Lost });
        for (pickup, carrier) in self.plan.goals.pickups.iter().zip(&mut progress.carriers) {
            let saved = record.pickups.iter().find(|(name, _)| *name == pickup.name);
            *carrier = saved.map(|&(_, player)| player).filter(|&player| (player as usize) < players.len());
        }
        let mut saved = record.triggers.clone();
        for (place, has_fired) in self.plan.goals.trigger_places().zip(&mut progress.has_fired) {
            *has_fired = saved.iter().position(|it| it.0 == place).is_some_and(|found| saved.remove(found).1);
        }
        players
            .iter_mut()
            .zip(&record.health)
            .for_each(|(player, &health)| player.health = health.min(player.full_health));
        Ok(())
    }

    fn resume_things(&mut self, record: &Record) -> Result<(), WorldError> {
        for (prop, &(place, turn)) in record.props.iter().enumerate().take(self.play.props.len()) {
            let turn = UnitQuaternion::new_normalize(Quaternion::from(Vector4::from(turn)));
            self.replace_prop(prop, Placement::from_parts(place.into(), turn))?;
        }
        for (herd, members) in record.herds.iter().enumerate().take(self.play.herds.len()) {
            let count = std::mem::take(&mut self.play.herds[herd]).members.len();
            members
                .iter()
                .take(count)
                .for_each(|&(place, facing)| self.add_to_herd(herd, place.into(), heading::wrap(facing)));
        }
        Ok(())
    }

    fn match_agents(&mut self, record: &Record) -> Vec<Option<usize>> {
        let mut indices = Vec::new();
        for group in &record.groups {
            let number =
                group.name.as_ref().and_then(|name| self.plan.groups.iter().position(|other| other.name == *name));
            number.into_iter().for_each(|number| self.play.waypoints[number] = group.waypoint.min(u32::MAX - 1));
            let everyone = if group.name.is_none() { 0..self.play.players.len() } else { 0..0 };
            let mut members = number.map_or(everyone, |number| self.members(number));
            indices.extend(group.members.iter().map(|_| members.next()));
        }
        indices
    }

    fn resume_agent(
        &mut self,
        index: usize,
        record: &AgentRecord,
        indices: &Indices,
        is_unchanged: bool,
    ) -> Result<(), WorldError> {
        let (agent, now) = (self.id(index), self.now());
        // Its place may have gone from the level. A player left at the start would have a free ride back.
        if self.try_to(Action::Teleport(agent, record.position.into())).is_err() && index < self.play.players.len() {
            let ground = self.world.navmesh().nearest_within(record.position.into(), f32::INFINITY);
            ground.into_iter().for_each(|ground| self.act(Action::Teleport(agent, ground.position())));
        }
        self.world.state.crowd.set_heading(agent, heading::wrap(record.heading))?;
        let needs = self.play.actors[index].sated.iter_mut().zip(&record.needs);
        needs.for_each(|(sated, &seconds)| *sated = now - f64::from(seconds));
        record.mind.iter().try_for_each(|mind| self.resume_mind(index, mind, indices, is_unchanged))?;
        if let Some(seconds) = record.down_for {
            self.knock_down(index, heading::direction(record.heading), seconds);
        }
        Ok(())
    }

    fn resume_mind(
        &mut self,
        index: usize,
        record: &MindRecord,
        indices: &Indices,
        is_unchanged: bool,
    ) -> Result<(), WorldError> {
        let read =
            |(report, sense): &(_, u8)| Some((self.read_report(report, indices)?, *SENSES.get(usize::from(*sense))?));
        let beliefs: Vec<_> = record.beliefs.iter().filter_map(read).collect();
        let (Some(group), Some(thinker)) = (self.play.actors[index].group, &mut self.world.state.minds.thinkers[index])
        else {
            return Ok(());
        };
        // A behaviour that has been edited doesn't own this, and starts afresh.
        thinker.memory = Memory::from_bytes(&record.memory);
        let thoughts = &mut thinker.thoughts;
        thoughts.waypoint = record.waypoint;
        if is_unchanged {
            thoughts.home = record.home.into();
            thoughts.briefing.post = record.post.map(|(place, facing)| Spot::new(place.into(), facing));
        }
        record
            .notes
            .iter()
            .take(thoughts.notes.len())
            .enumerate()
            .try_for_each(|(note, &value)| thoughts.set_note(note, value))?;
        let senses = &self.plan.groups[group as usize].senses;
        Ok(beliefs.into_iter().try_for_each(|(report, sense)| thoughts.beliefs.instil(senses, report, sense))?)
    }

    fn read_report(&self, record: &ReportRecord, indices: &Indices) -> Option<Report> {
        let id = record.agent.and_then(|agent| Some(self.id((*indices.get(agent as usize)?)?).to_bits()));
        let subject = Subject { kind: self.plan.kind_named(&record.kind)?, id };
        let mut report = Report::new(subject, Point3::from(record.position), record.suspicion);
        report.age = record.age;
        Some(report)
    }
}
