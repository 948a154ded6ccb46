//! Snapshots, replays and saves, of a game in which much happens.

use std::sync::LazyLock;

use throng_jobs::Jobs;
use throng_math::Vector3;
use throng_world::game::{Difficulty, Game, GameEvent, GameSettings, Input, Move, Pace, Replay, Save, Script};
use throng_world::scene::TEMPLATE;

use super::castle::{ASSAULT, CASTLE};
use super::{Session, feet, folder, is_down, load, members};

const TICKS: u64 = 1500;

/// An assault on the castle, up to a fight on the bridge, with some other inputs thrown in.
static RECORDING: LazyLock<(Replay, Save)> = LazyLock::new(|| {
    let settings = GameSettings::default().with_crowd(300).with_seed(5);
    let (mut game, mut replay) =
        (Game::new(&CASTLE, settings).unwrap(), Replay::new(CASTLE.provenance().clone(), settings));
    let mut script = Script::parse(&CASTLE, 0, "assault.script", ASSAULT).unwrap();
    for tick in 0..TICKS {
        let moves = [(100, Move::Throw(Vector3::x())), (200, Move::Jump), (300, Move::Shove)]
            .map(|(at, it)| (at, Input::Player(0, it)));
        let extras = [(10, Input::Restart(Difficulty::Easy)), (50, Input::Crowd(250)), (60, Input::Crowd(280))]
            .into_iter()
            .chain(moves);
        let mut inputs: Vec<_> = extras.filter(|&(at, _)| at == tick).map(|(_, input)| input).collect();
        script.play(&game, &mut inputs);
        game.tick(&inputs, &Jobs::serial());
        replay.record(&inputs, || game.state_hash());
    }
    (replay, game.save())
});

fn play(game: &mut Game, replay: &Replay, until: u64, jobs: &Jobs) -> Result<(), throng_world::game::Divergence> {
    (game.ticks()..until).try_for_each(|tick| {
        game.tick(replay.inputs(tick), jobs);
        replay.check(tick + 1, || game.state_hash())
    })
}

#[test]
fn a_replay_matches_from_its_file_on_other_threads_and_from_a_snapshot() {
    let replay = Replay::from_bytes(&RECORDING.0.to_bytes()).unwrap();
    assert_eq!(replay, RECORDING.0);
    let (mut game, jobs) = (Game::new(&CASTLE, replay.settings()).unwrap(), Jobs::new(3).unwrap());
    play(&mut game, &replay, 900, &jobs).unwrap();
    let mut other = Game::new(&CASTLE, GameSettings::default().with_crowd(0)).unwrap();
    other.restore(&game.snapshot());
    for game in [&mut game, &mut other] {
        play(game, &replay, TICKS, &jobs).unwrap();
    }
}

#[test]
fn a_replay_of_another_game_says_where_it_first_differs() {
    let replay = &RECORDING.0;
    let mut game = Game::new(&CASTLE, replay.settings()).unwrap();
    play(&mut game, replay, 130, &Jobs::serial()).unwrap();
    game.tick(&[Input::Crowd(279)], &Jobs::serial());
    let divergence = play(&mut game, replay, TICKS, &Jobs::serial()).unwrap_err();
    assert_eq!((divergence.matched, divergence.differs), (120, 180));
    assert_ne!(load(&folder(&[])).unwrap().provenance(), replay.provenance());
}

#[test]
fn a_save_keeps_the_game_and_two_loads_of_it_go_on_alike() {
    let (replay, save) = &*RECORDING;
    let mut saved = Game::new(&CASTLE, replay.settings()).unwrap();
    play(&mut saved, replay, TICKS, &Jobs::serial()).unwrap();
    let [mut first, mut second] =
        [(); 2].map(|()| Game::load(&CASTLE, &Save::from_bytes(&save.to_bytes()).unwrap()).unwrap());

    let count = saved.world().crowd().len();
    assert_eq!((first.world().crowd().len(), first.settings(), first.ticks()), (count, saved.settings(), TICKS));
    let beliefs = |game: &Game, index: usize| {
        let all = game.world().beliefs(game.world().crowd().ids()[index]).map(|it| it.all()).unwrap_or_default();
        all.iter().map(|belief| (belief.subject.kind, belief.position, belief.suspicion)).collect::<Vec<_>>()
    };
    for index in 0..count {
        let is_walking = !is_down(&saved, index) && saved.world().crowd().link_moves()[index].is_none();
        assert!(!is_walking || (feet(&first, index) - feet(&saved, index)).norm() < 0.5, "{index}");
        assert_eq!(beliefs(&first, index), beliefs(&saved, index));
        assert!((first.opinion_of(index).unwrap_or(0.0) - saved.opinion_of(index).unwrap_or(0.0)).abs() < 0.1);
    }
    assert!(first.doors().iter().map(|door| door.is_opening).eq(saved.doors().iter().map(|door| door.is_opening)));
    assert_eq!(first.players()[0].health, saved.players()[0].health);
    assert!(
        (0..count).any(|index| is_down(&saved, index)) && (0..count).any(|index| saved.opinion_of(index) < Some(0.0))
    );

    for tick in 0..300 {
        first.tick(&[], &Jobs::serial());
        second.tick(&[], &Jobs::new(1 + usize::from(tick % 100 == 0)).unwrap());
        assert!(tick != 60 || (0..count).all(|index| !is_down(&saved, index) || is_down(&first, index)));
    }
    assert_eq!(first.state_hash(), second.state_hash());
}

#[test]
fn an_edited_scene_takes_up_the_game_where_it_was() {
    let mut session = Session::new(&load(&folder(&[])).unwrap(), GameSettings::default());
    session.follow("behavior script\n  run_to prize\n  use");
    session.until(40.0, |game| game.carried(0).count() == 1).unwrap();
    let more = "[[group]]\nname = 'captain'\nat = 'post_2'\n[[group]]\nname = \"guard\"";
    let edited = TEMPLATE[0].1.replace("count = 30", "count = 12").replace("[[group]]\nname = \"guard\"", more);
    let game = Game::load(&load(&folder(&[("scene.toml", &edited)])).unwrap(), &session.game.save()).unwrap();

    assert!(game.carried(0).eq(["crown"]) && game.crowd_size() == 12 && members(&game, "captain") == [1]);
    for (now, before) in [(0, 0), (2, 1), (3, 2)] {
        assert!((feet(&game, now) - session.feet(before)).norm() < 0.5);
    }
}

#[test]
fn an_edit_fires_no_trigger_again_and_a_player_whose_ground_has_gone_is_put_on_the_nearest() {
    let floor = |length: u32| format!("v 0 0 0\nv 0 0 {length}\nv 6 0 {length}\nv 6 0 0\nf 1 2 3 4");
    let scene = "[level]\nfile = 'floor.obj'\n[player]\nat = [3, 0, 2]\n";
    let trigger = |z: u32| format!("[[trigger]]\nat = [3, 0, {z}]\nradius = 100\nmessage = '{z}'\n");
    let setup = |length, triggers: String| {
        load(&folder(&[("scene.toml", &format!("{scene}{triggers}")), ("floor.obj", &floor(length))])).unwrap()
    };
    let mut session = Session::new(&setup(40, trigger(5)), GameSettings::default());
    session.go(0.0, 1.0, Pace::Run);
    session.until(20.0, |game| feet(game, 0).z > 35.0).unwrap();

    let mut game = Game::load(&setup(20, trigger(6) + &trigger(5)), &session.game.save()).unwrap();
    assert!((19.0..20.0).contains(&feet(&game, 0).z), "{}", feet(&game, 0));
    let events = game.tick(&[], &Jobs::serial());
    let said = events.iter().filter_map(|it| if let GameEvent::Message(_, text) = it { Some(&**text) } else { None });
    assert!(said.eq(["6"]));
}
