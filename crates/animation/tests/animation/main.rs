//! The crate as its users meet it, against a plain `f64` evaluator and closed forms.

mod attachments;
mod batches;
mod binding;
mod blending;
mod detail;
mod graph;
mod humanoid;
mod ik;
mod inertia;
mod locomotion;
mod motion;
mod planting;
mod playing;
mod reference;
mod refusals;
mod retarget;
mod rigs;
mod sampling;
mod skinning;
