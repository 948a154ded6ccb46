//! A guard learns a duellist's favourite run of attacks, and learns again when the duellist changes it. Each attack is
//! printed as its first letter: a capital if it lands, and a small one if he parries it.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_learning::{LearnError, NGram, NGramSettings};
use throng_math::Rng;

const ATTACKS: [char; 3] = ['H', 'L', 'T'];
const HIGH: usize = 0;
const LOW: usize = 1;
const THRUST: usize = 2;
const ROUND: usize = 20;
const ROUNDS: usize = 4;

struct Guard {
    habits: NGram,
    rng: Rng,
}

impl Guard {
    /// Chooses a parry before he sees the attack, learns from the attack, and says whether he was right.
    fn parries(&mut self, attack: usize) -> Result<bool, LearnError> {
        let parry = match self.habits.predict() {
            Some(prediction) => prediction.action,
            None => self.rng.below(ATTACKS.len() as u32) as usize,
        };
        self.habits.observe(attack)?;
        Ok(parry == attack)
    }

    /// Faces a few rounds of a pattern, and returns how many attacks he parried in the last.
    fn face(&mut self, pattern: &[usize]) -> Result<usize, LearnError> {
        let (mut attacks, mut parried) = (pattern.iter().copied().cycle(), 0);
        for _ in 0..ROUNDS {
            let mut story = String::new();
            for attack in attacks.by_ref().take(ROUND) {
                story.push(if self.parries(attack)? { ATTACKS[attack].to_ascii_lowercase() } else { ATTACKS[attack] });
            }
            parried = story.matches(char::is_lowercase).count();
            println!("  {story}  {parried} of {ROUND} parried");
        }
        Ok(parried)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let settings = NGramSettings::default().with_half_life(20.0);
    let mut guard = Guard { habits: NGram::new(ATTACKS.len(), settings)?, rng: Rng::new(1) };

    println!("High, high, low, thrust:");
    let first = guard.face(&[HIGH, HIGH, LOW, THRUST])?;

    // He remembers from one session of play to the next.
    let saved = guard.habits.to_bytes();
    guard.habits = NGram::from_bytes(&saved)?;

    println!("Then high, high, thrust, low, low:");
    let second = guard.face(&[HIGH, HIGH, THRUST, LOW, LOW])?;

    println!("All that he knows takes {} bytes.", saved.len());
    if first.min(second) < ROUND { Err("the guard failed to learn a pattern".into()) } else { Ok(()) }
}
