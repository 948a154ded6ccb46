//! Five ways for a guard to get wiser: he shuns what failed, reasons from evidence, finds rules in what he has seen,
//! learns a judgement for a whole crowd, and thinks ahead in a game.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_jobs::Jobs;
use throng_learning::bayes::{BayesNet, Variable};
use throng_learning::decision::{DecisionTree, Examples, Feature, TreeSettings};
use throng_learning::neural::{Network, NetworkSettings, Output};
use throng_learning::search::{Game, GameSearch, SearchSettings};
use throng_learning::{WeaknessSettings, Weaknesses};
use throng_math::Rng;

type Result = std::result::Result<(), Box<dyn Error>>;

const TACTICS: [&str; 2] = ["fight", "flee"];

fn main() -> Result {
    let mut rng = Rng::new(1);
    shun_ambushes(&mut rng)?;
    weigh_evidence()?;
    learn_when_to_flee(&mut rng)?;
    play_for_coins(&mut rng)
}

fn shun_ambushes(rng: &mut Rng) -> Result {
    const HALL: u64 = 7;
    let mut weaknesses = Weaknesses::new(WeaknessSettings::default())?;
    weaknesses.record_failure(HALL, 0);
    weaknesses.record_failure(HALL, 2);
    let door = weaknesses.choose(HALL, &[0, 1, 2], rng).ok_or("the hall has no doors")?;
    println!("Ambushed behind doors 0 and 2, he takes door {door}.");
    Ok(())
}

fn weigh_evidence() -> Result {
    let mut network = BayesNet::new(vec![
        Variable::new("intruder", 2).with_table(&[0.95, 0.05]),
        Variable::new("door open", 2).with_parents(&[0]).with_table(&[0.95, 0.05, 0.3, 0.7]),
        Variable::new("dog barks", 2).with_parents(&[0]),
    ])?;
    for (intruder, barks, nights) in [(0, 0, 40), (0, 1, 5), (1, 1, 4)] {
        (0..nights).try_for_each(|_| network.observe(&[Some(intruder), None, Some(barks)]))?;
    }
    let belief = network.infer(0, &[(1, 1), (2, 1)])?.ok_or("he has seen too little")?;
    println!("The door is open and the dog barks: an intruder, with probability {:.2}.", belief.probabilities[1]);
    Ok(())
}

fn learn_when_to_flee(rng: &mut Rng) -> Result {
    let mut examples = Examples::new(vec![Feature::continuous("health"), Feature::continuous("foes")], &TACTICS, 200)?;
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for _ in 0..200 {
        let [health, foes] = [rng.unit(), rng.unit()];
        let fled = health < 0.3 || foes > 0.8;
        examples.push(&[health, foes], fled.into())?;
        inputs.extend([health, foes]);
        targets.extend([f32::from(!fled), f32::from(fled)]);
    }
    print!("{}", DecisionTree::learn(&examples, &TreeSettings::default())?);

    let mut network = Network::new(&[2, 8, 2], NetworkSettings::default().with_output(Output::Classes))?;
    for _ in 0..100 {
        network.train(&inputs, &targets)?;
    }
    let (crowd, mut outputs) = ([[0.9, 0.2], [0.1, 0.2], [0.9, 0.95]], [0.0; 6]);
    network.infer(crowd.as_flattened(), &mut outputs, &Jobs::serial())?;
    for ([health, foes], outputs) in crowd.into_iter().zip(outputs.chunks(2)) {
        let tactic = network.likeliest(outputs).map_or("unsure", |class| TACTICS[class]);
        println!("With health {health} and foes {foes}, the network says: {tactic}.");
    }
    Ok(())
}

/// The players take one to three coins in turn, and whoever takes the last wins.
struct Heap {
    coins: u8,
    is_guards_turn: bool,
}

impl Game for Heap {
    type Move = u8;

    fn is_first_players_turn(&self) -> bool {
        self.is_guards_turn
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.coins.min(3));
    }

    fn after(&self, taken: u8) -> Self {
        Self { coins: self.coins - taken, is_guards_turn: !self.is_guards_turn }
    }

    fn evaluate(&self) -> f32 {
        match (self.coins, self.is_guards_turn) {
            (0, true) => -1.0,
            (0, false) => 1.0,
            _ => 0.0,
        }
    }
}

fn play_for_coins(rng: &mut Rng) -> Result {
    let heap = Heap { coins: 10, is_guards_turn: true };
    let decision = GameSearch::new(1024)?.decide(&heap, &SearchSettings::default(), rng)?.ok_or("no time to think")?;
    println!("Of ten coins he takes {}, after looking at {} positions.", decision.best, decision.positions);
    Ok(())
}
