mod budget;
mod cast;
mod falling;
mod plans;
mod recovery;
#[path = "../../../examples/stairs/trial.rs"]
mod trial;
