//! Behaviour text, with a few made-up words.

use throng_behavior::{ActionResult, Agent, Library, Status, Turn, Vocabulary};
use throng_math::Rng;

use crate::Verdict;

const TICKS: usize = 30;
/// Seconds.
const DT: f32 = 0.25;

/// What it senses, and how its actions go, follow from one number.
struct Puppet(u32);

impl Agent for Puppet {
    type Action = u32;
    type Fact = u32;

    fn sense(&self, fact: &u32) -> f32 {
        (self.0 >> (2 * fact) & 3).saturating_sub(1) as f32
    }

    fn act(&mut self, action: &u32, _: Turn<'_>) -> ActionResult {
        Ok([Status::Success, Status::Failure, Status::Running, Status::Running][(self.0 >> (2 * action) & 3) as usize])
    }
}

pub(crate) fn read(input: &[u8]) -> Verdict {
    let mut words = Vocabulary::new().with_flag("p", |_| Ok(0)).with_flag("q", |_| Ok(1)).with_number("x", |_| Ok(2));
    for (name, action) in [("a", 3), ("b", 4), ("c", 5)] {
        words = words.with_action(name, move |_| Ok(action));
    }
    let text = throng_import::decode_text(input);
    let library = Library::load(&words, [("a.behavior", &*text)])
        .inspect_err(|error| assert!(error.place.line as usize <= text.split(['\n', '\r']).count()))?;
    for behavior in library.names().filter_map(|name| library.get(name)) {
        let (mut memory, mut rng) = (behavior.memory(), Rng::new(0));
        for _ in 0..TICKS {
            behavior.tick(&mut Puppet(rng.next_u32()), &mut memory, &mut rng, DT).expect("no action raises an error");
        }
        _ = behavior.explain(&Puppet(0), &memory).to_string();
        behavior.halt(&mut Puppet(0), &mut memory, &mut rng).expect("no action raises an error");
    }
    Ok(())
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../../seeds/puppet.behavior").into()]
}
