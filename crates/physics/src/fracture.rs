//! Breaking a convex body into convex pieces.

use throng_math::{Point3, Rng, Vector3};

use crate::convert::{point, vector};
use crate::error::{PhysicsError, check_range};
use crate::{Body, BodyId, BodyKind, Physics, Shape};

/// How far a cut leans from square across a piece's longest side. More gives sharper shards.
const LEAN: f32 = 0.4;
/// In kilograms, and in metres or radians a second: well within what a body may be made with.
const LIGHTEST: f32 = 2e-4;
const FASTEST: f32 = 1e3;

impl Physics {
    /// The corners of a convex body, in world space; for a round one, points spread over it. It replaces `corners`.
    pub fn corners(&self, id: BodyId, corners: &mut Vec<Point3<f32>>) -> Result<(), PhysicsError> {
        let body = self.rapier.bodies.get(id.handle()).ok_or(PhysicsError::NoSuchBody)?;
        let collider = &self.rapier.colliders[*body.colliders().first().ok_or(PhysicsError::EmptyShape)?];
        let support = collider.shape().as_support_map().ok_or(PhysicsError::NotSolid)?;
        corners.clear();
        let mut keep = |local| {
            let corner = point(collider.position().transform_point(local));
            if !corners.contains(&corner) {
                corners.push(corner);
            }
        };
        match collider.shape().as_convex_polyhedron() {
            Some(hull) => hull.points().iter().copied().for_each(keep),
            None => {
                let steps =
                    (0..27_i8).map(|index| [index % 3, index / 3 % 3, index / 9].map(|step| f32::from(step - 1)));
                steps.filter(|step| *step != [0.0; 3]).for_each(|step| keep(support.local_support_point(step.into())));
            }
        }
        Ok(())
    }

    /// Replaces a dynamic body with up to `count` convex pieces, in `1..=256`, and returns them. Between them they
    /// have its place, its mass and its momentum. A piece that is too small to cut stays whole.
    pub fn shatter(&mut self, id: BodyId, count: usize, rng: &mut Rng) -> Result<Vec<BodyId>, PhysicsError> {
        check_range("the number of pieces", count as f32, 1.0..=256.0)?;
        self.check_kind(id, BodyKind::Dynamic)?;
        let mut corners = Vec::new();
        self.corners(id, &mut corners)?;
        let whole = &self.rapier.bodies[id.handle()];
        let (middle, spin) = (point(whole.center_of_mass()), vector(whole.angvel()));
        corners.iter_mut().for_each(|corner| *corner -= middle.coords);
        let mut dice = rng.clone();
        let shards = cut_up(Shard::of(&corners).ok_or(PhysicsError::EmptyShape)?, count, &mut dice);

        let volume: f32 = shards.iter().map(|shard| shard.volume).sum();
        let material = &self.rapier.colliders[whole.colliders()[0]];
        let piece = |shard: Shard| {
            Body::dynamic(shard.shape, (whole.mass() * shard.volume / volume).max(LIGHTEST))
                .at(middle)
                .with_velocity((vector(whole.linvel()) + spin.cross(&shard.center.coords)).cap_magnitude(FASTEST))
                .with_spin(spin.cap_magnitude(FASTEST))
                .with_reports_contacts(self.ledger.records[id.slot()].reports_contacts)
                .with_friction(material.friction())
                .with_restitution(material.restitution())
                .with_linear_damping(whole.linear_damping())
                .with_angular_damping(whole.angular_damping())
        };
        let pieces: Vec<_> = shards.into_iter().map(piece).collect();
        pieces.iter().try_for_each(Body::check)?;
        self.remove(id)?;
        *rng = dice;
        pieces.iter().map(|piece| self.add(piece)).collect()
    }
}

struct Shard {
    shape: Shape,
    volume: f32,
    center: Point3<f32>,
}

/// Halves the largest piece, again and again.
fn cut_up(whole: Shard, count: usize, rng: &mut Rng) -> Vec<Shard> {
    let mut shards = vec![whole];
    for _ in 1..count {
        let largest = (0..shards.len()).max_by(|&a, &b| shards[a].volume.total_cmp(&shards[b].volume)).unwrap_or(0);
        let across = Vector3::ith(shards[largest].shape.bounds().size().imax(), 1.0);
        let normal = across + Vector3::from([(); 3].map(|()| rng.range(-LEAN..LEAN)));
        if let (Some(front), Some(back)) = (shards[largest].half(normal), shards[largest].half(-normal)) {
            shards[largest] = front;
            shards.push(back);
        }
    }
    shards
}

impl Shard {
    fn of(points: &[Point3<f32>]) -> Option<Self> {
        let shape = Shape::convex_hull(points).ok()?;
        let solid = shape.form.mass_properties(1.0);
        Some(Self { shape, volume: solid.mass(), center: point(solid.local_com) })
    }

    /// What lies in front of a plane through its centre.
    fn half(&self, normal: Vector3<f32>) -> Option<Self> {
        let hull = self.shape.form.as_convex_polyhedron()?;
        let height = |corner: Point3<f32>| (corner - self.center).dot(&normal);
        let crossings = hull.edges().iter().filter_map(|edge| {
            let [a, b] = edge.vertices.map(|corner| point(hull.points()[corner as usize]));
            (height(a) * height(b) < 0.0).then(|| a.lerp(&b, height(a) / (height(a) - height(b))))
        });
        let kept = hull.points().iter().copied().map(point).filter(|&corner| height(corner) >= 0.0);
        Self::of(&kept.chain(crossings).collect::<Vec<_>>())
    }
}
