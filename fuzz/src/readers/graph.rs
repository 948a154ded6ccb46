//! An animation graph as JSON, for the built-in character.

use std::sync::LazyLock;

use throng_animation::graph::{Graph, GraphSpec};
use throng_animation::{Pose, PoseScratch};
use throng_model::Character;

use crate::{Verdict, usage};

const STEPS: usize = 12;
/// Seconds.
const DT: f32 = 0.1;

static PERSON: LazyLock<Character> = LazyLock::new(|| usage::built_in(throng_assets::CHARACTER));

pub(crate) fn read(input: &[u8]) -> Verdict {
    let spec: GraphSpec = serde_json::from_slice(input)?;
    let graph = Graph::new(&spec, &PERSON.skeleton, &PERSON.clips)?;
    let (mut state, mut poser) = (graph.start(), graph.poser());
    let (mut pose, mut scratch) = (Pose::rest(&PERSON.skeleton), PoseScratch::new());
    for step in 0..STEPS {
        if let (Ok(action), true) = (graph.parameter("hit"), step == STEPS / 2) {
            state.trigger(action);
        }
        let motion = graph.advance(&mut state, DT, |_| {});
        graph.pose(&state, &mut poser, &mut scratch, &mut pose);
        assert!(motion.translation.iter().all(|metres| metres.is_finite()));
        assert!((0..PERSON.skeleton.len()).all(|joint| pose.transform(joint).to_affine().is_finite()));
    }
    Ok(())
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    vec![include_bytes!("../../seeds/graph.json").into()]
}
