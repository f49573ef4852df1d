//! An allocator that counts.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

thread_local!(static CALLS: Cell<u64> = const { Cell::new(0) });
static HELD: AtomicUsize = AtomicUsize::new(0);
static MOST_HELD: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, counting calls for each thread and bytes for the whole process.
pub struct Counting;

// SAFETY: each method passes its arguments to `System` unchanged, so its guarantees carry over. The
// counting allocates nothing: the thread-local has a constant initialiser and no destructor.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        MOST_HELD.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller upholds `alloc`'s contract, which is the same for `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        MOST_HELD.fetch_max(HELD.fetch_add(size, Relaxed) + size, Relaxed);
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller upholds `realloc`'s contract, and `pointer` came from `System`.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        CALLS.set(CALLS.get() + 1);
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `pointer` came from `alloc` above, and so from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The allocations and frees that `work` makes on this thread.
///
/// # Panics
/// If [`Counting`] is not the global allocator, since the count would then always be zero.
pub fn calls_during(work: impl FnOnce()) -> u64 {
    let before = CALLS.get();
    drop(std::hint::black_box(Box::new(0u8)));
    assert_eq!(CALLS.get(), before + 2, "`Counting` is not the global allocator");
    work();
    CALLS.get() - before - 2
}

/// The most bytes, beyond those at its start, that all threads together hold during `work`.
pub fn peak_bytes_during(work: impl FnOnce()) -> usize {
    let before = HELD.load(Relaxed);
    MOST_HELD.store(before, Relaxed);
    work();
    MOST_HELD.load(Relaxed) - before
}

/// The bytes that all threads together hold now.
pub fn held_bytes() -> usize {
    HELD.load(Relaxed)
}
