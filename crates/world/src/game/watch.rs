//! What there is to draw of a game, besides its world's agents and its doors.

use throng_math::{Affine, Point3, UnitQuaternion, Vector3};
use throng_physics::Placement;

use super::setup::{ARROW, STONE};
use super::{Act, Game, Group, Pace};

/// The share of a player's height at which what it carries rides, upright and sneaking.
const ON_THE_HEAD: [f32; 2] = [0.98, 0.68];

/// A prop, a pickup, a missile or an animal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// The same from tick to tick, and no other thing's. The things come in the order of these.
    pub id: u64,
    /// Its index among the setup's [models](super::Setup::models).
    pub model: usize,
    /// From the model's own space to the world.
    pub placement: Affine,
    /// Metres a second.
    pub velocity: Vector3<f32>,
    /// Whether it is an animal, which walks or flies.
    pub is_alive: bool,
}

impl Game {
    /// The group of the agent at an index of the crowd; `None` for a player.
    pub fn group_of(&self, index: usize) -> Option<&Group> {
        Some(&self.setup.plan().groups[self.play.actors.get(index)?.group? as usize])
    }

    /// The colour that the scene gives the clothes of the agent at an index, if any.
    pub fn tint_of(&self, index: usize) -> Option<[f32; 3]> {
        self.play.actors.get(index)?;
        self.group_of(index).map_or_else(|| self.setup.plan().player.as_ref()?.tint, |group| group.tint)
    }

    /// What the agent at an index is doing with its body, and for how many seconds it has been.
    pub fn act_of(&self, index: usize) -> Option<(Act, f32)> {
        self.play.actors.get(index)?.doing.map(|doing| (doing.act, doing.seconds))
    }

    /// The worst that the agent at an index thinks of any player: 0 of a stranger, and -1 of one seen to strike a blow.
    pub fn opinion_of(&self, index: usize) -> Option<f32> {
        Some(self.world.state.minds.briefing(index)?.opinion)
    }

    /// How many agents the scene's crowd has. They are the last in the world's.
    pub fn crowd_size(&self) -> usize {
        self.play.settings.crowd.unwrap_or(0) as usize
    }

    /// Every prop, pickup, animal and missile.
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        let lasting = self.props().chain(self.pickups()).chain(self.animals());
        lasting.zip(0..).map(|(thing, id)| Thing { id, ..thing }).chain(self.missiles())
    }

    fn props(&self) -> impl Iterator<Item = Thing> {
        self.setup.plan().props.iter().zip(&self.play.props).filter_map(|(plan, &body)| {
            let body = self.world.physics()?.body(body)?;
            Some(thing(plan.model, Affine::from_matrix(&body.placement.to_matrix()) * plan.fit, body.velocity))
        })
    }

    fn pickups(&self) -> impl Iterator<Item = Thing> {
        let (plan, crowd) = (self.setup.plan(), self.world.crowd());
        plan.goals.pickups.iter().zip(&self.play.progress.carriers).map(move |(pickup, carrier)| {
            let Some(index) = carrier.map(|player| player as usize) else {
                return thing(pickup.model, Affine::standing(pickup.place, 0.0, pickup.scale), Vector3::zeros());
            };
            let player = &self.play.players[index];
            let share = if self.world.is_down(player.agent) {
                0.0
            } else {
                ON_THE_HEAD[usize::from(player.pace == Pace::Sneak)]
            };
            let place = crowd.positions()[index] + Vector3::y() * share * plan.height;
            thing(
                pickup.model,
                Affine::standing(place, crowd.headings()[index], pickup.scale),
                crowd.velocities()[index],
            )
        })
    }

    fn animals(&self) -> impl Iterator<Item = Thing> {
        self.setup.plan().herds.iter().zip(&self.play.herds).flat_map(|(plan, herd)| {
            herd.members.iter().map(|member| {
                let placement = Affine::standing(member.position, member.heading, plan.scale);
                Thing { is_alive: true, ..thing(plan.model, placement, member.velocity) }
            })
        })
    }

    fn missiles(&self) -> impl Iterator<Item = Thing> {
        self.play.missiles.iter().map(|missile| {
            let (model, velocity) = (if missile.is_arrow { ARROW } else { STONE }, missile.velocity);
            // An agent sends one at most on a tick, and there are fewer than 2²⁴ agents.
            let id = (missile.tick + 1) << 24 | missile.sender as u64;
            Thing {
                id,
                ..thing(model, pointing(missile.position, velocity), velocity * f32::from(!missile.has_landed))
            }
        })
    }
}

fn thing(model: usize, placement: Affine, velocity: Vector3<f32>) -> Thing {
    Thing { id: 0, model, placement, velocity, is_alive: false }
}

/// With +Z along a direction.
fn pointing(place: Point3<f32>, direction: Vector3<f32>) -> Affine {
    let turn = UnitQuaternion::rotation_between(&Vector3::z(), &direction)
        .unwrap_or_else(|| UnitQuaternion::from_scaled_axis(Vector3::y() * std::f32::consts::PI));
    Affine::from_matrix(&Placement::from_parts(place.coords.into(), turn).to_matrix())
}
