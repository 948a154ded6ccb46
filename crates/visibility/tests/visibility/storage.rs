//! Writing and reading.

use throng_jobs::Jobs;
use throng_math::{Point3, Rng};
use throng_visibility::Visibility;

use crate::house::{BOTH, House};

#[test]
fn what_is_read_is_what_was_written() {
    let mut leaking = House::maze(2, &mut Rng::new(1)).askew();
    leaking.solids.remove(5);
    for (house, made) in
        [House::maze(2, &mut Rng::new(0)), leaking].iter().flat_map(|house| BOTH.map(|made| (house, made)))
    {
        for level in [Visibility::build(&house.scene(made), &Jobs::serial()).unwrap(), house.baked(made)] {
            assert!(Visibility::from_bytes(&level.to_bytes()).unwrap() == level);
        }
    }
}

/// The file is a hut 5.6 m wide inside, about the origin, with its PVS.
#[test]
fn a_file_of_version_1_still_loads() {
    let hut = Visibility::from_bytes(include_bytes!("hut-1.visibility")).unwrap();
    assert!(hut.has_pvs() && hut.may_see(Point3::origin(), Point3::new(2.0, 0.0, 0.0)));
    assert!(!hut.may_see(Point3::origin(), Point3::new(5.0, 0.0, 0.0)));
}
