use std::ops::Range;

/// Runs of items in one array. A run that is given back is used again for the next of its length.
#[derive(Clone)]
pub(crate) struct Pool<T> {
    pub items: Vec<T>,
    /// Where the spare runs start, by their length.
    spare: Vec<Vec<u32>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub(crate) fn get(&self, run: &Range<u32>) -> &[T] {
        &self.items[run.start as usize..run.end as usize]
    }

    /// Gives a run other items, which may move it.
    pub(super) fn replace(&mut self, run: &mut Range<u32>, items: &[T]) {
        if run.len() != items.len() {
            if self.spare.len() <= run.len() {
                self.spare.resize(run.len() + 1, Vec::new());
            }
            if run.start < run.end {
                self.spare[run.len()].push(run.start);
            }
            let start = self.spare.get_mut(items.len()).and_then(Vec::pop).unwrap_or_else(|| {
                self.items.extend_from_slice(items);
                (self.items.len() - items.len()) as u32
            });
            *run = start..start + items.len() as u32;
        }
        self.items[run.start as usize..run.end as usize].copy_from_slice(items);
    }
}
