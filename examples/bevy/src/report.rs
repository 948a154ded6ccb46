//! With no window to look at, the example measures what it did.

use bevy::prelude::*;

use crate::feet::Feet;
use crate::level::on_the_hill;
use crate::walkers::Walker;

/// The seconds after which a walker who has not arrived is a failure.
const PATIENCE: f32 = 60.0;

/// How far the lower ankle is below the height that it has when standing, before and after planting.
#[derive(Default, Resource)]
pub struct Errors {
    /// Sums, in metres.
    sums: [f32; 2],
    samples: usize,
}

pub const ANIMATED: usize = 0;
pub const PLANTED: usize = 1;

pub fn measure<const POSE: usize>(
    mut errors: ResMut<Errors>,
    walkers: Query<&Feet>,
    globals: Query<&GlobalTransform>,
) -> Result {
    for feet in &walkers {
        let ankles = globals.get_many(feet.ankles)?.map(GlobalTransform::translation);
        let [left, right] = ankles.map(|ankle| ankle.y - on_the_hill(ankle.x, ankle.z).y);
        errors.sums[POSE] += (feet.ankle_height - left.min(right)).max(0.0);
        errors.samples += usize::from(POSE == PLANTED);
    }
    Ok(())
}

pub fn finish(
    time: Res<Time>,
    mut seconds: Local<f32>,
    errors: Res<Errors>,
    walkers: Query<&Walker>,
    mut exit: MessageWriter<AppExit>,
) {
    *seconds += time.delta_secs();
    let arrived = walkers.iter().filter(|walker| walker.has_arrived).count();
    if arrived < walkers.count() && *seconds < PATIENCE {
        return;
    }
    let [animated, planted] = errors.sums.map(|sum| 1000.0 * sum / errors.samples as f32);
    println!("{arrived} of {} walked round the wall in {:.1} s.", walkers.count(), *seconds);
    println!("On average a foot was {animated:.1} mm into the hill as animated, and {planted:.1} mm once planted.");
    let has_worked = arrived == walkers.count() && planted < animated / 4.0;
    exit.write(if has_worked { AppExit::Success } else { AppExit::error() });
}
