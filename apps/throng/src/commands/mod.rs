//! The subcommands that need no graphics. Each has its `Args` and a `run`.

pub(crate) mod bake;
pub(crate) mod completions;
pub(crate) mod inspect;
pub(crate) mod new;
pub(crate) mod path;
pub(crate) mod pose;
pub(crate) mod simulate;
pub(crate) mod visible;
