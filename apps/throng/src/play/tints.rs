//! The colour of each agent's clothes.

use throng_math::Rng;
use throng_world::AgentId;

/// What a town's dyers could make, in linear red, green and blue.
const DYES: [[f32; 3]; 12] = [
    [0.62, 0.07, 0.05], // madder
    [0.80, 0.25, 0.05], // rust
    [0.85, 0.58, 0.08], // weld
    [0.30, 0.40, 0.08], // moss
    [0.06, 0.30, 0.13], // Lincoln green
    [0.06, 0.36, 0.40], // teal
    [0.08, 0.20, 0.60], // woad
    [0.30, 0.48, 0.80], // pale woad
    [0.28, 0.09, 0.38], // orchil
    [0.70, 0.22, 0.28], // rose
    [0.33, 0.18, 0.08], // walnut
    [0.88, 0.82, 0.68], // undyed
];

/// How bright the most worn cloth is, beside new.
const MOST_FADED: f32 = 0.65;

/// The same for all of an agent's life.
pub(super) fn of(agent: AgentId) -> [f32; 3] {
    let mut rng = Rng::new(agent.to_bits());
    let (dye, wear) = (DYES[rng.below(DYES.len() as u32) as usize], rng.range(MOST_FADED..1.0));
    dye.map(|channel| channel * wear)
}
