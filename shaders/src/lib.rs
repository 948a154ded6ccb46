//! The WGSL sources of Throng's renderer, embedded so that it needs no files at run time.
//!
//! WGSL has no imports, so each constant joins the files that make up one module. Every module has the entry points
//! `vertex` and `fragment`, and those that cast shadows have `shadow` too. They are the other half of
//! `throng-render`, and change with it.
//!
//! ```
//! assert!(throng_shaders::SKY.contains("@fragment"));
//! ```

#![forbid(unsafe_code)]

macro_rules! module {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../", $file, ".wgsl"))),+)
    };
}

/// Static geometry.
pub const LEVEL: &str = module!("frame", "light", "surface", "level");
/// Instanced, morphed and skinned meshes.
pub const CHARACTER: &str = module!("frame", "light", "surface", "character");
/// A dark disc under each character.
pub const CONTACT_SHADOW: &str = module!("frame", "contact_shadow");
/// The background.
pub const SKY: &str = module!("frame", "sky");
/// Debug lines and labels.
pub const LINES: &str = module!("frame", "lines");
/// Batched sprites.
pub const SPRITE: &str = module!("frame", "sprite");
/// Distant characters, as pictures that were taken beforehand.
pub const IMPOSTOR: &str = module!("frame", "light", "impostor");
/// From the light of one or two eyes to the picture on the display.
pub const DEVELOP: &str = module!("frame", "develop");
