//! Bevy loads the character, and its `AnimationPlayer` blends the idle and the walk.

use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;

use crate::feet::Feet;
use crate::walkers::Walker;

const MODEL: &str = "character.glb";
/// The speed of its walk clip, in metres a second.
const WALK_SPEED: f32 = 1.4;
/// Below this speed the walk fades into the idle.
const SLOWEST_WALK: f32 = 0.5;

#[derive(Resource)]
pub struct Clips {
    graph: Handle<AnimationGraph>,
    idle: AnimationNodeIndex,
    walk: AnimationNodeIndex,
}

/// The entity that has a walker's `AnimationPlayer`. It is also the root of its joints.
#[derive(Component)]
pub struct Rig(Entity);

pub fn load(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    walkers: Query<Entity, With<Walker>>,
) {
    let (graph, nodes) =
        AnimationGraph::from_clips([0, 1].map(|clip| assets.load(GltfAssetLabel::Animation(clip).from_asset(MODEL))));
    commands.insert_resource(Clips { graph: graphs.add(graph), idle: nodes[0], walk: nodes[1] });
    for walker in &walkers {
        commands.entity(walker).insert(WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(MODEL))));
    }
}

pub fn start_playing(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    clips: Res<Clips>,
    children: Query<&Children>,
    joints: Query<(&Name, &Transform, &ChildOf)>,
    mut players: Query<&mut AnimationPlayer>,
) -> Result {
    let root = children.iter_descendants(ready.entity).find(|&it| players.contains(it)).ok_or("it has no clips")?;
    let mut player = players.get_mut(root)?;
    player.play(clips.idle).repeat();
    player.play(clips.walk).repeat();
    commands.entity(root).insert(AnimationGraphHandle(clips.graph.clone()));
    commands.entity(ready.entity).insert((Rig(root), Feet::of(root, &children, &joints)?));
    Ok(())
}

pub fn are_loaded(assets: Res<AssetServer>, waiting: Query<&WorldAssetRoot, Without<Rig>>) -> bool {
    for scene in &waiting {
        assert!(!assets.load_state(&scene.0).is_failed(), "can't load {MODEL}");
    }
    waiting.is_empty()
}

pub fn keep_pace(
    clips: Res<Clips>,
    walkers: Query<(&Walker, &Rig)>,
    mut players: Query<&mut AnimationPlayer>,
) -> Result {
    for (walker, &Rig(root)) in &walkers {
        let (mut player, walking) = (players.get_mut(root)?, (walker.speed / SLOWEST_WALK).min(1.0));
        player.play(clips.idle).set_weight(1.0 - walking);
        player.play(clips.walk).set_weight(walking).set_speed(walker.speed.max(SLOWEST_WALK) / WALK_SPEED);
    }
    Ok(())
}

/// This character's walk travels, and here the crowd does the travelling.
pub fn walk_on_the_spot(rigs: Query<&Rig>, mut transforms: Query<&mut Transform>) -> Result {
    for &Rig(root) in &rigs {
        transforms.get_mut(root)?.translation = Vec3::ZERO;
    }
    Ok(())
}
