//! Throng's navigation, crowd and foot planting, driven by Bevy's systems, task pool and `AnimationPlayer`.
//!
//! It opens no window, so that it runs anywhere. glam's types go in and out with `.into()`.

mod feet;
mod figures;
mod level;
mod pool;
mod report;
mod walkers;

use std::time::Duration;

use bevy::app::{AnimationSystems, ScheduleRunnerPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::report::{ANIMATED, PLANTED};

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(assets).set(ScheduleRunnerPlugin::run_loop(Duration::ZERO)))
        // Each frame counts as a sixtieth of a second, however soon it is done.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<report::Errors>()
        .add_observer(figures::start_playing)
        .add_systems(Startup, (level::bake, walkers::spawn, figures::load).chain())
        .add_systems(Update, (walkers::step, figures::keep_pace, report::finish).chain().run_if(figures::are_loaded))
        .add_systems(PostUpdate, figures::walk_on_the_spot.after(AnimationSystems).before(TransformSystems::Propagate))
        .add_systems(
            PostUpdate,
            (report::measure::<ANIMATED>, feet::plant, report::measure::<PLANTED>)
                .chain()
                .after(TransformSystems::Propagate),
        )
        .run()
}
