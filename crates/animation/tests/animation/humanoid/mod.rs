//! Finding the limbs of a skeleton.
