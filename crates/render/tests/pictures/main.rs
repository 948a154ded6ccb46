//! Small scenes whose pixels can be worked out. The renderer returns every validation error, so any fails its test.

mod blending;
mod cameras;
mod characters;
mod details;
#[cfg(feature = "wgpu-30")]
mod devices;
mod lamps;
mod levels;
mod light;
mod materials;
mod mirrors;
mod shadows;
mod shine;
mod sketches;
mod skinning;
mod sprites;
mod studio;
