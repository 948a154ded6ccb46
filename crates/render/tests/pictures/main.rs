//! Small scenes whose pixels can be worked out. The renderer returns every validation error, so any fails its test.

mod characters;
#[cfg(feature = "wgpu-30")]
mod devices;
mod levels;
mod light;
mod materials;
mod sketches;
mod skinning;
mod sprites;
mod studio;
