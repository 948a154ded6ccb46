//! Parallel loops, by affinity scheduling (Markatos and LeBlanc). The items are cut into a lane for each thread, which
//! works through its own and then helps with the others. It claims a share of what is left of a lane, so claims are few
//! while there is much to do and small at the end; and a loop that is run again finds its items in the same caches.

use crossbeam_utils::CachePadded;

use crate::sync::{Mutex, lock};
use crate::{Jobs, Split};

/// Lanes live on the caller's stack. With more threads than this, they share.
const MAX_LANES: usize = if cfg!(test) { 2 } else { 16 };

/// A claim is what is left of a lane, divided by this for each of the lane's own threads.
const SHARES_PER_THREAD: usize = 2;

impl Jobs {
    /// Cuts `items` into chunks of `chunk_len` (the last may be shorter), and calls `body` with the index of each
    /// chunk's first item and the chunk.
    ///
    /// The chunks depend on the lengths alone, so results can't depend on the number of threads. Aim for chunks that
    /// take a few microseconds or more.
    ///
    /// # Panics
    /// If `chunk_len` is 0, if the slices of a tuple differ in length, or if `body` does.
    pub fn for_chunks<S: Split>(&self, items: S, chunk_len: usize, body: impl Fn(usize, S) + Sync) {
        assert!(chunk_len > 0, "a loop's chunks can't be empty");
        let mut all = Span { start: 0, end: items.length(), items };
        let threads = self.threads().min(all.chunks(chunk_len));
        let run = |mut span: Span<S>| {
            while let Some(chunk) = span.take_front(chunk_len) {
                body(chunk.start, chunk.items);
            }
        };
        if threads <= 1 {
            return run(all);
        }

        let count = threads.min(MAX_LANES);
        let lanes: [_; MAX_LANES] = std::array::from_fn(|lane| {
            (lane < count).then(|| CachePadded::new(Mutex::new(all.take_share(count - lane, chunk_len))))
        });
        let shares = threads.div_ceil(count) * SHARES_PER_THREAD;
        self.fork(threads, &|thread| {
            let _span = tracing::debug_span!("share of a loop").entered();
            let (before, from_own) = lanes[..count].split_at(thread % count);
            for lane in from_own.iter().chain(before).flatten() {
                std::iter::from_fn(|| lock(lane).as_mut()?.take_share(shares, chunk_len)).for_each(run);
            }
        });
    }

    /// Calls `body` with each index in `0..count`.
    pub fn for_each(&self, count: usize, body: impl Fn(usize) + Sync) {
        self.for_chunks(0..count, 1, |index, _| body(index));
    }

    /// The result of `body` for each item, in the items' order.
    pub fn map<'a, T: Sync, R: Send>(&self, items: &'a [T], body: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        self.for_chunks(&mut results[..], 1, |index, result| result[0] = Some(body(&items[index])));
        results.into_iter().flatten().collect()
    }

    /// Runs two closures, at the same time if a thread is free, and returns both results.
    pub fn join<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        let (mut a, mut b) = (Some(a), Some(b));
        let mut results = (None, None);
        let mut tasks: [&mut (dyn FnMut() + Send); 2] =
            [&mut || results.0 = a.take().map(|a| a()), &mut || results.1 = b.take().map(|b| b())];
        self.for_chunks(&mut tasks[..], 1, |_, task| task[0]());
        results.0.zip(results.1).expect("a loop runs every chunk or panics")
    }
}

/// Consecutive items, and their place among all of a loop's.
struct Span<S> {
    start: usize,
    end: usize,
    items: S,
}

impl<S: Split> Span<S> {
    fn chunks(&self, chunk_len: usize) -> usize {
        (self.end - self.start).div_ceil(chunk_len)
    }

    /// Takes one of so many equal shares, in whole chunks.
    fn take_share(&mut self, shares: usize, chunk_len: usize) -> Option<Self> {
        self.take_front(self.chunks(chunk_len).div_ceil(shares) * chunk_len)
    }

    /// Takes up to `count` items, unless there are none.
    fn take_front(&mut self, count: usize) -> Option<Self> {
        let (start, count) = (self.start, count.min(self.end - self.start));
        self.start += count;
        (count > 0).then(|| Self { start, end: start + count, items: self.items.take_front(count) })
    }
}
