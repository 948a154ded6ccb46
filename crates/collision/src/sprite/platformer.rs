//! A body that runs over slopes and steps, and stops at walls, floors and ceilings.

use throng_math::{Point2, Vector2};

use super::{Hexagon, SpriteError};

/// A move is cut short after this many resolutions.
const MOST_STEPS: f32 = 4096.0;
/// How often the gap to an obstacle is halved.
const BISECTIONS: usize = 8;
/// What is within this share of the resolution is touched.
const SKIN: f32 = 1.0 / 16.0;

type Point = Point2<f32>;
type Vector = Vector2<f32>;

/// What a [`PlatformerBody`] is up against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touching {
    /// It stands on something.
    pub floor: bool,
    /// Its head is against something.
    pub ceiling: bool,
    /// There is a wall to its left.
    pub left: bool,
    /// There is a wall to its right.
    pub right: bool,
    /// It is inside something, with no way out within its own height, and has not moved.
    pub crushed: bool,
}

/// The collision of a platformer's character. Speed, gravity and jumping are the game's.
///
/// The world is any function that says whether a point is solid: a tile map, a [`PlacedMask`](super::PlacedMask), or
/// several of them. No move leaves one of the six points in a solid, and none allocates.
///
/// ```
/// use throng_collision::sprite::{Hexagon, PlatformerBody};
/// use throng_math::{Point2, Vector2};
///
/// let mut body = PlatformerBody::new(Hexagon::new(1.0, 2.0), Point2::new(0.0, 3.0))?;
/// let touching = body.move_by(Vector2::new(9.0, -9.0), |point| point.y < 0.0 || point.x > 5.0)?;
/// assert!(touching.floor && touching.right);
/// assert!((body.position() - Point2::new(4.5, 0.0)).norm() < 0.01);
/// # Ok::<(), throng_collision::sprite::SpriteError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformerBody {
    shape: Hexagon,
    position: Point,
}

impl PlatformerBody {
    /// A body with `position` between its feet.
    pub fn new(shape: Hexagon, position: Point2<f32>) -> Result<Self, SpriteError> {
        shape.check()?;
        check_finite(position)?;
        Ok(Self { shape, position })
    }

    /// The point between its feet.
    pub fn position(&self) -> Point2<f32> {
        self.position
    }

    /// Its six points, counter-clockwise from the left foot.
    pub fn points(&self) -> [Point2<f32>; 6] {
        let [feet, sides, head] = self.shape.pairs(self.position);
        [feet[0], feet[1], sides[1], head[1], head[0], sides[0]]
    }

    /// What its points touch where it is.
    pub fn sense(&self, is_solid: impl Fn(Point2<f32>) -> bool) -> Touching {
        Feeler { shape: &self.shape, is_solid }.sense(self.position)
    }

    /// Moves as far as the world lets it, but at most 4,096 resolutions, and says what it then touches or was stopped
    /// by. Unless it is rising, it keeps to the floor down slopes and steps.
    ///
    /// If something has moved into it, it first takes the shortest way out: up, sideways or down.
    pub fn move_by(
        &mut self,
        motion: Vector2<f32>,
        is_solid: impl Fn(Point2<f32>) -> bool,
    ) -> Result<Touching, SpriteError> {
        check_finite(self.position + motion)?;
        let feeler = Feeler { shape: &self.shape, is_solid };
        let Some(mut place) = feeler.way_out(self.position) else { return Ok(feeler.sense(self.position)) };

        let motion = motion * (MOST_STEPS * self.shape.resolution / motion.amax()).min(1.0);
        let steps = (motion.amax() / self.shape.resolution).ceil().max(1.0);
        let step = motion / steps;
        let (mut walled, mut halted) = (false, false);
        for _ in 0..steps as u32 {
            (place, walled) = feeler.walk(place, step.x, step.y <= 0.0);
            (place, halted) = feeler.rise(place, step.y);
        }
        self.position = place;

        let mut touching = feeler.sense(place);
        touching.left |= walled && step.x < 0.0;
        touching.right |= walled && step.x > 0.0;
        touching.floor |= halted && step.y < 0.0;
        touching.ceiling |= halted && step.y > 0.0;
        Ok(touching)
    }
}

fn check_finite(point: Point) -> Result<(), SpriteError> {
    if point.iter().all(|coordinate| coordinate.is_finite()) { Ok(()) } else { Err(SpriteError::NotFinite) }
}

/// A shape that can be tried at any place in a world.
struct Feeler<'a, World> {
    shape: &'a Hexagon,
    is_solid: World,
}

impl<World: Fn(Point) -> bool> Feeler<'_, World> {
    fn feel(&self, place: Point) -> [[bool; 2]; 3] {
        self.shape.pairs(place).map(|pair| pair.map(&self.is_solid))
    }

    fn fits(&self, place: Point) -> bool {
        !self.shape.pairs(place).into_iter().flatten().any(&self.is_solid)
    }

    fn stands(&self, place: Point) -> bool {
        let [feet, ..] = self.shape.pairs(place - Vector::y() * self.shape.resolution * SKIN);
        feet.into_iter().any(&self.is_solid)
    }

    fn sense(&self, place: Point) -> Touching {
        let ([_, [left, right], head], skin) = (self.shape.pairs(place), self.shape.resolution * SKIN);
        Touching {
            floor: self.stands(place),
            ceiling: head.into_iter().any(|point| (self.is_solid)(point + Vector::y() * skin)),
            left: (self.is_solid)(left - Vector::x() * skin),
            right: (self.is_solid)(right + Vector::x() * skin),
            crushed: self.way_out(place).is_none(),
        }
    }

    /// One step sideways, and whether a wall stopped it.
    fn walk(&self, from: Point, distance: f32, keeps_to_floor: bool) -> (Point, bool) {
        let (to, step_height) = (from + Vector::x() * distance, self.shape.step_height);
        let reached = match self.feel(to) {
            [[false, false], [false, false], [false, false]] if keeps_to_floor && self.stands(from) => {
                Some(self.edge(to, -Vector::y(), step_height).filter(|&lower| self.stands(lower)).unwrap_or(to))
            }
            [[false, false], [false, false], [false, false]] => Some(to),
            [_, [false, false], [false, false]] => self.edge(to, Vector::y(), step_height),
            _ => None,
        };
        reached.map_or_else(|| (self.approach(from, to), true), |place| (place, false))
    }

    /// One step up or down, and whether something stopped it. A side that meets a corner slips round it.
    fn rise(&self, from: Point, distance: f32) -> (Point, bool) {
        let to = from + Vector::y() * distance;
        let overhang = (self.shape.width - self.shape.stance) / 2.0 + self.shape.resolution;
        let reached = match self.feel(to) {
            [[false, false], [false, false], [false, false]] => Some(to),
            [[false, false], [true, false], [false, false]] => self.edge(to, Vector::x(), overhang),
            [[false, false], [false, true], [false, false]] => self.edge(to, -Vector::x(), overhang),
            _ => None,
        };
        reached.map_or_else(|| (self.approach(from, to), true), |place| (place, false))
    }

    /// The nearest place along an axis where it fits.
    fn way_out(&self, place: Point) -> Option<Point> {
        if self.fits(place) {
            return Some(place);
        }
        let ways = [Vector::y(), -Vector::x(), Vector::x(), -Vector::y()];
        let exits = ways.into_iter().filter_map(|way| self.edge(place, way, self.shape.height));
        exits.min_by(|a, b| (a - place).amax().total_cmp(&(b - place).amax()))
    }

    /// Where within `reach` it first starts or stops fitting, on the side where it fits.
    fn edge(&self, from: Point, way: Vector, reach: f32) -> Option<Point> {
        let (fitted, resolution) = (self.fits(from), self.shape.resolution);
        // The skin allows for the gap between a body and the floor, so that a step of just this height counts.
        let reach = reach + resolution * SKIN;
        let place = |look: u32| from + way * (look as f32 * resolution).min(reach);
        let look = (1..=(reach / resolution).ceil() as u32).find(|&look| self.fits(place(look)) != fitted)?;
        let (before, after) = (place(look - 1), place(look));
        Some(if fitted { self.approach(before, after) } else { self.approach(after, before) })
    }

    /// The last place where it fits, on the way from one where it does to one where it doesn't.
    fn approach(&self, mut free: Point, mut blocked: Point) -> Point {
        for _ in 0..BISECTIONS {
            let middle = free + (blocked - free) * 0.5;
            *if self.fits(middle) { &mut free } else { &mut blocked } = middle;
        }
        free
    }
}
