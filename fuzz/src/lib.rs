//! Feeds every reader damaged files, and uses whatever loads. The README says how to run the fuzzer.
//!
//! An input is a file with its checksums, lengths and compression taken off, so that a mutation reaches the reader
//! behind them. Each [`Reader`] puts them back.

#![forbid(unsafe_code)]

mod mutation;
mod packing;
mod readers;
mod usage;

pub use mutation::mutate;
use readers::{behavior, game, gltf, graph, learning, levels, sound, stored};

/// A refusal is an error. A fault is a panic.
pub type Verdict = Result<(), Box<dyn std::error::Error>>;

/// One kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    /// What the fuzzer knows it by.
    pub name: &'static str,
    /// Some inputs that load.
    pub seeds: fn() -> Vec<Vec<u8>>,
    read: fn(&[u8]) -> Verdict,
}

/// All of them.
pub const READERS: [Reader; 18] = [
    Reader { name: "character", seeds: gltf::character_seeds, read: gltf::character },
    Reader { name: "gltf", seeds: gltf::level_seeds, read: gltf::level },
    Reader { name: "obj", seeds: levels::obj_seeds, read: levels::obj },
    Reader { name: "map", seeds: levels::map_seeds, read: levels::map },
    Reader { name: "heightmap", seeds: levels::heightmap_seeds, read: levels::heightmap },
    Reader { name: "grid", seeds: levels::grid_seeds, read: levels::grid },
    Reader { name: "container", seeds: stored::container_seeds, read: stored::container },
    Reader { name: "baked", seeds: stored::baked_seeds, read: stored::baked },
    Reader { name: "navmesh", seeds: stored::navmesh_seeds, read: stored::navmesh },
    Reader { name: "visibility", seeds: stored::visibility_seeds, read: stored::visibility },
    Reader { name: "scene", seeds: game::scene_seeds, read: game::scene },
    Reader { name: "script", seeds: game::script_seeds, read: game::script },
    Reader { name: "replay", seeds: game::replay_seeds, read: game::replay },
    Reader { name: "save", seeds: game::save_seeds, read: game::save },
    Reader { name: "behavior", seeds: behavior::seeds, read: behavior::read },
    Reader { name: "learning", seeds: learning::seeds, read: learning::read },
    Reader { name: "wav", seeds: sound::seeds, read: sound::read },
    Reader { name: "graph", seeds: graph::seeds, read: graph::read },
];

impl Reader {
    /// The one of some name.
    pub fn named(name: &str) -> Option<Self> {
        READERS.into_iter().find(|reader| reader.name == name)
    }

    /// Reads an input and uses the result. The error is the message that a user would get.
    pub fn run(&self, input: &[u8]) -> Result<(), String> {
        (self.read)(input).map_err(|error| error.to_string())
    }
}
