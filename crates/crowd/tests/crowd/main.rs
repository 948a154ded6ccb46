//! Crowds, watched from outside.

mod control;
mod gathering;
mod handles;
mod meetings;
mod people;
mod planning;
mod scatter;
mod scene;
mod walking;
mod wandering;
