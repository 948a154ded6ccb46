use std::ops::Range;

/// What [`Jobs::for_chunks`](crate::Jobs::for_chunks) can cut into chunks: a slice, a mutable slice, a range, or a
/// tuple of up to eight of those that are equally long. Tuples may nest.
pub trait Split: sealed::Cut + Send {}

impl<T: sealed::Cut + Send> Split for T {}

pub(crate) mod sealed {
    pub trait Cut: Sized {
        fn length(&self) -> usize;

        /// Takes the first `count` items, and leaves the rest.
        fn take_front(&mut self, count: usize) -> Self;
    }
}

impl<T> sealed::Cut for &[T] {
    fn length(&self) -> usize {
        self.len()
    }

    fn take_front(&mut self, count: usize) -> Self {
        let front;
        (front, *self) = self.split_at(count);
        front
    }
}

impl<T> sealed::Cut for &mut [T] {
    fn length(&self) -> usize {
        self.len()
    }

    fn take_front(&mut self, count: usize) -> Self {
        let front;
        (front, *self) = std::mem::take(self).split_at_mut(count);
        front
    }
}

impl sealed::Cut for Range<usize> {
    fn length(&self) -> usize {
        self.len()
    }

    fn take_front(&mut self, count: usize) -> Self {
        self.start += count;
        self.start - count..self.start
    }
}

macro_rules! cut_tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: sealed::Cut),+> sealed::Cut for ($($part,)+) {
            fn length(&self) -> usize {
                let lengths = [$(self.$field.length()),+];
                assert!(lengths.iter().all(|&length| length == lengths[0]), "a loop's slices differ in length: {lengths:?}");
                lengths[0]
            }

            fn take_front(&mut self, count: usize) -> Self {
                ($(self.$field.take_front(count),)+)
            }
        }
    };
}

cut_tuple!(A 0, B 1);
cut_tuple!(A 0, B 1, C 2);
cut_tuple!(A 0, B 1, C 2, D 3);
cut_tuple!(A 0, B 1, C 2, D 3, E 4);
cut_tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
cut_tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
cut_tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
