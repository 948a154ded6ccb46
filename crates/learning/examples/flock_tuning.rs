//! A genetic algorithm tunes a flock's rules, so that scattered sheep soon form one tight herd with a common course,
//! and don't bump. The result is judged on scatterings that it never met.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use throng_jobs::Jobs;
use throng_learning::evolve::{EvolutionSettings, Tuning};
use throng_math::{Point3, Rng, Vector3, heading};
use throng_steering::flock::{Flock, FlockSettings};
use throng_steering::{Limits, Mover, SteeringError};

const GENES: [(&str, RangeInclusive<f32>); 4] =
    [("separation", 0.0..=8.0), ("alignment", 0.0..=4.0), ("cohesion", 0.0..=4.0), ("spacing", 0.5..=3.0)];
const GENERATIONS: usize = 12;
const UNSEEN_TRIALS: u64 = 30;

const SHEEP: usize = 16;
/// Metres from the middle of the field to its edge.
const FIELD: f32 = 6.0;
const STEPS: usize = 60;
/// Seconds.
const DT: f32 = 0.1;
/// Metres a second.
const AMBLE: f32 = 1.0;
/// Metres. Sheep that are nearer to each other than this bump.
const GIRTH: f32 = 0.8;

/// How a herd stands, as means over the second half of a trial.
#[derive(Clone, Copy, Default)]
struct Herd {
    /// The length of the mean of their directions: 1 if all go the same way.
    order: f32,
    /// The mean distance from their middle, in metres.
    spread: f32,
    /// The share of them that is bumping.
    bumping: f32,
}

impl Herd {
    fn of(sheep: &[Mover]) -> Self {
        let mean = |of: &dyn Fn(&Mover) -> f32| sheep.iter().map(of).sum::<f32>() / SHEEP as f32;
        let middle = sheep.iter().map(|one| one.position.coords).sum::<Vector3<f32>>() / SHEEP as f32;
        let course: Vector3<f32> = sheep.iter().map(direction).sum();
        let near = |one: &Mover| sheep.iter().filter(|other| (other.position - one.position).norm() < GIRTH).count();
        Self {
            order: course.norm() / SHEEP as f32,
            spread: mean(&|one| (one.position.coords - middle).norm()),
            bumping: mean(&|one| f32::from(near(one) > 1)),
        }
    }

    fn add(&mut self, other: Self, weight: f32) {
        self.order += other.order * weight;
        self.spread += other.spread * weight;
        self.bumping += other.bumping * weight;
    }

    fn fitness(self) -> f32 {
        self.order - 0.25 * self.spread - 2.0 * self.bumping
    }
}

fn direction(sheep: &Mover) -> Vector3<f32> {
    sheep.velocity.try_normalize(1e-3).unwrap_or_default()
}

fn rules(genes: &[f32]) -> FlockSettings {
    let rules = FlockSettings::default().with_separation(genes[0]).with_alignment(genes[1]);
    rules.with_cohesion(genes[2]).with_spacing(genes[3])
}

fn trial(rules: &FlockSettings, rng: &mut Rng) -> Result<Herd, SteeringError> {
    let scatter = |_| {
        let place = Point3::new(rng.range(-FIELD..FIELD), 0.0, rng.range(-FIELD..FIELD));
        Mover::new(place, Limits::default()).with_velocity(heading::direction(rng.range(0.0..TAU)) * AMBLE)
    };
    let mut sheep: Vec<Mover> = (0..SHEEP).map(scatter).collect();
    let (mut flock, mut herd) = (Flock::new(), Herd::default());
    for step in 0..STEPS {
        // Trials run side by side, so each keeps to one thread.
        let controls = flock.steer(rules, &sheep, DT, &Jobs::serial())?;
        for (one, &flocking) in sheep.iter_mut().zip(controls) {
            one.advance(flocking + one.match_velocity(direction(one) * AMBLE, DT) * 0.5, DT)?;
        }
        if step >= STEPS / 2 {
            herd.add(Herd::of(&sheep), 2.0 / STEPS as f32);
        }
    }
    Ok(herd)
}

fn judge_on_unseen_trials(name: &str, rules: &FlockSettings) -> Result<f32, SteeringError> {
    let mut herd = Herd::default();
    for seed in 0..UNSEEN_TRIALS {
        herd.add(trial(rules, &mut Rng::new(1000 + seed))?, 1.0 / UNSEEN_TRIALS as f32);
    }
    let Herd { order, spread, bumping } = herd;
    println!(
        "{name}: fitness {:.2}; order {order:.2}, spread {spread:.2} m, {:.1}% bumping",
        herd.fitness(),
        bumping * 1e2
    );
    Ok(herd.fitness())
}

fn main() -> Result<(), Box<dyn Error>> {
    let jobs = Jobs::new(4)?;
    let mut tuning = Tuning::new(&GENES.map(|gene| gene.1), EvolutionSettings::default().with_population(32))?;
    for _ in 0..GENERATIONS {
        // A trial that goes wrong gives NaN, which stops the evolution with an error.
        let generation =
            tuning.advance(&jobs, |genes, rng| trial(&rules(genes), rng).map_or(f32::NAN, Herd::fitness))?;
        println!("generation {:2}: best {:5.2}, mean {:5.2}", generation.number, generation.best, generation.mean);
    }
    let (genes, _) = tuning.best().ok_or("no generation was judged")?;
    GENES.iter().zip(genes).for_each(|((name, _), gene)| println!("{name} = {gene:.2}"));

    println!("On {UNSEEN_TRIALS} scatterings that it never met:");
    let plain = judge_on_unseen_trials("default", &FlockSettings::default())?;
    let tuned = judge_on_unseen_trials("tuned", &rules(genes))?;
    if tuned > plain { Ok(()) } else { Err("the tuned rules are no better than the default ones".into()) }
}
