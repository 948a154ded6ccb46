//! The rule that keeps each crate usable alone: it depends only on the rows above its own, and a heavy dependency
//! belongs to the crates that are named for it.

use anyhow::{Result, ensure};
use serde_json::Value;

/// The packages of each row, as in docs/architecture.md.
const ROWS: &[&[&str]] = &[
    &["throng-math", "throng-jobs", "throng-store", "throng-assets", "throng-shaders", "xtask", "xtask-api"],
    &[
        "throng-spatial",
        "throng-animation",
        "throng-behavior",
        "throng-learning",
        "throng-audio",
        "throng-asset-generator",
    ],
    &["throng-model", "throng-collision", "throng-nav", "throng-visibility", "throng-steering"],
    &["throng-physics", "throng-crowd", "throng-ai", "throng-import", "throng-bake", "throng-render"],
    &["throng-world"],
    &["throng"],
    &["throng-app", "throng-benches", "throng-fuzz"],
];

/// Families of heavy dependencies, by the first word of their names, and the packages that may use them.
const RESERVED: &[(&str, &[&str])] = &[
    ("bevy", &["throng-benches"]),
    ("crossbeam", &["throng-jobs"]),
    ("draco", &["throng-import"]),
    ("egui", &["throng-app"]),
    ("meshoptimizer", &["throng-import"]),
    ("parry3d", &["throng-benches"]),
    ("rapier3d", &["throng-physics", "throng-benches"]),
    ("rayon", &["throng-benches"]),
    ("wgpu", &["throng-render", "throng-app"]),
    ("winit", &["throng-app"]),
];

/// Checks the packages that `cargo metadata` describes. Tests may depend on anything.
pub(crate) fn check(packages: &[Value]) -> Result<()> {
    let mut faults = Vec::new();
    for package in packages {
        let name = package["name"].as_str().unwrap_or_default();
        let dependencies = package["dependencies"].as_array().into_iter().flatten();
        let shipped = dependencies.filter(|dependency| dependency["kind"] != "dev");
        faults.extend(faults_of(name, shipped.filter_map(|dependency| dependency["name"].as_str())));
    }
    ensure!(faults.is_empty(), "the layering rule is broken:\n{}", faults.join("\n"));
    Ok(())
}

fn faults_of<'a>(package: &str, dependencies: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let row_of = |name| ROWS.iter().position(|row| row.contains(&name));
    let Some(own_row) = row_of(package) else {
        return vec![format!("{package} is in no row; add it to xtask/src/layering.rs and docs/architecture.md")];
    };
    let fault = |dependency: &'a str| {
        if row_of(dependency).is_some_and(|row| row >= own_row) {
            return Some(format!("{package} depends on {dependency}, which is not in a row above its own"));
        }
        let (_, users) = RESERVED.iter().find(|(family, _)| dependency.split(['-', '_']).next() == Some(family))?;
        (!users.contains(&package))
            .then(|| format!("{package} uses {dependency}, which is for {}", users.join(" and ")))
    };
    dependencies.into_iter().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_crate_may_reach_up_but_not_sideways_or_down() {
        assert!(faults_of("throng-nav", ["throng-math", "throng-spatial", "thiserror"]).is_empty());
        assert_eq!(faults_of("throng-nav", ["throng-steering", "throng-crowd"]).len(), 2);
        assert_eq!(faults_of("throng-new", []).len(), 1);
    }

    #[test]
    fn heavy_dependencies_stay_with_their_crates() {
        assert!(faults_of("throng-render", ["wgpu"]).is_empty());
        assert_eq!(faults_of("throng-world", ["wgpu-types", "crossbeam-deque", "bevy_ecs"]).len(), 3);
    }

    #[test]
    fn only_tests_are_exempt() {
        let package = |kind| json!({"name": "throng-math", "dependencies": [{"name": "throng-nav", "kind": kind}]});
        assert!(check(&[package(Some("dev"))]).is_ok());
        assert!(check(&[package(Some("build"))]).is_err());
        assert!(check(&[package(None)]).is_err());
    }
}
