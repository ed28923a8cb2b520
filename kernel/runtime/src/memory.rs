//! Counts the memory that each call holds, so that the limit also covers solvers and other libraries.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

thread_local! {
    /// Bytes that this thread has allocated, less those it has freed.
    static HELD: Cell<i64> = const { Cell::new(0) };
}

/// A host installs this as its global allocator. Without it only single large requests are refused.
pub struct Metered<A>(pub A);

fn count(allocated: usize, freed: usize) {
    HELD.set(HELD.get().wrapping_add(allocated as i64).wrapping_sub(freed as i64));
}

// SAFETY: every call goes to the inner allocator unchanged, and the counter neither allocates nor panics.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Metered<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { self.0.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { self.0.dealloc(block, layout) }
    }
}

/// What the thread that runs a call has taken since the call began.
pub(crate) struct Meter {
    owner: usize,
    baseline: i64,
    /// The owner's last reading, for the call's other threads.
    latest: AtomicU64,
}

fn this_thread() -> usize {
    HELD.with(|held| std::ptr::from_ref(held).addr())
}

impl Meter {
    pub fn start() -> Self {
        Meter { owner: this_thread(), baseline: HELD.get(), latest: AtomicU64::new(0) }
    }

    pub fn in_use(&self) -> u64 {
        if this_thread() == self.owner {
            self.latest.store(HELD.get().saturating_sub(self.baseline).max(0) as u64, Relaxed);
        }
        self.latest.load(Relaxed)
    }
}
