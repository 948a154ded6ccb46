//! The `.map` files of Quake and its successors, as TrenchBroom and Radiant write them.
//!
//! The text is [`parse`]d into [`entity`]s. Each of their brushes becomes one of the [`solids`], with the
//! [`contents`] that its textures and its entity give it. [`burial`] cuts away what other solids cover, and
//! [`space`] tells which of the rest faces the inside. That is [`weld`]ed into [`meshes`]. All is in the map's own
//! units, with Z up.

mod burial;
mod contents;
mod entity;
mod lexer;
mod lights;
mod marks;
mod materials;
mod meshes;
mod parse;
mod patch;
mod polygon;
mod projection;
mod solids;
mod space;
mod wad;
mod weld;

use throng_model::{Brush, Level, Structure};

use self::burial::Fragment;
use self::contents::{Contents, Surface};
use self::entity::Entity;
use self::polygon::Point;
use self::solids::Solids;
use self::space::{Flood, Inside, Space};
use crate::context::Context;
use crate::error::{Fault, Result, fault};
use crate::text::decode_text;

pub(crate) use parse::is_map;

pub(crate) const UNITS_PER_METRE: f32 = 32.0;

/// How many of a leak's points its warning gives.
const LEAK_POINTS_SHOWN: usize = 6;

pub(crate) fn level(bytes: &[u8], context: &mut Context<'_>) -> Result<Level> {
    let text = decode_text(bytes);
    let mut map = parse::map(&text)?;
    entity::drop_absent(&mut map.entities);
    let solids = Solids::new(&map, context)?;
    let mut fragments = burial::bury_in_structure(&solids, context.jobs)?;

    let places = map.entities.iter().filter_map(|entity| Some((entity, entity.place()?)));
    let (occupants, places): (Vec<_>, Vec<_>) = places.filter(|&(_, place)| !solids.is_in_structure(place)).unzip();
    let mut patches = patch::surfaces(&map);
    let mut leak = Vec::new();
    if !places.is_empty() {
        let space = Space::new(&solids, &fragments);
        match space.flood(&places, &solids) {
            Flood::Sealed(inside) => {
                fragments = context.jobs.map(&fragments, |fragment| seen_parts(fragment, &solids, &inside)).concat();
                patches.iter_mut().for_each(|patch| patch.retain(|triangle| inside.is_on_either_side(triangle)));
            }
            Flood::Leaked { place, path } => {
                context.warn(leak_warning(occupants[place], &path));
                leak = path;
            }
        }
    }
    let fragments = burial::bury_in_the_rest(&fragments, &solids, context.jobs)?;

    let mut marks = marks::marks(&map.entities, &solids, map.is_quake_3);
    let mut level = meshes::level(&map, &solids, fragments, patches, &mut marks, context)?;
    level.marks = marks.into_marks();
    level.starts = marks::starts(&map.entities);
    level.lights = lights::lights(&map.entities);
    level.structure = Some(structure(&solids, &places, &leak));
    Ok(level)
}

/// The parts of a fragment that face the inside. A door stays whole, since it moves.
fn seen_parts(fragment: &Fragment, solids: &Solids<'_>, inside: &Inside<'_>) -> Vec<Fragment> {
    if solids.all[fragment.solid].contents == Contents::Door {
        return vec![fragment.clone()];
    }
    let parts = inside.parts_facing_it(&fragment.corners, solids.face(fragment).plane.xyz(), solids);
    parts.into_iter().map(|corners| Fragment { corners, ..*fragment }).collect()
}

fn leak_warning(entity: &Entity<'_>, path: &[Point]) -> Fault {
    let shown = path.len().min(LEAK_POINTS_SHOWN);
    let points = (0..shown).map(|step| path[step * (path.len() - 1) / (shown - 1).max(1)]);
    let points: Vec<_> = points.map(|point| format!("({:.0} {:.0} {:.0})", point.x, point.y, point.z)).collect();
    let (class, way) = (entity.class(), points.join(" "));
    fault!("the map leaks: the void is reached from this {class} by way of {way}; its outside is kept")
        .on_line(entity.line)
}

fn structure(solids: &Solids<'_>, places: &[Point], leak: &[Point]) -> Structure {
    let of = |contents| solids.all.iter().filter(move |solid| solid.contents == contents);
    let brushes = of(Contents::Structure).map(|solid| Brush { planes: solid.planes().copied().collect() });
    let hints = of(Contents::Hint).flat_map(|solid| &solid.faces).filter(|face| face.surface == Surface::Hint);
    Structure::new(brushes.collect())
        .with_hints(hints.map(|face| face.corners.clone()).collect())
        .with_inside(places.iter().map(|place| place.cast()).collect())
        .with_leak(leak.iter().map(|point| point.cast()).collect())
}
