use crate::sync::atomic::{AtomicUsize, Ordering, fence};
use crate::sync::{Condvar, Mutex, lock, sleep, thread};

/// How often a thread looks before it sleeps: about 0.1 ms in all, which bridges the gaps between the stages of a
/// tick. Under loom, spinning would only multiply the interleavings.
const LOOKS: usize = if cfg!(test) { 0 } else { 512 };
const PAUSES_PER_LOOK: u32 = 4;
/// With more threads than cores, the one being waited for may need this core.
const LOOKS_PER_YIELD: u32 = 32;

/// Where threads wait for a condition. Opening it costs a fence and a load while nobody sleeps.
#[derive(Default)]
pub(crate) struct Gate {
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    bell: Condvar,
}

impl Gate {
    /// Returns once `ready` has held. Whoever makes it hold must then call [`Self::notify`].
    pub(crate) fn wait_until(&self, ready: impl Fn() -> bool) {
        for look in (1..).take(LOOKS) {
            if ready() {
                return;
            }
            if look % LOOKS_PER_YIELD == 0 {
                thread::yield_now();
            }
            (0..PAUSES_PER_LOOK).for_each(|_| std::hint::spin_loop());
        }

        let mut bed = lock(&self.bed);
        self.sleepers.fetch_add(1, Ordering::Relaxed);
        // With the fence in `notify`: either `ready` sees the change, or the notifier sees a sleeper.
        fence(Ordering::SeqCst);
        while !ready() {
            bed = sleep(&self.bell, bed);
        }
        self.sleepers.fetch_sub(1, Ordering::Relaxed);
    }

    /// Has the sleepers look at their conditions again.
    pub(crate) fn notify(&self) {
        fence(Ordering::SeqCst);
        if self.sleepers.load(Ordering::Relaxed) > 0 {
            // A sleeper holds the lock from its last look until it sleeps, so the bell can't ring in between.
            drop(lock(&self.bed));
            self.bell.notify_all();
        }
    }
}
