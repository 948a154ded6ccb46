//! Crowds, watched from outside.

mod care;
mod changes;
mod control;
mod gathering;
mod handles;
mod links;
mod meetings;
mod people;
mod planning;
mod scatter;
mod scene;
mod walking;
mod wandering;
