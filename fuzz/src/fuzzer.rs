//! The coverage-guided fuzzer, for the reader that `THRONG_READER` names.

#![no_main]
#![expect(clippy::print_stderr, reason = "it is the fuzzer's report")]

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use throng_fuzz::{READERS, Reader, mutate};
use throng_math::Rng;

/// The share of mutations that are libFuzzer's own.
const BLIND_SHARE: f32 = 0.35;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let reader = env::var("THRONG_READER").ok().and_then(|name| Reader::named(&name));
    reader.unwrap_or_else(|| panic!("set THRONG_READER to one of {:?}", READERS.map(|reader| reader.name)))
});

/// Where the input in hand has panicked, if nothing has panicked there before.
static NEW_PLACE: Mutex<Option<String>> = Mutex::new(None);

/// The first folder among the arguments. With none, the arguments are inputs to run once.
static CORPUS: LazyLock<Option<String>> = LazyLock::new(|| env::args().skip(1).find(|it| Path::new(it).is_dir()));

fn sow(corpus: &str) {
    for (index, seed) in (READER.seeds)().iter().enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).expect("the corpus can be written to");
    }
}

/// Has a panic reported once for each place, and not end the run, so that a common fault hides no other.
fn outlast_panics() {
    static PLACES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    panic::set_hook(Box::new(|panic| {
        let Some(place) = panic.location() else { return };
        let place = format!("{}-{}", Path::new(place.file()).file_stem().unwrap_or_default().display(), place.line());
        if PLACES.lock().unwrap().insert(place.clone()) {
            eprintln!("{panic}\n{}", std::backtrace::Backtrace::capture());
            *NEW_PLACE.lock().unwrap() = Some(place);
        }
    }));
}

/// Only what loads is kept, or the corpus would fill with inputs that never get past the parser.
fn try_out(input: &[u8]) -> Corpus {
    let verdict = panic::catch_unwind(|| READER.run(input));
    if let Some(place) = NEW_PLACE.lock().unwrap().take() {
        fs::write(format!("panic-{}-{place}", READER.name), input).expect("this folder can be written to");
    }
    if CORPUS.is_none() {
        eprintln!("{verdict:?}");
    }
    if matches!(verdict, Ok(Ok(()))) { Corpus::Keep } else { Corpus::Reject }
}

fuzz_target!(
    init: {
        if let Some(corpus) = &*CORPUS {
            sow(corpus);
            outlast_panics();
        }
    },
    |input: &[u8]| -> Corpus { try_out(input) }
);

fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    let mut rng = Rng::new(seed.into());
    if rng.chance(BLIND_SHARE) {
        return fuzzer_mutate(buffer, length, most);
    }
    let mutant = mutate(&buffer[..length], &mut rng);
    let length = mutant.len().min(most);
    buffer[..length].copy_from_slice(&mutant[..length]);
    length
});
