//! The workers and their deques.
//!
//! A thread that takes part has a seat: a deque that it pushes to and pops from at one end, while the others steal
//! from the other end. Workers keep theirs. A thread from outside borrows one for the length of its call, so that
//! starting work never goes through a shared queue, which would allocate.

use std::cell::Cell;
use std::io;
use std::sync::Arc;

use crossbeam_deque::Steal;
use crossbeam_utils::CachePadded;

use crate::batch::{Batch, Body, Ticket};
use crate::gate::Gate;
use crate::sync::atomic::{AtomicBool, Ordering};
use crate::sync::{Injector, Mutex, Stealer, Worker, lock, thread, thread_local};

/// How many threads from outside can use the workers at once. Any more do their work alone.
const GUEST_SEATS: usize = if cfg!(test) { 1 } else { 4 };

pub(crate) type BackgroundJob = Box<dyn FnOnce() + Send>;

thread_local! {
    /// The address of the pool in which this thread is seated, and its seat there.
    #[allow(clippy::missing_const_for_thread_local, reason = "loom's macro takes no const block")]
    static SEATED: Cell<Option<(usize, usize)>> = Cell::new(None);
}

/// Worker threads, which finish what is queued and end when this is dropped.
pub(crate) struct Pool {
    shared: Arc<Shared>,
    workers: Vec<thread::JoinHandle<()>>,
}

struct Shared {
    /// The guests' seats, then the workers'.
    seats: Vec<CachePadded<Seat>>,
    background_jobs: Injector<BackgroundJob>,
    /// For workers with nothing to do.
    idle: Gate,
    /// For threads whose batch is being finished by others.
    waiting: Gate,
    closing: AtomicBool,
}

struct Seat {
    /// Only the thread in the seat locks this.
    deque: Mutex<Worker<Ticket>>,
    stealer: Stealer<Ticket>,
    taken_by_guest: AtomicBool,
    /// Whether its tickets stem from a background job. A thread that waits for a batch steals only its own kind, so
    /// that a frame isn't held up by a share of a bake.
    in_background: AtomicBool,
}

impl Pool {
    pub(crate) fn new(workers: usize) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            seats: (0..GUEST_SEATS + workers).map(|_| CachePadded::new(Seat::new())).collect(),
            background_jobs: Injector::new(),
            idle: Gate::default(),
            waiting: Gate::default(),
            closing: AtomicBool::new(false),
        });
        let mut pool = Self { shared, workers: Vec::with_capacity(workers) };
        for worker in 0..workers {
            let shared = Arc::clone(&pool.shared);
            let builder = thread::Builder::new().name(format!("throng-{worker}"));
            pool.workers.push(builder.spawn(move || shared.work(GUEST_SEATS + worker))?);
        }
        Ok(pool)
    }

    /// The workers and the caller.
    pub(crate) fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    /// Runs some tasks and all that they start. Returns `false`, having run none, if there is no seat for the caller.
    pub(crate) fn try_run(&self, tasks: &mut dyn Iterator<Item = usize>, body: &Body<'_>) -> bool {
        let shared = &*self.shared;
        if let Some(seat) = shared.own_seat() {
            shared.run(seat, tasks, body);
        } else if let Some(guest) = Guest::enter(shared) {
            shared.run(guest.seat, tasks, body);
        } else {
            return false;
        }
        true
    }

    pub(crate) fn spawn(&self, job: BackgroundJob) {
        self.shared.background_jobs.push(job);
        self.shared.idle.notify();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.closing.store(true, Ordering::Release);
        self.shared.idle.notify();
        // A background job may hold the last handle, and its worker can't wait for itself.
        if self.shared.own_seat().is_none() {
            for worker in self.workers.drain(..) {
                // Every job catches its own panic, so there is none to pass on.
                let _ = worker.join();
            }
        }
    }
}

impl Shared {
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn own_seat(&self) -> Option<usize> {
        SEATED.with(Cell::get).and_then(|(pool, seat)| (pool == self.address()).then_some(seat))
    }

    /// A worker's life.
    fn work(&self, seat: usize) {
        SEATED.with(|seated| seated.set(Some((self.address(), seat))));
        let own = &self.seats[seat];
        loop {
            // Read first, so that whatever was queued before the pool closed is found below.
            let closing = self.closing.load(Ordering::Acquire);
            if self.steal(seat, false) || self.steal(seat, true) {
                continue;
            }
            if let Some(job) = take(|| self.background_jobs.steal()) {
                own.in_background.store(true, Ordering::Relaxed);
                job();
            } else if closing {
                return;
            } else {
                self.idle.wait_until(|| {
                    self.seats.iter().any(|other| !other.stealer.is_empty())
                        || !self.background_jobs.is_empty()
                        || self.closing.load(Ordering::Relaxed)
                });
            }
        }
    }

    /// Queues a batch, and works on it or on others until it is done.
    fn run(&self, seat: usize, tasks: &mut dyn Iterator<Item = usize>, body: &Body<'_>) {
        let own = &self.seats[seat];
        let background = own.in_background.load(Ordering::Relaxed);
        Batch::run(body, |batch| {
            self.enqueue(own, tasks.map(|index| batch.issue(index)));
            while !batch.is_done() {
                if !self.pop(own) && !self.steal(seat, background) {
                    self.waiting.wait_until(|| batch.is_done() || self.victims(seat, background).next().is_some());
                }
            }
        });
    }

    fn enqueue(&self, own: &Seat, tickets: impl IntoIterator<Item = Ticket>) {
        let deque = lock(&own.deque);
        tickets.into_iter().for_each(|ticket| deque.push(ticket));
        drop(deque);
        self.idle.notify();
        self.waiting.notify();
    }

    /// Runs the seat's newest task, if it has one.
    fn pop(&self, own: &Seat) -> bool {
        let ticket = lock(&own.deque).pop();
        ticket.map(|ticket| self.redeem(own, ticket)).is_some()
    }

    /// Runs another seat's oldest task of one kind, if there is one, and the tasks that it leaves behind.
    fn steal(&self, seat: usize, background: bool) -> bool {
        let Some(ticket) = self.victims(seat, background).find_map(|victim| take(|| victim.stealer.steal())) else {
            return false;
        };
        let own = &self.seats[seat];
        own.in_background.store(background, Ordering::Relaxed);
        self.redeem(own, ticket);
        while self.pop(own) {}
        true
    }

    /// The other seats that have tasks of one kind, starting from the next, so that thieves spread out.
    fn victims(&self, seat: usize, background: bool) -> impl Iterator<Item = &CachePadded<Seat>> {
        let others = self.seats[seat + 1..].iter().chain(&self.seats[..seat]);
        others
            .filter(move |other| !other.stealer.is_empty() && other.in_background.load(Ordering::Relaxed) == background)
    }

    fn redeem(&self, own: &Seat, ticket: Ticket) {
        if ticket.redeem(|started| self.enqueue(own, [started])) {
            self.waiting.notify();
        }
    }
}

impl Seat {
    fn new() -> Self {
        let deque = Worker::new_lifo();
        Self {
            stealer: deque.stealer(),
            deque: Mutex::new(deque),
            taken_by_guest: AtomicBool::new(false),
            in_background: AtomicBool::new(false),
        }
    }
}

/// A thread from outside, seated until this is dropped.
struct Guest<'a> {
    shared: &'a Shared,
    seat: usize,
    /// Its seat in another pool.
    previous: Option<(usize, usize)>,
}

impl<'a> Guest<'a> {
    fn enter(shared: &'a Shared) -> Option<Self> {
        let seat = (0..GUEST_SEATS).find(|&seat| !shared.seats[seat].taken_by_guest.swap(true, Ordering::Acquire))?;
        let previous = SEATED.with(|seated| seated.replace(Some((shared.address(), seat))));
        Some(Self { shared, seat, previous })
    }
}

impl Drop for Guest<'_> {
    fn drop(&mut self) {
        SEATED.with(|seated| seated.set(self.previous));
        self.shared.seats[self.seat].taken_by_guest.store(false, Ordering::Release);
    }
}

/// Steals, and tries again for as long as other thieves get in the way.
fn take<T>(steal: impl Fn() -> Steal<T>) -> Option<T> {
    std::iter::repeat_with(steal).find(|attempt| !attempt.is_retry())?.success()
}
