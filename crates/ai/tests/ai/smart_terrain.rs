use throng_ai::AiError;
use throng_ai::smart_terrain::{ObjectId, Offer, Seeker, SmartTerrain, SmartTerrainSettings, Spot};
use throng_math::{Aabb, Point3, Rng};
use throng_store::StateHasher;

type Town = SmartTerrain<&'static str>;

const THIRST: u8 = 0;
const SAFETY: u8 = 1;
/// Added to an agent's number, it gives the next agent in the same slot.
const REBORN: u64 = 1 << 32;

fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

fn town_with(settings: SmartTerrainSettings) -> Town {
    Town::new(&Aabb::new(at(-500.0, -500.0), at(500.0, 500.0)), settings).unwrap()
}

fn town() -> Town {
    town_with(SmartTerrainSettings::default())
}

fn drink() -> Offer<&'static str> {
    Offer::new("drink", 3.0).with_benefit(THIRST, 1.0)
}

fn add(town: &mut Town, x: f32, offer: Offer<&'static str>) -> ObjectId {
    town.add([Spot::new(at(x, 0.0), 0.0)], [offer]).unwrap()
}

fn thirsty(agent: u64) -> Seeker<'static> {
    Seeker::new(agent, at(0.0, 0.0), &[1.0, 1.0])
}

fn choice(town: &Town, seeker: Seeker<'_>) -> Option<ObjectId> {
    town.pick(&seeker).unwrap().map(|pick| pick.object)
}

fn hash(town: &Town) -> u64 {
    let mut hasher = StateHasher::new();
    town.hash_into(&mut hasher);
    hasher.finish()
}

#[test]
fn a_pick_is_the_best_of_all_offers_and_allocates_nothing() {
    let (mut town, mut rng) = (town(), Rng::new(1));
    let mut offers = Vec::new();
    for _ in 0..2000 {
        let place = at(rng.range(-550.0..550.0), rng.range(-550.0..550.0));
        let gains = [(); 2].map(|()| [(); 2].map(|()| (rng.below(3) as u8, rng.range(-1.0..1.0))));
        let offer = |[a, b]: [(u8, f32); 2]| Offer::new("use", 1.0).with_benefit(a.0, a.1).with_benefit(b.0, b.1);
        let object = town.add([Spot::new(place, 0.0)], gains.map(offer)).unwrap();
        let memory = (rng.below(3) as u8, if rng.chance(0.05) { rng.range(-3.0..3.0) } else { 0.0 });
        town.remember(object, memory.0, memory.1).unwrap();
        offers.extend((0..2).map(|index| (object, index, place, [gains[index][0], gains[index][1], memory])));
    }
    for agent in 0..300 {
        let (from, needs) = (at(rng.range(-600.0..600.0), rng.range(-600.0..600.0)), [(); 3].map(|()| rng.unit()));
        let reach = [15.0, 100.0, f32::INFINITY][agent as usize % 3];
        let scored =
            offers.iter().filter(|offer| (offer.2 - from).norm() <= reach).map(|&(object, index, place, gains)| {
                let appeal: f32 = gains.iter().map(|&(need, gain)| needs[usize::from(need)] * gain).sum();
                (object, index, appeal / (1.0 + (place - from).norm() / 20.0))
            });
        let expected = scored.filter(|offer| offer.2 > 0.0).max_by(|a, b| a.2.total_cmp(&b.2));

        let mut pick = None;
        let seeker = Seeker::new(agent, from, &needs).with_reach(reach);
        assert_eq!(allocation_counter::measure(|| pick = town.pick(&seeker).unwrap()).count_total, 0);
        assert_eq!(pick.map(|pick| (pick.object, pick.offer, pick.score)), expected);
        if let Some(pick) = pick {
            town.reserve(agent, &pick).unwrap();
            offers.retain(|offer| offer.0 != pick.object);
        }
    }
    assert!((3410..3700).contains(&offers.len()), "some must find nothing, and most something");
}

#[test]
fn those_who_pick_at_once_share_the_spots_and_the_rest_are_refused() {
    let mut town = town();
    let spots = [1.0, 2.0, 3.0].map(|x| Spot::new(at(x, 0.0), x / 2.0));
    let trough = town.add(spots, [drink()]).unwrap();
    let well = add(&mut town, 30.0, drink());
    let picks = std::thread::scope(|scope| {
        let town = &town;
        [0, 1, 2, 3].map(|agent| scope.spawn(move || town.pick(&thirsty(agent)))).map(|job| job.join().unwrap())
    });
    let picks = picks.map(|pick| pick.unwrap().unwrap());
    let given = [0, 1, 2, 3].map(|agent| town.reserve(agent, &picks[agent as usize]).map(|reserved| reserved.spot));
    assert_eq!(given, [Ok(spots[0]), Ok(spots[1]), Ok(spots[2]), Err(AiError::Taken)]);
    assert_eq!([choice(&town, thirsty(3)), choice(&town, thirsty(1))], [Some(well), Some(trough)]);

    // One goes elsewhere, one leaves, and one dies unannounced.
    let elsewhere = town.pick(&Seeker::new(0, at(30.0, 0.0), &[1.0])).unwrap().unwrap();
    let churn = allocation_counter::measure(|| {
        town.reserve(0, &elsewhere).unwrap();
        town.release(1);
        town.reserve(2 + REBORN, &picks[2]).unwrap();
    });
    assert!(town.users(trough).eq([2 + REBORN]) && town.users(well).eq([0]) && churn.count_total == 0);
    assert_eq!(town.reserve(2, &picks[2]), Err(AiError::NoSuchAgent(2)));
    assert_eq!(town.reservation(0).map(|reserved| reserved.offer), Some(&drink()));
}

#[test]
fn a_removed_object_is_gone_for_its_users_and_its_handle() {
    let mut town = town();
    let well = add(&mut town, 1.0, drink());
    let pick = town.pick(&thirsty(0)).unwrap().unwrap();
    town.reserve(0, &pick).unwrap();
    town.remove(well).unwrap();
    let pump = add(&mut town, 1.0, drink());
    assert_eq!((town.reservation(0), town.users(pump).count(), town.offers(well).len()), (None, 0, 0));
    assert_eq!(town.reserve(0, &pick), Err(AiError::NoSuchOffer));
    assert_eq!((town.remove(well), choice(&town, thirsty(1))), (Err(AiError::NoSuchOffer), Some(pump)));
}

#[test]
fn a_trapdoor_is_only_for_those_who_know_of_it() {
    let mut town = town();
    let trapdoor = add(&mut town, 1.0, Offer::new("hide", 1.0).with_benefit(SAFETY, 1.0).hidden());
    town.reveal(trapdoor, 0, 5).unwrap();
    assert_eq!([4, 5, 5 + REBORN].map(|agent| choice(&town, thirsty(agent))), [None, Some(trapdoor), None]);
    let pick = town.pick(&thirsty(5)).unwrap().unwrap();
    assert_eq!(town.reserve(4, &pick), Err(AiError::NoSuchOffer));
    assert!(town.reserve(5, &pick).is_ok() && town.knows(trapdoor, 0, 5) && !town.knows(trapdoor, 0, 4));
}

#[test]
fn a_mirage_fools_each_agent_once() {
    for learning in [true, false] {
        let mut town = town_with(SmartTerrainSettings::default().with_learning(learning));
        let mirage = add(&mut town, 5.0, Offer::new("drink", 3.0).with_false_benefit(THIRST, 1.0, 0.0));
        let well = add(&mut town, 40.0, drink());
        let pick = town.pick(&thirsty(0)).unwrap().unwrap();
        town.reserve(0, &pick).unwrap();
        town.release(0);
        assert_eq!(choice(&town, thirsty(0)), Some(mirage), "one who turned back has learned nothing");

        town.reserve(0, &pick).unwrap();
        assert_eq!(
            town.finish(0).map(|used| (used.offer.is_false(), used.offer.benefits[0].delivered)),
            Some((true, 0.0))
        );
        assert_eq!(choice(&town, thirsty(0)), Some(if learning { well } else { mirage }));
        assert_eq!(choice(&town, thirsty(1)), Some(mirage));
    }
}

#[test]
fn the_wary_shun_a_place_until_its_memory_fades() {
    let mut town = town();
    let (near, far) = (add(&mut town, 0.0, drink()), add(&mut town, 20.0, drink()));
    town.remember(near, SAFETY, -2.0).unwrap();
    town.advance(300.0).unwrap();
    town.remember(near, SAFETY, -1.0).unwrap();
    assert!((town.memory(near, SAFETY) + 2.0).abs() < 1e-5);
    assert_eq!(choice(&town, Seeker::new(0, at(0.0, 0.0), &[1.0, 0.0])), Some(near));
    // The far one scores a half, so the near one wins again after two half-lives.
    for (seconds, expected) in [(595.0, far), (10.0, near)] {
        town.advance(seconds).unwrap();
        assert_eq!(choice(&town, thirsty(0)), Some(expected));
    }
}

#[test]
fn a_fond_memory_draws_agents_past_all_that_is_nearer() {
    let mut town = town();
    let wells: Vec<_> = (0..90_u8).map(|x| add(&mut town, x.into(), drink())).collect();
    assert_eq!(choice(&town, thirsty(0)), Some(wells[0]));
    town.remember(wells[80], SAFETY, 4.1).unwrap();
    assert_eq!(choice(&town, thirsty(0)), Some(wells[80]));
}

#[test]
fn a_walk_can_count_in_place_of_the_straight_line() {
    let mut town = town();
    let [over_the_river, walled_in, down_the_road] = [2.0, 3.0, 10.0].map(|x| add(&mut town, x, drink()));
    let walks = [(over_the_river, Some(60.0)), (walled_in, None), (down_the_road, Some(20.0))];
    let pick = town.pick_with(&thirsty(0), |pick| walks.iter().find(|walk| walk.0 == pick.object)?.1).unwrap();
    assert_eq!(pick.map(|pick| (pick.object, pick.score)), Some((down_the_road, 0.5)));
    assert_eq!(town.pick_with(&thirsty(0), |_| Some(f32::NAN)), Ok(None));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut town = town();
    let (empty, spot) = (hash(&town), Spot::new(at(0.0, 0.0), 0.0));
    let well = add(&mut town, 1.0, drink());
    let before = hash(&town);
    assert_eq!(
        town.add([], [drink()]).unwrap_err().to_string(),
        "the number of spots is 0, but must be from 1 to 65535"
    );
    assert!(town.add(std::iter::repeat(spot), [drink()]).is_err());
    assert!(town.add([Spot::new(at(f32::NAN, 0.0), 0.0)], [drink()]).is_err());
    assert!(town.add([spot], [drink().with_benefit(SAFETY, f32::INFINITY)]).is_err());
    assert!(town.add([spot], [Offer::new("drink", -1.0)]).is_err());
    assert!(town.pick(&Seeker::new(0, at(0.0, 0.0), &[f32::NAN])).is_err());
    assert!(town.remember(well, SAFETY, f32::NAN).is_err() && town.reveal(well, 1, 0).is_err());
    assert!(hash(&town) == before && before != empty);
    assert!(Town::new(&Aabb::new(at(1.0, 0.0), at(0.0, 0.0)), SmartTerrainSettings::default()).is_err());
}
