//! Writing and reading.

use throng_jobs::Jobs;
use throng_math::Rng;
use throng_store::{Reader, Writer};
use throng_visibility::Visibility;

use crate::house::{BOTH, House};

pub(crate) fn bytes(level: &Visibility) -> Vec<u8> {
    let mut writer = Writer::new();
    level.write(&mut writer).unwrap();
    writer.finish()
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
