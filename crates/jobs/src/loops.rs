//! Parallel loops, by guided self-scheduling (Polychronopoulos and Kuck): each thread keeps claiming a share of what is
//! left, so that claims are few while there is much to do, and small when the threads must finish together.

use crate::sync::{Mutex, lock};
use crate::{Jobs, Split};

/// A claim is what is left, divided by this for each thread.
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
        let all = Span { start: 0, end: items.length(), items };
        let threads = self.threads().min(all.end.div_ceil(chunk_len));
        let run = |mut span: Span<S>| {
            while let Some(chunk) = span.take_front(chunk_len) {
                body(chunk.start, chunk.items);
            }
        };
        if threads <= 1 {
            return run(all);
        }

        let unclaimed = Mutex::new(all);
        let claim = || {
            let mut left = lock(&unclaimed);
            let chunks = (left.end - left.start).div_ceil(chunk_len);
            left.take_front(chunks.div_ceil(threads * SHARES_PER_THREAD) * chunk_len)
        };
        self.fork(threads, &|_| std::iter::from_fn(claim).for_each(run));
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
    /// Takes up to `count` items, unless there are none.
    fn take_front(&mut self, count: usize) -> Option<Self> {
        let (start, count) = (self.start, count.min(self.end - self.start));
        self.start += count;
        (count > 0).then(|| Self { start, end: start + count, items: self.items.take_front(count) })
    }
}
