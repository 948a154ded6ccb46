//! The crate through its public API. What it renders is measured, and compared with closed forms.

mod echo;
mod files;
mod generated;
mod measure;
mod panning;
mod refusals;
mod travel;
mod voices;
