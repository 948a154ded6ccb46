/// Where to go from one step of a list, by its outcome.
///
/// Sequences, selectors and inverters, like `and`, `or` and `not`, only decide what comes next, so they compile to
/// jumps and cost nothing on a tick. A jump goes forward or out of the list, so every walk ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jumps {
    on_success: u32,
    on_failure: u32,
}

impl Jumps {
    /// The place past the end of every list that stands for its success.
    pub(crate) const SUCCEEDED: usize = u32::MAX as usize;
    const FAILED: usize = Self::SUCCEEDED - 1;

    /// The jumps of a step whose outcome is that of the whole list.
    pub(crate) const OUT: Self = Self { on_success: Self::SUCCEEDED as u32, on_failure: Self::FAILED as u32 };

    #[inline]
    pub(crate) fn next(self, succeeded: bool) -> usize {
        (if succeeded { self.on_success } else { self.on_failure }) as usize
    }

    /// Goes on to the step `next`, where it would have left the list with this outcome.
    pub(crate) fn chain(&mut self, outcome: bool, next: usize) {
        let exit = Self::OUT.next(outcome);
        self.redirect(|to| if to == exit { next } else { to });
    }

    /// Leaves the list with the other outcome.
    pub(crate) fn invert(&mut self) {
        self.redirect(|to| match to {
            Self::SUCCEEDED => Self::FAILED,
            Self::FAILED => Self::SUCCEEDED,
            step => step,
        });
    }

    /// Follows its list, which now comes after `steps` others.
    pub(crate) fn shift(&mut self, steps: usize) {
        self.redirect(|to| if to < Self::FAILED { to + steps } else { to });
    }

    fn redirect(&mut self, redirect: impl Fn(usize) -> usize) {
        for to in [&mut self.on_success, &mut self.on_failure] {
            *to = redirect(*to as usize) as u32;
        }
    }
}
