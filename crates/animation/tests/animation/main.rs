//! The crate as its users meet it, against a plain `f64` evaluator and closed forms.

mod batches;
mod binding;
mod blending;
mod locomotion;
mod playing;
mod reference;
mod refusals;
mod rigs;
mod sampling;
mod skinning;
