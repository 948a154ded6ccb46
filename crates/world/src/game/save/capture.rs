//! From a game to its record.

use std::collections::BTreeMap;

use throng_ai::senses::{Report, Sense};

use super::record::{AgentRecord, DeedRecord, GroupRecord, MindRecord, Record, ReportRecord, SettingsRecord};
use crate::game::{Game, Outcome};

/// In the order that records number them.
pub(super) const SENSES: [Sense; 3] = [Sense::Sight, Sense::Hearing, Sense::Told];

/// The index in the crowd of each agent's number.
type Indices = BTreeMap<u64, u32>;

impl Game {
    pub(super) fn capture(&self) -> Record {
        let (plan, play, world) = (self.setup.plan(), &self.play, &self.world);
        let indices: Indices = world.crowd().ids().iter().map(|agent| agent.to_bits()).zip(0..).collect();
        let members = |group| {
            (0..play.actors.len())
                .filter(|&it| play.actors[it].group == group)
                .map(|it| self.agent(it, &indices))
                .collect()
        };
        let players = GroupRecord { name: None, waypoint: 0, members: members(None) };
        let groups = plan.groups.iter().zip(&play.waypoints).zip(0..);
        let groups = groups.map(|((group, &waypoint), number)| GroupRecord {
            name: Some(group.name.clone()),
            waypoint,
            members: members(Some(number)),
        });
        let carried =
            plan.goals.pickups.iter().zip(&play.progress.carriers).filter_map(|(it, &by)| Some((it.name.clone(), by?)));
        let placements = play.props.iter().filter_map(|&prop| Some(world.physics()?.body(prop)?.placement));
        let notices = world.state.minds.stimuli.notices();
        Record {
            name: self.setup.provenance().name.clone(),
            fingerprint: self.setup.provenance().fingerprint,
            settings: SettingsRecord::of(play.settings),
            crowd_count: plan.crowd_count(),
            ticks: [play.ticks, world.next_tick()],
            has_won: play.progress.outcome.map(|outcome| outcome == Outcome::Won),
            health: play.players.iter().map(|player| player.health).collect(),
            groups: [players].into_iter().chain(groups).collect(),
            doors: plan
                .doors
                .iter()
                .zip(&play.doors)
                .map(|(plan, door)| (plan.name.clone(), door.is_opening))
                .collect(),
            pickups: carried.collect(),
            triggers: plan.goals.trigger_places().zip(play.progress.has_fired.iter().copied()).collect(),
            props: placements.map(|it| (it.translation.vector.into(), it.rotation.coords.into())).collect(),
            herds: play
                .herds
                .iter()
                .map(|herd| herd.members.iter().map(|it| (it.position.into(), it.heading)).collect())
                .collect(),
            marks: play.lore.marks().map(|mark| (mark.is_fall, mark.place.into(), mark.strength)).collect(),
            deeds: self.deeds(&indices),
            notices: notices
                .map(|(it, seconds)| (it.origin().into(), self.report(it.report(), &indices), seconds))
                .collect(),
        }
    }

    fn agent(&self, index: usize, indices: &Indices) -> AgentRecord {
        let (crowd, now) = (self.world.crowd(), self.world.settings().seconds_in(self.world.next_tick()));
        let mind = self.world.state.minds.thinkers[index].as_deref().map(|thinker| {
            let thoughts = &thinker.thoughts;
            let number = |sense| SENSES.iter().position(|&other| other == sense).unwrap_or(0) as u8;
            MindRecord {
                memory: thinker.memory.as_bytes().to_vec(),
                home: thoughts.home.into(),
                waypoint: thoughts.waypoint,
                notes: thoughts.notes.to_vec(),
                beliefs: thoughts
                    .beliefs
                    .all()
                    .iter()
                    .map(|it| (self.report(it.report(), indices), number(it.sense)))
                    .collect(),
                post: thoughts.briefing.post.map(|post| (post.position.into(), post.facing)),
            }
        });
        AgentRecord {
            position: crowd.positions()[index].into(),
            heading: crowd.headings()[index],
            down_for: self.world.stunned_for(crowd.ids()[index]),
            needs: self.play.actors[index].sated.iter().map(|sated| (now - sated) as f32).collect(),
            mind,
        }
    }

    fn report(&self, Report { subject, position, suspicion, age, .. }: Report, indices: &Indices) -> ReportRecord {
        let kind = self.setup.kinds().nth(subject.kind.into()).unwrap_or_default().to_owned();
        ReportRecord {
            kind,
            agent: subject.id.and_then(|id| indices.get(&id).copied()),
            position: position.into(),
            suspicion,
            age,
        }
    }

    fn deeds(&self, indices: &Indices) -> Vec<DeedRecord> {
        let reputation = &self.play.town.reputation;
        let record = |(deed, player, worth): (_, u64, _)| {
            let certainties = indices.iter().map(|(&agent, &index)| (index, reputation.certainty(agent, deed)));
            DeedRecord {
                player: player as u32,
                worth,
                knowers: certainties.filter(|&(_, certainty)| certainty > 0.0).collect(),
            }
        };
        reputation.deeds().map(record).collect()
    }
}
