//! Those whose turn it is, taken out of the crowd for a stage. So they are shared evenly among the jobs, however few
//! they are and wherever they stand in it.

use std::sync::{Mutex, PoisonError};

use throng_ai::detail::Turns;
use throng_jobs::Jobs;

use super::orders::Orders;
use super::thinker::Thinker;

/// Turns for each job, and the orders that there is room for from each.
const CHUNK: usize = 16;
const USUAL_ORDERS: usize = 2;

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct Sitting {
    seats: Vec<Seat>,
    /// One for each chunk, so no lock is ever waited for.
    orders: Vec<Mutex<Orders>>,
}

#[derive(Debug)]
pub(super) struct Seat {
    pub(super) index: usize,
    pub(super) thinker: Box<Thinker>,
    /// The tick of its next turn.
    pub(super) due: u64,
}

impl Sitting {
    pub(super) fn reserve(&mut self, turns: usize) {
        self.seats.reserve(turns);
        let room = || Mutex::new(Orders::with_capacity(USUAL_ORDERS * CHUNK));
        self.orders.resize_with(self.orders.len().max(turns.div_ceil(CHUNK)), room);
    }

    /// Calls `work` with the seats of those who have a turn, a chunk at a time.
    pub(super) fn hold(
        &mut self,
        turns: &Turns,
        (thinkers, due): (&mut [Option<Box<Thinker>>], &mut [u64]),
        jobs: &Jobs,
        work: impl Fn(&mut [Seat], &mut Orders) + Sync,
    ) {
        let seat = |&index: &usize| Some(Seat { index, thinker: thinkers[index].take()?, due: due[index] });
        self.seats.extend(turns.agents().iter().filter_map(seat));
        jobs.for_chunks(&mut self.seats[..], CHUNK, |start, seats| {
            work(seats, &mut self.orders[start / CHUNK].lock().unwrap_or_else(PoisonError::into_inner));
        });
        for seat in self.seats.drain(..) {
            (thinkers[seat.index], due[seat.index]) = (Some(seat.thinker), seat.due);
        }
    }

    /// What they have decided, in their order.
    pub(super) fn orders(&mut self) -> impl Iterator<Item = &mut Orders> {
        self.orders.iter_mut().map(|orders| orders.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}
