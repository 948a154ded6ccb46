//! Every viewpoint that a frame is drawn from: its eyes, their mirror images, and the sun.

mod cascades;
mod reflections;

use std::sync::Arc;

use throng_math::{Aabb, Frustum, Point3};

pub(crate) use self::cascades::MOST_CASCADES;
pub(crate) use self::reflections::Reflection;
use crate::level::Outline;
use crate::settings::Preset;
use crate::{Frame, View};

/// The places of the viewpoints among a frame's, which are also their bits in a [`Seen`]. The eyes come first.
const FIRST_CASCADE: usize = 2;
const FIRST_REFLECTION: usize = FIRST_CASCADE + MOST_CASCADES;
pub(crate) const SLOTS: usize = u16::BITS as usize;

/// An impostor is shaded by what falls on its middle, which may be this far outside the picture, in metres.
const SHADOW_MARGIN: f32 = 2.0;

/// Which of a frame's [`Views`] something is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen(u16);

impl Seen {
    /// All of them.
    pub const EVERYWHERE: Self = Self(u16::MAX);

    /// Whether it is in none, so that it needn't be posed.
    pub fn is_nowhere(self) -> bool {
        self.0 == 0
    }

    /// Whether it is in the picture itself, and not only by its shadow or its mirror image.
    pub fn is_direct(self) -> bool {
        self != self.indirect()
    }

    /// What is left for something that is hidden from the eyes: its shadow and its mirror images may still show.
    #[must_use]
    pub fn indirect(self) -> Self {
        Self(self.0 >> FIRST_CASCADE << FIRST_CASCADE)
    }

    pub(crate) fn includes(self, viewpoint: &Viewpoint) -> bool {
        self.0 >> viewpoint.slot & 1 == 1
    }
}

/// What a view is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// The picture, or one half of a stereo pair.
    Eye,
    /// A cascade of the sun's shadows.
    Shadow,
    /// What an eye sees in a mirror.
    Reflection,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub(crate) purpose: Purpose,
    pub(crate) view: View,
    pub(crate) frustum: Frustum,
    pub(crate) slot: usize,
}

impl Viewpoint {
    fn new(purpose: Purpose, view: View, slot: usize) -> Self {
        let mut clip_from_world = view.clip_from_world();
        if purpose == Purpose::Shadow {
            // What is nearer to the sun than a map reaches still casts a shadow, so depth bounds nothing.
            clip_from_world.row_mut(2).fill(0.0);
        }
        Self { purpose, view, frustum: Frustum::from_view_projection(&clip_from_world), slot }
    }
}

/// Works out the [`Views`] of a renderer's frames. It needs no device, so culling can run anywhere.
///
/// Get one from [`Renderer::view_planner`](crate::Renderer::view_planner), and again whenever the level is replaced.
#[derive(Clone, Debug)]
pub struct ViewPlanner {
    pub(crate) preset: Preset,
    pub(crate) level: Arc<Outline>,
}

impl ViewPlanner {
    /// The views that a frame will be drawn from. They follow from its view, its environment and its hidden chunks.
    pub fn views(&self, frame: &Frame<'_>) -> Views {
        let viewpoints = |purpose, first_slot, views: Vec<View>| {
            views.into_iter().zip(first_slot..).map(|(view, slot)| Viewpoint::new(purpose, view, slot)).collect()
        };
        let eyes: Vec<_> = viewpoints(Purpose::Eye, 0, frame.view.eyes().collect());
        let mut reflections = Vec::new();
        for eye in &eyes {
            let first_slot = FIRST_REFLECTION + reflections.len();
            let mirrors = &self.level.mirrors;
            reflections.extend(reflections::of(eye, mirrors, self.preset.mirrors, frame.hidden_chunks, first_slot));
        }
        // Whether such a mirror is in view depends on culling, which must not move the shadows.
        let sees_behind =
            self.preset.mirrors > 0 && self.level.mirrors.iter().any(|it| it.plane.normal().y.abs() < 0.9);
        let cascades = cascades::fit(&frame.view, &frame.environment, &self.level.bounds, &self.preset, sees_behind);
        Views {
            cascades: viewpoints(Purpose::Shadow, FIRST_CASCADE, cascades),
            eyes,
            reflections,
            main: frame.view,
            floor: (!self.level.bounds.is_empty()).then_some(self.level.bounds.min.y),
            impostor_height: self.preset.impostor_height,
        }
    }
}

/// Every viewpoint that a frame is drawn from. Ask it who is [`Seen`], and pose only those.
#[derive(Clone, Debug)]
pub struct Views {
    pub(crate) eyes: Vec<Viewpoint>,
    /// From the smallest to the largest.
    pub(crate) cascades: Vec<Viewpoint>,
    pub(crate) reflections: Vec<Reflection>,
    main: View,
    /// The height that shadows fall no further than.
    floor: Option<f32>,
    impostor_height: f32,
}

impl Views {
    /// Each view, and what it is for.
    pub fn iter(&self) -> impl Iterator<Item = (Purpose, &View)> {
        self.viewpoints().map(|viewpoint| (viewpoint.purpose, &viewpoint.view))
    }

    /// The views that something within a box may show in.
    pub fn seeing(&self, bounds: &Aabb) -> Seen {
        let seeing = self.viewpoints().filter(|viewpoint| self.shows_in(viewpoint, bounds));
        Seen(seeing.fold(0, |bits, viewpoint| bits | 1 << viewpoint.slot))
    }

    /// Whether a character who is `height` metres tall looks small enough, at a place, to be an
    /// [`Impostor`](crate::Impostor).
    pub fn suits_impostor(&self, place: Point3<f32>, height: f32) -> bool {
        height * self.main.pixels_per_metre(place) < self.impostor_height
    }

    pub(crate) fn shows_in(&self, viewpoint: &Viewpoint, bounds: &Aabb) -> bool {
        viewpoint.frustum.intersects_aabb(bounds)
            && (viewpoint.purpose != Purpose::Shadow || self.shadow_may_show(&viewpoint.view, bounds))
    }

    fn shadow_may_show(&self, sun: &View, caster: &Aabb) -> bool {
        let Some(floor) = self.floor.filter(|_| sun.forward.y < -0.01) else { return true };
        let fall = sun.forward * ((caster.max.y - floor).max(0.0) / -sun.forward.y);
        let blur = cascades::RIM / sun.pixels_per_metre(sun.eye);
        let shade = caster.union(&Aabb::new(caster.min + fall, caster.max + fall)).grown(SHADOW_MARGIN + blur);
        self.onlookers().any(|onlooker| onlooker.frustum.intersects_aabb(&shade))
    }

    fn onlookers(&self) -> impl Iterator<Item = &Viewpoint> {
        self.eyes.iter().chain(self.reflections.iter().map(|reflection| &reflection.viewpoint))
    }

    pub(crate) fn viewpoints(&self) -> impl Iterator<Item = &Viewpoint> {
        self.onlookers().chain(&self.cascades)
    }
}
