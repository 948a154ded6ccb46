//! The keys of the clips that are not gaits; see [`Action`](super::keyframes::Action) for what the numbers mean.

#[rustfmt::skip]
pub(super) mod gestures;
#[rustfmt::skip]
pub(super) mod links;
#[rustfmt::skip]
pub(super) mod postures;
