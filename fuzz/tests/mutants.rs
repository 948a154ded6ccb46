//! Every reader, on the same few mutants each time.

use std::panic;

use throng_fuzz::{READERS, Reader, mutate};
use throng_math::Rng;

fn check(name: &str, mutants: usize) {
    let reader = Reader::named(name).unwrap();
    let seeds = (reader.seeds)();
    seeds.iter().enumerate().for_each(|(index, seed)| assert_eq!(reader.run(seed), Ok(()), "seed {index}"));

    let mut loaded = 0;
    for (seed, number) in seeds.iter().cycle().take(mutants).zip(0..) {
        let mut rng = Rng::new(number);
        let mutant = (0..=rng.below(2)).fold(seed.clone(), |input, _| mutate(&input, &mut rng));
        let Ok(verdict) = panic::catch_unwind(|| reader.run(&mutant)) else {
            let path = format!("{}/panic-{name}-{number}", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, mutant).unwrap();
            panic!("the input is in {path}");
        };
        loaded += usize::from(verdict.is_ok());
    }
    let least = mutants / 20;
    assert!((least..=mutants - least).contains(&loaded), "{loaded} of {mutants} loaded: the mutations miss");
}

/// A test for each reader, with as many mutants as take it about a second.
macro_rules! readers {
    ($($name:ident: $mutants:literal,)*) => {
        mod mutants_load_or_are_refused {
            $(#[test]
            fn $name() {
                super::check(stringify!($name), $mutants);
            })*
        }

        #[test]
        fn no_reader_is_left_out() {
            assert_eq!(READERS.map(|reader| reader.name), [$(stringify!($name)),*]);
        }
    };
}

readers! {
    character: 300,
    gltf: 300,
    obj: 300,
    map: 200,
    heightmap: 300,
    grid: 300,
    container: 2000,
    baked: 300,
    navmesh: 2000,
    visibility: 2000,
    scene: 200,
    script: 300,
    replay: 300,
    save: 300,
    behavior: 10_000,
    learning: 1000,
    wav: 1000,
    graph: 300,
}
