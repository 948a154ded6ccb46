//! Lends Bevy's threads to Throng, which then starts none of its own.

use bevy::tasks::{AsyncComputeTaskPool, ComputeTaskPool};
use throng::jobs::Executor;

pub struct BevyPools;

impl Executor for BevyPools {
    fn threads(&self) -> usize {
        ComputeTaskPool::get().thread_num()
    }

    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        ComputeTaskPool::get().scope(|scope| (0..count).for_each(|index| scope.spawn(async move { task(index) })));
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        AsyncComputeTaskPool::get().spawn(async move { job() }).detach();
    }
}
