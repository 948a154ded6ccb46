//! Drawing order.

use throng_math::Point3;

use super::{BspFragment, BspTree, Link};
use crate::solids::Point;

/// What is to be painted next.
#[derive(Debug)]
pub enum BspLayer<'a, 'b, T> {
    /// A part of one of the tree's polygons.
    Fragment(BspFragment<'a>),
    /// The things that are in one cell, in no order.
    Things(&'b mut [T]),
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    NearFirst,
    FarFirst,
}

struct Tour<Place, Visit> {
    eye: Point,
    order: Order,
    place: Place,
    visit: Visit,
}

impl BspTree {
    /// Visits every fragment, each before any that may hide it from an eye: the order to paint them in.
    pub fn for_each_back_to_front<'a>(&'a self, eye: Point3<f32>, visit: impl FnMut(BspFragment<'a>)) {
        self.fragments_in_order(eye, Order::FarFirst, visit);
    }

    /// Visits every fragment, each before any that it may hide from an eye.
    pub fn for_each_front_to_back<'a>(&'a self, eye: Point3<f32>, visit: impl FnMut(BspFragment<'a>)) {
        self.fragments_in_order(eye, Order::NearFirst, visit);
    }

    /// Like [`for_each_back_to_front`](Self::for_each_back_to_front), with moving things sorted in among the fragments.
    /// Each counts as the point that `place` gives. The list is reordered.
    pub fn for_each_back_to_front_with<'a, T>(
        &'a self,
        eye: Point3<f32>,
        things: &mut [T],
        place: impl Fn(&T) -> Point3<f32>,
        visit: impl FnMut(BspLayer<'a, '_, T>),
    ) {
        self.in_order(self.root, things, &mut Tour { eye: eye.cast(), order: Order::FarFirst, place, visit });
    }

    fn fragments_in_order<'a>(&'a self, eye: Point3<f32>, order: Order, mut visit: impl FnMut(BspFragment<'a>)) {
        let visit = |layer: BspLayer<'a, '_, Point3<f32>>| {
            if let BspLayer::Fragment(fragment) = layer {
                visit(fragment);
            }
        };
        self.in_order(self.root, &mut [], &mut Tour { eye: eye.cast(), order, place: Point3::clone, visit });
    }

    fn in_order<'a, T>(
        &'a self,
        link: Link,
        things: &mut [T],
        tour: &mut Tour<impl Fn(&T) -> Point3<f32>, impl FnMut(BspLayer<'a, '_, T>)>,
    ) {
        let Link::Node(index) = link else {
            if !things.is_empty() {
                (tour.visit)(BspLayer::Things(things));
            }
            return;
        };
        let node = &self.nodes[index as usize];
        let [near, far] = node.sides_from(tour.eye);
        let ((inward, before), (_, after)) = if tour.order == Order::NearFirst { (near, far) } else { (far, near) };
        let mut count = 0;
        for index in 0..things.len() {
            if inward.height((tour.place)(&things[index]).cast()) > 0.0 {
                things.swap(count, index);
                count += 1;
            }
        }

        self.in_order(before, &mut things[..count], tour);
        for index in node.fragments.clone() {
            let fragment = &self.fragments[index];
            let (polygon, corners) = (self.triangles[fragment.triangles.start].polygon, fragment.corners.clone());
            (tour.visit)(BspLayer::Fragment(BspFragment { index, polygon, corners: &self.corners[corners] }));
        }
        self.in_order(after, &mut things[count..], tour);
    }
}
