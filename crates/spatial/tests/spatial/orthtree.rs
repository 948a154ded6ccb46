use throng_math::{Aabb, Point3, Rng};
use throng_spatial::{Octree, Orthtree, Quadtree, TreeError, TreeSettings};

use crate::queries::assert_matches_brute_force;
use crate::scenes::{self, cloud, offset, point_box};

const AREA: Aabb = Aabb::new(Point3::new(-16.0, -16.0, -16.0), Point3::new(16.0, 16.0, 16.0));

fn churn<const AXES: usize>(settings: TreeSettings) {
    let mut rng = Rng::new(1);
    let mut tree = Orthtree::<AXES>::new(&AREA, settings).unwrap();
    let mut items = Vec::new();
    for share_of_inserts in [0.6, 0.3, 0.05, 0.5] {
        for _ in 0..600 {
            let anywhere = cloud(&mut rng, 1, Point3::origin(), 20.0, 2.0)[0];
            let chosen = rng.below(items.len() as u32) as usize;
            if items.is_empty() || rng.chance(share_of_inserts) {
                items.push((tree.insert(&anywhere).unwrap(), anywhere));
            } else if rng.chance(0.5) {
                let (id, bounds) = items.swap_remove(chosen);
                assert_eq!(tree.remove(id), Ok(bounds));
            } else {
                let ((id, bounds), step) = (&mut items[chosen], offset(&mut rng, 0.5));
                *bounds = if rng.chance(0.5) { anywhere } else { Aabb::new(bounds.min + step, bounds.max + step) };
                tree.move_to(*id, bounds).unwrap();
            }
        }
        items.sort_by_key(|&(id, _)| id);
        assert_eq!(tree.len(), items.len());
        assert_matches_brute_force(&tree, &items, &mut rng);
    }
    for (id, bounds) in items {
        assert_eq!(tree.remove(id), Ok(bounds));
    }
    assert_eq!((tree.len(), tree.depth()), (0, 0));
}

#[test]
fn answers_stay_right_as_items_come_go_and_move() {
    let usual = TreeSettings::default();
    for settings in [usual, usual.with_leaf_size(1), usual.with_leaf_size(4), usual.with_max_depth(0)] {
        churn::<2>(settings);
        churn::<3>(settings);
    }
}

#[test]
fn cells_split_only_as_far_as_their_items_need_and_the_settings_allow() {
    let settings = TreeSettings::default().with_leaf_size(1).with_max_depth(7);
    let (mut quadtree, mut octree) = (Quadtree::new(&AREA, settings).unwrap(), Octree::new(&AREA, settings).unwrap());
    for height in [1.0, 5.0] {
        let item = point_box(Point3::new(1.0, height, 1.0));
        quadtree.insert(&item).unwrap();
        octree.insert(&item).unwrap();
    }
    // The borders are at heights 0, 8 and 4. A quadtree never parts items that are one above the other.
    assert_eq!((octree.depth(), quadtree.depth()), (3, 7));
}

#[test]
fn the_handle_of_a_removed_item_never_names_its_successor() {
    let mut tree = Octree::new(&AREA, TreeSettings::default()).unwrap();
    let old = tree.insert(&AREA).unwrap();
    tree.remove(old).unwrap();
    let new = tree.insert(&AREA).unwrap();
    assert_eq!(new.index(), old.index());
    assert_eq!((tree.get(old), tree.remove(old)), (None, Err(TreeError::NoSuchItem)));
    assert_eq!(tree.move_to(old, &AREA.grown(1.0)), Err(TreeError::NoSuchItem));
    assert_eq!(tree.get(new), Some(AREA));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let usual = TreeSettings::default();
    let too_deep = Quadtree::new(&AREA, usual.with_max_depth(25)).unwrap_err();
    assert_eq!(too_deep.to_string(), "the greatest depth is 25, but must be from 0 to 24");
    assert_eq!(
        Quadtree::new(&AREA, usual.with_leaf_size(0)).unwrap_err().to_string(),
        "the leaf size is 0, but must be at least 1"
    );
    let mut tree = Quadtree::new(&AREA, usual).unwrap();
    let id = tree.insert(&AREA).unwrap();
    for bad in scenes::unstorable() {
        assert_eq!(Quadtree::new(&bad, usual).unwrap_err(), TreeError::Bounds);
        assert_eq!((tree.insert(&bad), tree.move_to(id, &bad)), (Err(TreeError::Bounds), Err(TreeError::Bounds)));
    }
    assert_matches_brute_force(&tree, &[(id, AREA)], &mut Rng::new(2));
}

#[test]
fn the_cells_are_the_root_halved_round_a_close_pair() {
    let mut tree = Quadtree::new(&AREA, TreeSettings::default().with_leaf_size(1)).unwrap();
    for x in [1.0, 5.0] {
        tree.insert(&Aabb::around([Point3::new(x, 0.0, 1.0)])).unwrap();
    }
    let mut counts = [0; 4];
    tree.for_each_cell(|region, depth| {
        let side = (32 >> depth) as f32;
        assert_eq!(region.size().as_slice(), [side, 32.0, side]);
        counts[depth] += 1;
    });
    assert_eq!(counts, [1, 4, 4, 4]);
}
