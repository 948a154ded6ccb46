/// A small game to start from, as the name and the text of each of its files. The first is the scene.
#[doc(hidden)]
pub const TEMPLATE: &[(&str, &str)] = &[
    ("scene.toml", include_str!("../../scenes/new/scene.toml")),
    ("people.behavior", include_str!("../../scenes/new/people.behavior")),
    ("level.map", include_str!("../../scenes/new/level.map")),
];
