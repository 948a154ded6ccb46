//! The crate through its public API. What it renders is measured, and compared with closed forms.

mod echo;
mod files;
mod generated;
mod measure;
mod panning;
mod refusals;
#[cfg(all(feature = "device", target_os = "linux"))]
mod speaker;
mod travel;
mod voices;
