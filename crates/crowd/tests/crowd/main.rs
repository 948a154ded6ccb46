//! Crowds, watched from outside.

mod handles;
mod meetings;
mod planning;
mod scatter;
mod scene;
mod walking;
mod wandering;
