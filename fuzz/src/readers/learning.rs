//! Every learned model. A file's tag says which it is, so only one of them takes it.

use throng_jobs::Jobs;
use throng_learning::bayes::BayesNet;
use throng_learning::decision::{DecisionTree, Examples, TreeSettings};
use throng_learning::evolve::{Programs, Tuning};
use throng_learning::neural::Network;
use throng_learning::search::GameSearch;
use throng_learning::{Intent, LearnError, NGram, PlayerModel, Weaknesses};
use throng_math::Rng;

use crate::{Verdict, packing};

type Use = fn(&[u8]) -> Result<(), LearnError>;

const USES: [Use; 10] = [
    |file| NGram::from_bytes(file).and_then(|mut it| it.observe(1).map(|()| _ = it.predict())),
    |file| {
        let mut model = PlayerModel::from_bytes(file)?;
        model.observe(model.challenge(Intent::Exploit, &mut Rng::new(0)), 0.5)
    },
    |file| {
        let mut memory = Weaknesses::from_bytes(file)?;
        memory.record_failure(1, 2);
        _ = memory.choose(1, &[0, 1, 2], &mut Rng::new(0));
        Ok(())
    },
    |file| {
        let mut network = BayesNet::from_bytes(file)?;
        _ = network.observe(&[Some(1), Some(2), Some(0)]);
        network.infer(0, &[(2, 0)]).map(drop)
    },
    |file| DecisionTree::from_bytes(file).map(|tree| _ = (tree.to_string(), tree.classify(&[0.2, 9.0, 1.0, 0.0]))),
    |file| DecisionTree::learn(&Examples::from_bytes(file)?, &TreeSettings::default()).map(drop),
    |file| {
        let mut network = Network::from_bytes(file)?;
        network.infer(&[0.5, -1.0], &mut [0.0; 2], &Jobs::serial())?;
        network.train(&[0.5, -1.0], &[1.0, 0.0]).map(drop)
    },
    |file| Tuning::from_bytes(file)?.advance(&Jobs::serial(), |genes, _| genes[0]).map(drop),
    |file| Programs::from_bytes(file)?.advance(&Jobs::serial(), |tree, _| tree.to_string().len() as f32).map(drop),
    |file| GameSearch::from_bytes(file).map(|search| _ = search.to_bytes()),
];

pub(crate) fn read(input: &[u8]) -> Verdict {
    let file = packing::seal(input);
    Ok(USES.map(|load_and_use| load_and_use(&file)).into_iter().reduce(Result::or).expect("there are some")?)
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    macro_rules! fixtures {
        ($($name:literal)*) => {vec![$(
            packing::unseal(include_bytes!(concat!("../../seeds/learning/", $name, "-1.bin")))
        ),*]};
    }
    fixtures!("ngram" "player" "weaknesses" "bayes" "tree" "examples" "network" "tuning" "programs" "search")
}
