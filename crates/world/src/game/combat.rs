//! Blows, shoves and falls.

use throng_ai::senses::Alertness;
use throng_math::{Vector3, heading};

use super::rules::Rules;
use super::{GameEvent, Noise};
use crate::physical::PhysicsAction;

/// In a person's heights: how far a blow and a shove reach.
const BLOW_REACH: f32 = 1.1;
const SHOVE_REACH: f32 = 0.85;

/// The cosine of the angle to either side within which someone is ahead.
const AHEAD: f32 = 0.35;

/// Newton seconds: what a blow gives a person of 1.8 m, and what a shove gives a prop for each of its kilograms.
const FELLING: f32 = 200.0;
const NUDGING: f32 = 3.0;

/// The chance that a guard who sees a blow coming parries it, as a share of the chance that its own lands.
const PARRYING: f32 = 0.6;

/// The seconds for which a player who has got up can't be harmed.
const GRACE: f64 = 2.0;

/// How far a scuffle carries, in metres, and the suspicion that it adds.
const SCUFFLE: (f32, f32) = (10.0, 0.5);

/// What witnesses think of a blow and of a shove.
const BLOW_WORTH: f32 = -1.0;
const SHOVE_WORTH: f32 = -0.5;

impl Rules<'_> {
    pub(super) fn strike(&mut self, striker: usize) {
        if striker < self.play.players.len() { self.strike_as_player(striker) } else { self.strike_as_guard(striker) }
    }

    /// A player hits whoever is nearest: a guard to any side, or else anyone ahead.
    fn strike_as_player(&mut self, player: usize) {
        let is_guard = |index| (self.play.players.len()..self.crowd_start()).contains(&index);
        let targets = self.within(player, BLOW_REACH).filter(|&(other, _, is_ahead)| is_ahead || is_guard(other));
        let rank = |&(other, distance, _): &(usize, f32, bool)| (!is_guard(other), distance.to_bits());
        let Some((victim, ..)) = targets.min_by_key(rank) else { return };
        let may_parry = is_guard(victim) && self.is_on_guard(victim, player);

        let (agent, toward) = (self.id(player), heading::of(self.position(victim) - self.position(player)));
        _ = self.world.state.crowd.set_heading(agent, toward);
        if may_parry && self.roll(PARRYING * self.odds().swordplay) {
            self.sound(Noise::Blow, self.chest(victim));
        } else {
            self.assault(player, victim, self.plan.knockout, BLOW_WORTH);
        }
    }

    /// A guard hits only a player who is still ahead.
    fn strike_as_guard(&mut self, guard: usize) {
        let players = self.play.players.len();
        let target = self.within(guard, BLOW_REACH).find(|&(other, _, is_ahead)| other < players && is_ahead);
        if let Some((victim, ..)) = target
            && self.roll(self.odds().swordplay)
        {
            self.wound(victim, guard, self.position(victim) - self.position(guard));
        }
    }

    /// Whether an agent is alarmed by a player whom it has in sight.
    fn is_on_guard(&self, index: usize, player: usize) -> bool {
        self.sighting(index, player).is_some_and(|belief| belief.alertness == Alertness::Alarmed)
    }

    fn roll(&mut self, chance: f32) -> bool {
        self.play.luck.roll(chance, &mut self.play.rng) == Ok(true)
    }

    pub(super) fn shove(&mut self, player: usize) {
        let victims: Vec<_> = self.within(player, SHOVE_REACH).filter(|&(.., is_ahead)| is_ahead).collect();
        victims.into_iter().for_each(|(victim, ..)| self.assault(player, victim, 0.0, SHOVE_WORTH));

        let (feet, ahead) = (self.position(player), heading::direction(self.heading(player)));
        for prop in 0..self.play.props.len() {
            let Some(body) = self.physics().body(self.play.props[prop]) else { continue };
            let way = body.position() - feet;
            if way.norm() < BLOW_REACH * self.plan.height && way.dot(&ahead) > AHEAD * way.norm() {
                self.act(PhysicsAction::Push(self.play.props[prop], ahead * NUDGING * body.mass, body.position()));
            }
        }
    }

    /// The others on their feet that an agent can touch, each with its distance and whether it is ahead.
    fn within(&self, index: usize, heights: f32) -> impl Iterator<Item = (usize, f32, bool)> {
        let (feet, ahead) = (self.position(index), heading::direction(self.heading(index)));
        (0..self.play.actors.len()).filter(move |&other| other != index).filter_map(move |other| {
            let way = self.position(other) - feet;
            let is_near = way.norm() < heights * self.plan.height && !self.is_down(other);
            (is_near && self.is_clear(self.chest(index), self.chest(other)))
                .then(|| (other, way.norm(), way.dot(&ahead) > AHEAD * way.norm()))
        })
    }

    fn assault(&mut self, player: usize, victim: usize, seconds: f32, worth: f32) {
        self.witness(player, worth, Some(victim));
        self.fell(victim, player, self.position(victim) - self.position(player), seconds);
        self.player_noise(self.chest(victim), SCUFFLE.0, SCUFFLE.1);
    }

    /// Lands a sword or an arrow. Only a player has health to lose.
    pub(super) fn wound(&mut self, victim: usize, by: usize, direction: Vector3<f32>) {
        let (now, mut seconds) = (self.now(), self.plan.knockout);
        if let Some(player) = self.play.players.get_mut(victim) {
            if now < player.safe_until || self.play.progress.outcome.is_some() {
                return;
            }
            player.health = player.health.saturating_sub(1);
            // If it is one that can't fall, this is all the grace that it gets.
            player.safe_until = now + GRACE;
            seconds = if player.health == 0 { f32::INFINITY } else { 0.0 };
        }
        self.fell(victim, by, direction, seconds);
    }

    fn fell(&mut self, victim: usize, by: usize, direction: Vector3<f32>, seconds: f32) {
        self.knock_down(victim, direction, seconds);
        self.sound(Noise::Blow, self.chest(victim));
        self.events.push(GameEvent::Struck { victim: self.id(victim), by: self.id(by) });
    }

    pub(super) fn knock_down(&mut self, index: usize, direction: Vector3<f32>, seconds: f32) {
        self.interrupt(index);
        let size = self.plan.height / 1.8;
        let impulse = heading::direction(heading::of(direction)) * FELLING * size * size * size;
        self.act(PhysicsAction::KnockDown(self.id(index), impulse, self.chest(index), seconds));
    }

    /// Ends whatever an agent was doing with its body.
    fn interrupt(&mut self, index: usize) {
        self.leave_object(index, false);
        self.play.actors[index].doing = None;
        if index < self.play.players.len() {
            self.end_vault(index);
        }
    }

    pub(super) fn note_fall(&mut self, index: usize) {
        self.interrupt(index);
        if index >= self.play.players.len() && !self.plan.is_crowd(&self.play.actors[index]) {
            self.note_loss(self.position(index));
        }
    }

    pub(super) fn note_rising(&mut self, index: usize) {
        let safe_until = self.now() + GRACE;
        self.play.players.get_mut(index).into_iter().for_each(|player| player.safe_until = safe_until);
    }
}
