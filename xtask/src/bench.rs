use anyhow::Result;

use crate::cargo::Cargo;

/// The feature of `throng-benches` that brings each benchmark's peer, or another heavy dependency.
const PEERS: &[(&str, &str)] = &[
    ("ai.budget", "recast"),
    ("behavior.tick", "bonsai"),
    ("collision.contact", "parry"),
    ("collision.pairs", "parry"),
    ("crowd.step", "recast"),
    ("jobs.loop", "rayon"),
    ("nav.any-angle", "polyanya"),
    ("nav.bake", "recast"),
    ("nav.carve", "recast"),
    ("nav.grid", "grid-pathfinding"),
    ("nav.path", "recast"),
    ("physics.ragdolls", "rapier"),
    ("pose.blend", "bevy"),
    ("render.crowd", "render"),
    ("spatial.neighbors", "kiddo"),
    ("spatial.rays", "obvhs"),
    ("steering.avoid", "dodgy"),
    ("world.serial", "game"),
    ("world.spikes", "game"),
    ("world.tick", "recast"),
];

/// Builds only the peers that the chosen benchmarks need, and runs those.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    Cargo::new("run --release --locked --package throng-benches")
        .args(["--features", &features(arguments).join(","), "--"])
        .args(arguments)
        .run()
}

fn features(arguments: &[String]) -> Vec<&'static str> {
    let mut prefixes = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        match argument {
            "--help" | "-h" => return Vec::new(),
            "--data" => _ = arguments.next(),
            flag if flag.starts_with('-') => {}
            prefix => prefixes.push(prefix),
        }
    }
    let chosen = |name: &str| prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix));
    PEERS.iter().filter(|(name, _)| chosen(name)).map(|&(_, feature)| feature).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn features_for(line: &str) -> Vec<&'static str> {
        features(&line.split(' ').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn only_the_peers_of_the_chosen_benchmarks_are_built() {
        assert_eq!(features_for("--data pose jobs --json"), ["rayon"]);
        assert_eq!(features_for("--json").len(), PEERS.len());
        assert!(features_for("--help").is_empty());
    }
}
