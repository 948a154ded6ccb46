//! A garrison's thinking, all written in Rust: a plan, a chain of command, and a sentry whose evening is subsumption
//! layers over concurrent states and a scored choice.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_behavior::plan::{Facts, Outcome, Planner, Step};
use throng_behavior::{
    ActionResult, Agent, Behavior, Commitment, Condition, Hierarchy, History, Node, Rule, Score, State, Transition,
    Turn,
};
use throng_math::Rng;

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    break_out();
    share_out_arrows()?;
    stand_watch()
}

fn break_out() {
    const HAS_KEY: u64 = 1;
    const IS_FREE: u64 = 2;
    const JAILER_SLEEPS: u64 = 4;
    let names = ["steal the key", "unlock the door"];
    let steps = [
        Step::new(Facts::yes(JAILER_SLEEPS), Facts::yes(HAS_KEY), 3),
        Step::new(Facts::yes(HAS_KEY), Facts::yes(IS_FREE), 1),
    ];
    let mut planner = Planner::new();
    for (when, situation) in [("By night", JAILER_SLEEPS), ("By day", 0)] {
        planner.start(&steps, situation, Facts::yes(IS_FREE));
        match planner.advance(100) {
            Outcome::Found => println!("{when}: {:?}", Vec::from_iter(planner.plan().iter().map(|&step| names[step]))),
            Outcome::NoWay => println!("{when}: the prisoner gives up"),
            Outcome::Unfinished => println!("{when}: he is still thinking"),
        }
    }
}

fn share_out_arrows() -> Result {
    let mut garrison = Hierarchy::<&str, usize, usize>::new();
    garrison.place("captain", None)?;
    garrison.place("sergeant", Some("captain"))?;
    ["Ann", "Bob", "Cid"].into_iter().try_for_each(|archer| garrison.place(archer, Some("sergeant")))?;
    let heir = garrison.remove("sergeant").ok_or("nobody takes over")?;

    garrison.command("captain", Some(60))?;
    garrison.pass_orders(|briefing| Some(briefing.order? / briefing.count));
    garrison.gather_reports(|_, reports| Some(1 + reports.map(|(_, heads)| heads).sum::<usize>()));
    let (arrows, heads) = garrison.order_of("Bob").zip(garrison.report_of("captain")).ok_or("word was lost")?;
    println!("The sergeant falls, and {heir} takes over. Bob gets {arrows} arrows; the captain counts {heads} heads.");
    Ok(())
}

#[derive(Clone, Debug)]
enum Fact {
    HearsBell,
    Hunger,
}

#[derive(Default)]
struct Sentry {
    second: u8,
    doings: Vec<&'static str>,
}

impl Agent for Sentry {
    type Action = &'static str;
    type Fact = Fact;

    fn sense(&self, fact: &Fact) -> f32 {
        match fact {
            Fact::HearsBell => (self.second == 3).into(),
            Fact::Hunger => f32::from(self.second) / 8.0,
        }
    }

    fn act(&mut self, action: &&'static str, _: Turn<'_>) -> ActionResult {
        self.doings.push(action);
        Ok((*action != "try the stuck door").into())
    }
}

fn stand_watch() -> Result {
    let act = Node::action;
    let look = Node::random_sequence([act("look left"), act("look right")]);
    let legs = State::new("legs")
        .with_child(State::new("gate").with_activity(look).with_transition(Transition::to("tower").after(2.0)))
        .with_child(State::new("tower").with_activity(act("try the stuck door").retry(2).invert()));
    let hum = Node::random_selector([act("hum"), act("whistle")]);
    let pastimes = [(Score::new(0.5), hum), (Score::new(1.0).times(Fact::Hunger), act("eat"))];
    let mouth = State::new("mouth").with_activity(Node::choose(Commitment::default(), pastimes).repeat(None));
    let round = State::concurrent("round").with_history(History::Deep).with_child(legs).with_child(mouth);
    let muster = Node::parallel(2, [act("run"), act("shout")]);
    let layers = [Rule::when(Condition::is(Fact::HearsBell), muster), Rule::otherwise(Node::machine(round))];
    let behavior = Behavior::new(&Node::layers(layers))?;

    let (mut sentry, mut memory, mut rng) = (Sentry::default(), behavior.memory(), Rng::new(1));
    for second in 0..7 {
        sentry.second = second;
        behavior.tick(&mut sentry, &mut memory, &mut rng, 1.0)?;
        println!("{second} s: {}", std::mem::take(&mut sentry.doings).join(", "));
    }
    Ok(())
}
