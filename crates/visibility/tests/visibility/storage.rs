//! Writing and reading.

use serde::{Serialize, Serializer, ser::SerializeTuple};
use throng_jobs::{Jobs, Progress};
use throng_math::Rng;
use throng_store::{Reader, Section, Writer};
use throng_visibility::{Hearing, Sight, Visibility};

use crate::house::{BOTH, House, Made, camera, speck};

/// The bytes of a file before its first record, and after its last.
const HEAD: usize = 20 + 16;
const TAIL: usize = 8;

pub(crate) fn bytes(level: &Visibility) -> Vec<u8> {
    let mut writer = Writer::new();
    level.write(&mut writer).unwrap();
    writer.finish()
}

/// Is stored as just these bytes.
struct Raw<'a>(&'a [u8]);

impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

#[test]
fn what_is_read_is_what_was_written() {
    let mut leaking = House::maze(2, &mut Rng::new(1)).askew();
    leaking.solids.remove(5);
    for (house, made) in
        [House::maze(2, &mut Rng::new(0)), leaking].iter().flat_map(|house| BOTH.map(|made| (house, made)))
    {
        for level in [Visibility::build(&house.scene(made), &Jobs::serial()).unwrap(), house.baked(made)] {
            assert!(Visibility::read(&Reader::new(&bytes(&level)).unwrap()).unwrap() == level);
        }
    }
}

#[test]
fn damage_under_a_good_checksum_is_refused_or_harmless() {
    let rng = &mut Rng::new(2);
    let house = House::maze(2, rng);
    let file = bytes(&Visibility::build(&house.scene(Made::OfBrushes), &Jobs::serial()).unwrap());
    let (files, mut refused, mut used) = ([file, bytes(&house.baked(Made::OfBrushes))], 0, 0);
    for round in 0..600 {
        let file = &files[usize::from(round % 8 != 0)];
        let mut record = file[HEAD..file.len() - TAIL].to_vec();
        let place = rng.below(record.len() as u32) as usize;
        record[place] = if rng.chance(0.5) { rng.below(8) } else { rng.below(256) } as u8;
        let damaged = Writer::new().add(Section::new(*b"VISI", 1), &Raw(&record)).unwrap().finish();
        let Ok(level) = Visibility::read(&Reader::new(&damaged).unwrap()) else {
            refused += 1;
            continue;
        };
        let (a, b, mut sight) = (house.point(rng), house.point(rng), Sight::new());
        level.bake_pvs(&Jobs::serial(), &Progress::new()).unwrap();
        level.may_see(a, b);
        sight.look(&level, &camera(a, b), |_| false);
        sight.sees(&level, &speck(b).grown(3.0));
        Hearing::new().route(&level, a, b, |_| true);
        used += 1;
    }
    assert!(refused > 50 && used > 50, "{refused} refused, {used} used");
}
