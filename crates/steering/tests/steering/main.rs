//! Movement, behaviours and avoidance, watched from outside and compared with closed forms.

mod avoidance;
mod cells;
mod combining;
mod flocks;
mod following;
mod movement;
mod obstacles;
mod targets;
mod trial;
