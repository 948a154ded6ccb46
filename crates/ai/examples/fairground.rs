//! A day at the fair: luck that doesn't look rigged, stalls that lie, hide and remember, a notice, a wave, and paths
//! that shun a bear.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;

use throng_ai::influence::{Falloff, InfluenceMap};
use throng_ai::random::{Choice, Number};
use throng_ai::senses::{Beliefs, Perceiver, Report, Scenery, SenseScratch, Senses, Signal, Stimuli, Subject};
use throng_ai::smart_terrain::{Offer, Seeker, SmartTerrain, SmartTerrainSettings, Spot};
use throng_math::{Aabb, Point3, Rng};
use throng_nav::grid::{Cell, Grid};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const VISITOR: u64 = 1;
const THIRST: u8 = 0;
const PICKPOCKET: u8 = 0;

fn main() -> Result {
    try_luck()?;
    find_a_drink()?;
    get_warned()?;
    shun_the_bear()
}

fn try_luck() -> Result {
    let (mut die, mut hammer, mut rng) = (Choice::new(), Number::new(), Rng::new(1));
    let throws = (0..12).map(|_| Ok(1 + die.pick(6, &mut rng)?)).collect::<Result<Vec<_>>>()?;
    let blows = (0..6).map(|_| Ok(hammer.gaussian(50.0, 10.0, &mut rng)?)).collect::<Result<Vec<_>>>()?;
    println!("The die shows {throws:?}, and the hammer scores {blows:.0?}.");
    Ok(())
}

fn find_a_drink() -> Result {
    let field = Aabb::new(Point3::new(-20.0, 0.0, -20.0), Point3::new(20.0, 5.0, 20.0));
    let mut stalls = SmartTerrain::new(&field, SmartTerrainSettings::default())?;
    let at = |x| [Spot::new(Point3::new(x, 0.0, 0.0), 0.0)];
    stalls.add(at(2.0), [Offer::new("the quack's tonic", 5.0).with_false_benefit(THIRST, 2.0, 0.0)])?;
    stalls.add(at(9.0), [Offer::new("the well", 5.0).with_benefit(THIRST, 0.5)])?;
    let cellar = stalls.add(at(5.0), [Offer::new("the cellar", 5.0).with_benefit(THIRST, 1.0).hidden()])?;

    let drink = |stalls: &mut SmartTerrain<&str>, when: &str| -> Result {
        let pick = stalls.pick(&Seeker::new(VISITOR, Point3::origin(), &[1.0]))?.ok_or("there is nothing to drink")?;
        println!("{when}, she tries {}.", stalls.reserve(VISITOR, &pick)?.offer.action);
        stalls.finish(VISITOR);
        Ok(())
    };
    drink(&mut stalls, "At first")?;
    drink(&mut stalls, "Once fooled")?;
    stalls.reveal(cellar, 0, VISITOR)?;
    drink(&mut stalls, "Let into a secret")?;
    stalls.remember(cellar, THIRST, -1.0)?;
    drink(&mut stalls, "After a poisoning there")
}

fn get_warned() -> Result {
    let (scenery, senses, ahead) = (Scenery::default(), Senses::default(), Point3::new(0.0, 1.5, 2.0));
    let visitor = Perceiver::new(VISITOR, Point3::origin(), 0.0, &senses);
    let warning = Report::new(Subject { kind: PICKPOCKET, id: Some(2) }, Point3::new(15.0, 0.0, 0.0), 0.8);
    for (how, signal) in [("notice", Signal::notice(ahead, warning, 60.0)), ("wave", Signal::gesture(ahead, warning))] {
        let (mut stimuli, mut beliefs, mut scratch) = (Stimuli::new(), Beliefs::new(), SenseScratch::new());
        stimuli.send(signal)?;
        for _ in 0..10 {
            stimuli.perceive(&visitor, &mut beliefs, &scenery, |_| false, &mut scratch, |_| {});
            stimuli.advance(0.1)?;
        }
        println!("A {how} leaves her {:?} about the pickpocket.", beliefs.alertness(PICKPOCKET));
    }
    Ok(())
}

fn shun_the_bear() -> Result {
    let mut grid = Grid::from_fn(9, 9, |_| true)?;
    let mut map = InfluenceMap::on_grid(&grid)?;
    let bear = map.add_layer(Falloff::Linear { reach: 4.0 })?;
    map.set_sources(bear, [(grid.center(Cell::new(4, 4)), 1.0)])?;
    while !map.update(0.0, 100)? {}
    map.write_costs(bear, 8.0, &mut grid)?;
    let costs: Vec<_> = (0..9).map(|column| grid.cost(Cell::new(column, 4))).collect();
    println!("The row of cells through the bear's costs {costs:?}.");
    Ok(())
}
