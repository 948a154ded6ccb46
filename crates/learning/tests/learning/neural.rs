use throng_jobs::Jobs;
use throng_learning::LearnError;
use throng_learning::neural::{Activation, Network, NetworkSettings, Output};
use throng_math::Rng;

use crate::assert_near;

fn numbers(count: usize, rng: &mut Rng) -> Vec<f32> {
    (0..count).map(|_| rng.range(-1.0..1.0)).collect()
}

fn infer(network: &Network, inputs: &[f32], jobs: &Jobs) -> Vec<f32> {
    let mut outputs = vec![0.0; inputs.len() / network.widths()[0] * network.widths().last().unwrap()];
    network.infer(inputs, &mut outputs, jobs).unwrap();
    outputs
}

/// Networks with random weights, of every kind and several shapes.
fn assorted(rng: &mut Rng) -> Vec<(Network, NetworkSettings)> {
    let mut networks = Vec::new();
    for widths in [&[3, 2][..], &[3, 9, 2], &[3, 5, 1, 4, 2]] {
        for activation in [Activation::Softsign, Activation::Relu] {
            for output in [Output::Numbers, Output::Classes] {
                let settings = NetworkSettings::default().with_activation(activation).with_output(output);
                let mut network = Network::new(widths, settings).unwrap();
                network.set_weights(&numbers(network.weights().len(), rng)).unwrap();
                networks.push((network, settings));
            }
        }
    }
    networks
}

/// One row's outputs, in double precision, from the documented layout of the weights.
fn reference(widths: &[usize], settings: &NetworkSettings, weights: &[f64], row: &[f32]) -> Vec<f64> {
    let (mut values, mut weights): (Vec<f64>, _) = (row.iter().map(|&input| input.into()).collect(), weights.iter());
    for layer in 1..widths.len() {
        let neuron = |_| {
            let sum: f64 = [1.0].iter().chain(&values).map(|input| input * weights.next().unwrap()).sum();
            match settings.activation {
                _ if layer + 1 == widths.len() => sum,
                Activation::Relu => sum.max(0.0),
                _ => sum / (1.0 + sum.abs()),
            }
        };
        values = (0..widths[layer]).map(neuron).collect();
    }
    let total: f64 = values.iter().map(|&sum| libm::exp(sum)).sum();
    values.iter().map(|&sum| if settings.output == Output::Classes { libm::exp(sum) / total } else { sum }).collect()
}

fn doubles(network: &Network) -> Vec<f64> {
    network.weights().iter().map(|&weight| weight.into()).collect()
}

#[test]
fn gradients_match_finite_differences() {
    let mut rng = Rng::new(1);
    for (network, settings) in assorted(&mut rng) {
        let (inputs, targets) = (numbers(9, &mut rng), [1.0, 0.0, 0.25, 0.75, 0.0, 1.0]);
        let loss = |weights: &[f64]| {
            let outputs = inputs.chunks(3).flat_map(|row| reference(network.widths(), &settings, weights, row));
            let terms = outputs.zip(targets.map(f64::from)).map(|(output, target)| match settings.output {
                Output::Classes => -target * libm::log(output),
                _ => 0.5 * (output - target) * (output - target),
            });
            terms.sum::<f64>() / 3.0
        };
        let mut gradient = Vec::new();
        assert_near(network.loss(&inputs, &targets, &mut gradient).unwrap(), loss(&doubles(&network)), 1e-5);
        assert_eq!(gradient.len(), network.weights().len());
        for (index, &slope) in gradient.iter().enumerate() {
            let [above, below] = [1e-6, -1e-6].map(|step| {
                let mut weights = doubles(&network);
                weights[index] += step;
                loss(&weights)
            });
            assert_near(slope, (above - below) / 2e-6, 1e-5);
        }
    }
}

#[test]
fn a_crowd_gets_the_same_bits_as_each_member_alone_on_any_number_of_threads() {
    let (mut rng, jobs) = (Rng::new(2), Jobs::new(3).unwrap());
    for (network, settings) in assorted(&mut rng) {
        let inputs = numbers(3 * 531, &mut rng);
        let outputs = infer(&network, &inputs, &jobs);
        for (row, found) in inputs.chunks(3).zip(outputs.chunks(2)) {
            assert_eq!(infer(&network, row, &Jobs::serial()), found);
            let expected = reference(network.widths(), &settings, &doubles(&network), row);
            found.iter().zip(expected).for_each(|(&found, expected)| assert_near(found, expected, 1e-5));
        }
    }
}

#[test]
fn rings_are_told_apart_on_points_that_it_never_saw() {
    let ring =
        |point: &[f32]| [0.3, 0.7].iter().filter(|&&edge| point[0] * point[0] + point[1] * point[1] > edge).count();
    for activation in [Activation::Softsign, Activation::Relu] {
        let settings = NetworkSettings::default().with_output(Output::Classes).with_activation(activation);
        let mut network = Network::new(&[2, 16, 3], settings.with_learning_rate(0.03)).unwrap();
        let [seen, unseen] = [3, 4].map(|seed| numbers(2 * 600, &mut Rng::new(seed)));
        let targets: Vec<f32> =
            seen.chunks(2).flat_map(|point| [0, 1, 2].map(|it| f32::from(it == ring(point)))).collect();
        (0..80).for_each(|_| _ = network.train(&seen, &targets).unwrap());

        let outputs = infer(&network, &unseen, &Jobs::serial());
        let answers = unseen.chunks(2).zip(outputs.chunks(3));
        let right = answers.filter(|(point, outputs)| network.likeliest(outputs) == Some(ring(point))).count();
        println!("{activation:?}: {right} of 600");
        assert!(right > 510, "{right} of 600");
        assert_eq!(network.likeliest(&[0.45, 0.55, 0.0]), None);
    }
}

#[test]
fn a_line_is_fitted_exactly_and_decay_shrinks_it() {
    let inputs = numbers(64, &mut Rng::new(5));
    let targets: Vec<f32> = inputs.iter().map(|x| 2.0 * x - 0.5).collect();
    let [exact, shrunk] = [0.0, 1.0].map(|decay| {
        let mut network = Network::new(&[1, 1], NetworkSettings::default().with_weight_decay(decay)).unwrap();
        (0..400).for_each(|_| _ = network.train(&inputs, &targets).unwrap());
        network.weights().to_vec()
    });
    assert_near(exact[0], -0.5, 1e-3);
    assert_near(exact[1], 2.0, 1e-3);
    // Adam's steps are about 1 long, so a decay of 1 balances them where a weight is 1.
    assert_near(shrunk[1], 1.0, 0.1);
}

#[test]
fn inference_allocates_nothing() {
    let (network, _) = assorted(&mut Rng::new(6)).pop().unwrap();
    let mut outputs = infer(&network, &[0.5; 900], &Jobs::serial());
    let allocations =
        allocation_counter::measure(|| network.infer(&[0.1; 900], &mut outputs, &Jobs::serial()).unwrap());
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn ignorance_bad_data_and_overflow_are_errors() {
    let (settings, jobs) = (NetworkSettings::default().with_activation(Activation::Relu), Jobs::serial());
    let mut network = Network::new(&[2, 4, 4, 4, 4, 4, 4, 1], settings).unwrap();
    assert_eq!(network.infer(&[0.0; 2], &mut [0.0], &jobs), Err(LearnError::Untrained));
    assert!(matches!(network.train(&[], &[]), Err(LearnError::Empty(_))));
    for (inputs, targets) in [(&[f32::NAN, 0.0][..], &[0.0][..]), (&[0.0; 2], &[f32::NAN]), (&[0.0; 3], &[0.0; 2])] {
        assert!(network.train(inputs, targets).is_err());
    }
    network.set_weights(&vec![1e6; network.weights().len()]).unwrap();
    assert!(
        network.infer(&[f32::NAN, 0.0], &mut [0.0], &jobs).is_err()
            && network.infer(&[0.0; 2], &mut [], &jobs).is_err()
    );
    let before = network.clone();
    assert_eq!(network.infer(&[1.0; 2], &mut [0.0], &jobs), Err(LearnError::Overflow));
    assert_eq!((network.train(&[1.0; 2], &[0.0]), network), (Err(LearnError::Overflow), before));

    let mut classifier = Network::new(&[1, 2], settings.with_output(Output::Classes)).unwrap();
    assert!(classifier.train(&[0.0], &[1.0, 1.0]).is_err());
    assert!([&[2][..], &[2, 0], &[2, 257]].iter().all(|widths| Network::new(widths, settings).is_err()));
}
