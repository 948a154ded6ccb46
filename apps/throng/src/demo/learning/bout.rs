//! The rules of the duel, and what the guard learns from it.

use anyhow::Result;
use throng_learning::{Intent, NGram, NGramSettings, PlayerModel, PlayerModelSettings, Prediction};
use throng_math::Rng;

/// The lines of attack, which are known by their places here.
pub(super) const LINES: [&str; 3] = ["High", "Middle", "Low"];
/// The share of an exchange after which the blow lands.
pub(super) const IMPACT: f32 = 0.65;
/// Ticks. A riposte is slow enough to be read and parried.
const ATTACK: u32 = 40;
const RIPOSTE: u32 = 80;
/// How many attacks are shown.
pub(super) const SHOWN: usize = 16;

/// The scripted duellist's runs of attacks, how many attacks he makes before he changes to the next, and how often he
/// parries in each line.
const PATTERNS: [&[usize]; 3] = [&[0, 0, 2, 1], &[2, 1, 2, 0, 0], &[1, 1, 2]];
const CHANGES_AFTER: usize = 24;
const SKILLS: [f32; 3] = [0.9, 0.7, 0.2];

/// One blow, and the answer to it.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    /// Whether the guard strikes, as he does after each of his parries.
    pub(super) is_riposte: bool,
    pub(super) line: usize,
    pub(super) parry: Option<usize>,
    ticks: u32,
}

impl Exchange {
    /// In `0..=1`.
    pub(super) fn progress(&self) -> f32 {
        self.ticks as f32 / if self.is_riposte { RIPOSTE } else { ATTACK } as f32
    }

    pub(super) fn is_parried(&self) -> bool {
        self.parry == Some(self.line)
    }
}

pub(super) struct Bout {
    pub(super) is_scripted: bool,
    pub(super) intent: Intent,
    pub(super) exchange: Option<Exchange>,
    /// What the guard expects of the attack that is coming, or is under way.
    pub(super) prediction: Option<Prediction>,
    /// How well the duellist parries in each line.
    pub(super) parries: PlayerModel,
    /// The duellist's last attacks, the newest last.
    pub(super) attacks: Vec<Exchange>,
    /// The blows that the duellist has landed, and the guard.
    pub(super) touches: [u32; 2],
    habits: NGram,
    /// An attack that was asked for while the last exchange was still going on.
    asked: Option<usize>,
    scripted_attacks: usize,
    rng: Rng,
}

impl Bout {
    /// Against a guard who knows nothing yet.
    pub(super) fn new(is_scripted: bool, intent: Intent) -> Result<Self> {
        Ok(Self {
            is_scripted,
            intent,
            exchange: None,
            prediction: None,
            parries: PlayerModel::new(LINES.len(), PlayerModelSettings::default())?,
            attacks: Vec::new(),
            touches: [0; 2],
            habits: NGram::new(LINES.len(), NGramSettings::default().with_half_life(20.0))?,
            asked: None,
            scripted_attacks: 0,
            rng: Rng::new(1),
        })
    }

    /// The duellist parries in a line if a riposte is coming, and otherwise attacks in it as soon as he can.
    pub(super) fn press(&mut self, line: usize) {
        match &mut self.exchange {
            Some(exchange) if exchange.is_riposte && exchange.progress() < IMPACT => exchange.parry = Some(line),
            _ => self.asked = Some(line),
        }
    }

    pub(super) fn tick(&mut self) -> Result<()> {
        let Some(before) = self.exchange else {
            self.exchange = self.next_attack();
            return Ok(());
        };
        let now = Exchange { ticks: before.ticks + 1, ..before };
        if before.progress() < IMPACT && now.progress() >= IMPACT {
            self.land(now)?;
        }
        self.exchange = Some(now);
        if now.progress() >= 1.0 {
            self.prediction = self.habits.predict();
            self.exchange = (now.is_parried() && !now.is_riposte).then(|| self.riposte());
        }
        Ok(())
    }

    /// The guard is too slow to watch the blade, so he chooses his parry from his prediction alone.
    fn next_attack(&mut self) -> Option<Exchange> {
        let line = if self.is_scripted { self.scripted_attack() } else { self.asked.take()? };
        let guess = self.rng.below(LINES.len() as u32) as usize;
        let parry = self.prediction.as_ref().map_or(guess, |prediction| prediction.action);
        Some(Exchange { is_riposte: false, line, parry: Some(parry), ticks: 0 })
    }

    fn scripted_attack(&mut self) -> usize {
        let count = self.scripted_attacks;
        self.scripted_attacks += 1;
        let pattern = PATTERNS[count / CHANGES_AFTER % PATTERNS.len()];
        pattern[count % pattern.len()]
    }

    fn riposte(&mut self) -> Exchange {
        let line = self.parries.challenge(self.intent, &mut self.rng);
        let scripted = if self.rng.chance(SKILLS[line]) { line } else { (line + 1) % LINES.len() };
        self.asked = None;
        Exchange { is_riposte: true, line, parry: self.is_scripted.then_some(scripted), ticks: 0 }
    }

    fn land(&mut self, exchange: Exchange) -> Result<()> {
        self.touches[usize::from(exchange.is_riposte)] += u32::from(!exchange.is_parried());
        if exchange.is_riposte {
            return Ok(self.parries.observe(exchange.line, exchange.is_parried().into())?);
        }
        if self.attacks.len() == SHOWN {
            self.attacks.remove(0);
        }
        self.attacks.push(exchange);
        Ok(self.habits.observe(exchange.line)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Attacks in a line, answers any riposte in the high one, and says whether the attack was parried.
    fn attack(bout: &mut Bout, line: usize) -> bool {
        bout.press(line);
        bout.tick().unwrap();
        while let Some(exchange) = bout.exchange {
            if exchange.is_riposte && exchange.parry.is_none() {
                bout.press(0);
            }
            bout.tick().unwrap();
        }
        bout.attacks.last().unwrap().is_parried()
    }

    #[test]
    fn the_guard_learns_the_keys_that_are_pressed_and_is_caught_out_by_a_change() {
        let mut bout = Bout::new(false, Intent::Exploit).unwrap();
        let parried: Vec<bool> = [0, 2].repeat(10).into_iter().map(|line| attack(&mut bout, line)).collect();
        assert!(parried[8..].iter().all(|&parried| parried), "{parried:?}");
        assert!(!attack(&mut bout, 1));
        assert!(matches!(bout.parries.weakest(), Some(1 | 2)));
    }
}
