//! Guards and an intruder, in the yard with a real wall across it.

use std::sync::LazyLock;

use throng_crowd::AgentId;
use throng_math::{Point3, Vector3, heading};
use throng_world::mind::{Alertness, Appearance, Glossary, Library, Role, Scenery, Sense, Senses, Signal};
use throng_world::{Action, Content, Event, Person, Task, World, WorldSettings};

use crate::{GATE, YARD, at, command, spawned, wait};

pub(crate) const INTRUDER: u8 = 0;
pub(crate) const GUARD: u32 = 0;
pub(crate) const TOWNSPERSON: u32 = 1;
const ROLES: [&str; 2] = ["guard", "townsperson"];
/// The role that is added to those.
const SENTRY: u32 = 2;

const TEXT: &str = "
behavior guard
    rules
        when alarmed_by intruder: cooldown 20s: shout intruder 30
        when sees intruder and alarmed_by intruder: chase intruder
        when suspects intruder
            investigate intruder
            time_limit 8s: repeat
                search intruder 3
                look_around
        when suspects intruder: forget intruder
        otherwise: patrol a b c d

behavior townsperson
    rules
        when alarmed_by intruder: cooldown 20s: gesture intruder
        when suspects intruder and distance_to intruder < 8: flee intruder 12
        otherwise
            wander 8
            wait 1s

behavior sentry
    rules
        when suspects intruder: face intruder
        otherwise: wait forever
";

/// The corners of the patrol, in the west half.
const ROUTE: [(&str, f32, f32); 4] = [("a", -6.0, -6.0), ("b", -6.0, 6.0), ("c", -16.0, 6.0), ("d", -16.0, -6.0)];

fn library() -> Library<throng_world::mind::Deed, throng_world::mind::Question> {
    let glossary = Glossary::new().with_kinds(["intruder"]);
    let glossary = ROUTE.iter().fold(glossary, |glossary, &(name, x, z)| glossary.with_place(name, at(x, z)));
    Library::load(&glossary.vocabulary(), [("garrison.behavior", TEXT)]).unwrap()
}

/// A wall 3 m high along x = 0, from one z to another.
fn wall(from: f32, to: f32) -> [[Point3<f32>; 3]; 2] {
    let up = Vector3::y() * 3.0;
    [[at(0.0, from), at(0.0, to), at(0.0, to) + up], [at(0.0, from), at(0.0, to) + up, at(0.0, from) + up]]
}

pub(crate) static GARRISON: LazyLock<Content> = LazyLock::new(|| {
    let scenery = Scenery::new(&[wall(-20.0, -2.0), wall(2.0, 20.0)].concat()).unwrap();
    let content = YARD.clone().with_scenery(scenery.with_door(GATE, &wall(-2.0, 2.0)).unwrap());
    let library = library();
    ROLES.iter().fold(content, |content, name| {
        content.with_role(Role::new(library.get(name).unwrap().clone(), Senses::default()))
    })
});

struct Yard {
    world: World,
    events: Vec<Event>,
}

impl Yard {
    /// With senses for the [`SENTRY`].
    fn new(senses: Senses) -> Self {
        let content = GARRISON.clone().with_role(Role::new(library().get("sentry").unwrap().clone(), senses));
        Self { world: World::new(content, WorldSettings::default()).unwrap(), events: Vec::new() }
    }

    fn add(&mut self, x: f32, z: f32, person: Person) -> AgentId {
        spawned(&command(&mut self.world, Action::Spawn(at(x, z), person)))[0]
    }

    fn cast(&mut self, role: u32, x: f32, z: f32, facing: Vector3<f32>) -> AgentId {
        let agent = self.add(x, z, Person::default().with_task(Task::Play(role)));
        self.give(Action::Drive(agent, at(x, z), heading::of(facing)));
        self.give(Action::Release(agent));
        agent
    }

    fn intruder(&mut self, x: f32, z: f32) -> AgentId {
        self.add(x, z, Person::default().with_appearance(Appearance::of_kind(INTRUDER)))
    }

    fn give(&mut self, action: Action) {
        self.events.extend(command(&mut self.world, action));
    }

    /// The seconds until something holds, if it does within some.
    fn until(&mut self, seconds: f32, mut holds: impl FnMut(&Self) -> bool) -> Option<f32> {
        let ticks = (0..(seconds * 60.0) as u32).position(|_| {
            self.events.extend(wait(&mut self.world, 1));
            holds(self)
        });
        assert!(!self.events.iter().any(|event| matches!(event, Event::Faulted(..) | Event::Rejected { .. })));
        ticks.map(|ticks| (ticks + 1) as f32 / 60.0)
    }

    fn position(&self, agent: AgentId) -> Point3<f32> {
        self.world.crowd().positions()[self.world.crowd().index_of(agent).unwrap()]
    }

    fn is_near(&self, agent: AgentId, x: f32, z: f32, metres: f32) -> bool {
        (self.position(agent) - at(x, z)).norm() < metres
    }

    fn knows(&self, agent: AgentId) -> bool {
        self.world.beliefs(agent).unwrap().about(INTRUDER).is_some()
    }

    fn is_alarmed(&self, agent: AgentId) -> bool {
        self.world.beliefs(agent).unwrap().alertness(INTRUDER) == Alertness::Alarmed
    }

    fn is_doing(&self, agent: AgentId, line: &str) -> bool {
        self.world.explain(agent).unwrap().to_string().contains(&format!("> {line}"))
    }
}

#[test]
fn a_guard_does_not_see_through_a_wall_or_a_shut_gate() {
    let mut yard = Yard::new(Senses::default());
    let sentry = yard.cast(SENTRY, -4.0, 0.0, Vector3::x());
    let intruder = yard.intruder(3.0, 8.0);
    assert_eq!(yard.until(5.0, |yard| yard.knows(sentry)), None);

    yard.give(Action::ShutDoor(GATE));
    yard.give(Action::Teleport(intruder, at(4.0, 0.0)));
    assert_eq!(yard.until(5.0, |yard| yard.knows(sentry)), None);
    yard.give(Action::OpenDoor(GATE));
    assert!(yard.until(0.5, |yard| yard.knows(sentry)).is_some());
}

#[test]
fn a_guard_reacts_after_its_delay() {
    for delay in [0.25, 1.0, 2.0] {
        let mut yard = Yard::new(Senses::default().with_reactions(delay, 0.0, 0.0).with_temper(100.0, 0.03));
        let sentry = yard.cast(SENTRY, -15.0, 0.0, Vector3::x());
        yard.intruder(-10.0, 4.0);
        let at_first = yard.world.crowd().headings()[0];
        let seconds = yard.until(5.0, |yard| yard.world.crowd().headings()[0] != at_first).unwrap();
        // It looks ten times a second.
        assert!((delay - 0.02..=delay + 0.1).contains(&seconds), "{seconds} for {delay}");
        assert!(yard.is_alarmed(sentry));
        assert!(
            yard.until(1.0, |yard| (yard.world.crowd().headings()[0] - heading::of(Vector3::new(5.0, 0.0, 4.0))).abs()
                < 0.01)
                .is_some()
        );
    }
}

/// A guard who has passed `a` and `b` catches sight of an intruder at (-12, 16), who then vanishes over the wall.
fn a_glimpse_on_patrol() -> (Yard, AgentId) {
    let mut yard = Yard::new(Senses::default());
    let guard = yard.cast(GUARD, -6.0, -8.0, Vector3::z());
    yard.until(20.0, |yard| yard.is_near(guard, -7.0, 6.0, 0.3)).unwrap();
    let intruder = yard.intruder(-15.0, 16.0);
    yard.until(5.0, |yard| yard.is_alarmed(guard)).unwrap();
    yard.give(Action::Teleport(intruder, at(15.0, -15.0)));
    (yard, guard)
}

#[test]
fn a_guard_searches_where_it_last_saw_the_intruder_and_not_where_the_intruder_is() {
    let (mut yard, guard) = a_glimpse_on_patrol();
    yard.until(15.0, |yard| yard.is_near(guard, -15.0, 16.0, 1.3)).unwrap();
    yard.until(1.0, |yard| yard.is_doing(guard, "search")).unwrap();
    let (mut walked, mut last) = (0.0, yard.position(guard));
    let strays = yard.until(7.0, |yard| {
        walked += (yard.position(guard) - std::mem::replace(&mut last, yard.position(guard))).norm();
        !yard.is_near(guard, -15.0, 16.0, 3.5)
    });
    assert!(strays.is_none() && walked > 3.0, "{walked}");
    assert!((yard.world.beliefs(guard).unwrap().about(INTRUDER).unwrap().position - at(-15.0, 16.0)).norm() < 0.1);
}

#[test]
fn a_guard_gives_up_and_resumes_its_patrol_where_it_left_off() {
    let (mut yard, guard) = a_glimpse_on_patrol();
    assert!(yard.until(30.0, |yard| yard.is_doing(guard, "patrol")).unwrap() > 8.0);
    assert!(!yard.knows(guard));
    let mut visited = Vec::new();
    yard.until(40.0, |yard| {
        visited.extend(ROUTE.iter().filter(|&&(_, x, z)| yard.is_near(guard, x, z, 0.5)).map(|corner| corner.0));
        visited.dedup();
        visited.len() == 3
    });
    assert_eq!(visited, ["c", "d", "a"]);
}

#[test]
fn a_guard_tells_the_others_who_come_to_where_it_said() {
    let mut yard = Yard::new(Senses::default().with_hearing(0.0));
    let deaf = yard.cast(SENTRY, -8.0, -3.0, -Vector3::z());
    let other = yard.cast(GUARD, -6.0, -1.0, -Vector3::z());
    let guard = yard.cast(GUARD, -6.0, -10.0, Vector3::z());
    yard.give(Action::Teleport(guard, at(-18.0, 15.0)));
    let intruder = yard.intruder(-15.0, 10.0);

    let has_shouted = |yard: &Yard| yard.events.iter().any(|event| matches!(event, Event::Sent(by, _) if *by == guard));
    yard.until(5.0, has_shouted).unwrap();
    yard.give(Action::Teleport(intruder, at(15.0, -15.0)));
    assert!(!yard.knows(other));
    let seconds = yard.until(2.0, |yard| yard.knows(other)).unwrap();
    assert!((0.65..0.75).contains(&seconds), "{seconds}");
    assert_eq!(yard.world.beliefs(other).unwrap().all()[0].sense, Sense::Told);
    yard.until(20.0, |yard| yard.is_near(other, -15.0, 10.0, 1.5)).unwrap();
    assert!(!yard.knows(deaf));
}

#[test]
fn a_thrown_stone_draws_a_guard_off_its_route() {
    let mut yard = Yard::new(Senses::default());
    let guard = yard.cast(GUARD, -6.0, -8.0, Vector3::z());
    yard.give(Action::Signal(Signal::noise(at(-10.0, -16.0), INTRUDER, 15.0, 0.6)));
    yard.until(12.0, |yard| yard.is_near(guard, -10.0, -16.0, 1.5)).unwrap();
    let roused = |event: &Event| if let Event::Alerted(_, alert) = event { Some(alert.belief.alertness) } else { None };
    assert_eq!(yard.events.iter().filter_map(roused).collect::<Vec<_>>(), [Alertness::Suspicious]);
}

#[test]
fn an_intruder_is_slower_to_be_picked_out_of_a_crowd() {
    let [alone, hidden] = [0, 6].map(|bystanders| {
        let mut yard = Yard::new(Senses::default());
        for turn in 0..bystanders {
            let place = at(-8.0, 0.0) + heading::direction(turn as f32);
            yard.add(place.x, place.z, Person::default());
        }
        yard.intruder(-8.0, 0.0);
        let sentry = yard.cast(SENTRY, -18.0, 0.0, Vector3::x());
        yard.until(30.0, |yard| yard.is_alarmed(sentry)).unwrap()
    });
    assert!(hidden > 3.0 * alone, "{alone} and {hidden}");
}

#[test]
fn a_townsperson_runs_from_what_it_suspects() {
    let mut yard = Yard::new(Senses::default());
    let townsperson = yard.cast(TOWNSPERSON, 10.0, 0.0, Vector3::x());
    yard.give(Action::Signal(Signal::noise(at(10.0, -2.0), INTRUDER, 15.0, 0.9)));
    yard.until(3.0, |yard| !yard.is_near(townsperson, 10.0, -2.0, 7.5)).unwrap();
}
