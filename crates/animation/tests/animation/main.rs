//! The crate as its users meet it, against a plain `f64` evaluator and closed forms.

mod batches;
mod binding;
mod blending;
mod detail;
mod humanoid;
mod ik;
mod locomotion;
mod planting;
mod playing;
mod reference;
mod refusals;
mod retarget;
mod rigs;
mod sampling;
mod skinning;
