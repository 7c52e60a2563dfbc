//! One huge page for a contest-size input and its grid.
//!
//! Touching that much fresh memory 4 KiB at a time costs about as much as solving the tornado.
//! Once [`open`] is called, large allocations are carved from the page until it is used up, and are
//! never given back. Everything else goes to the system's allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::mm::{Advice, madvise};

const PAGE: usize = 2 << 20;
const LARGE: usize = 256 << 10;

/// Twice the size, so that an aligned page lies somewhere within.
static mut RESERVE: [u8; 2 * PAGE] = [0; 2 * PAGE];
/// How many bytes at the start of the page are still free.
static FREE: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

pub(crate) fn open() {
    static OPEN: Once = Once::new();
    OPEN.call_once(|| {
        // SAFETY: the range is our own, and this advice changes no byte of it.
        // A kernel that refuses leaves ordinary pages, which work as well.
        let _ = unsafe { madvise(page().cast(), PAGE, Advice::LinuxHugepage) };
        FREE.store(PAGE, Relaxed);
    });
}

fn page() -> *mut u8 {
    (&raw mut RESERVE).cast::<u8>().map_addr(|address| address.next_multiple_of(PAGE))
}

fn is_carved(pointer: *mut u8) -> bool {
    pointer.addr().wrapping_sub(page().addr()) < PAGE
}

fn carve(layout: Layout) -> Option<*mut u8> {
    if layout.size() < LARGE || layout.align() > PAGE {
        return None;
    }
    let below = |free: usize| Some(free.checked_sub(layout.size())? & !(layout.align() - 1));
    let free = FREE.fetch_update(Relaxed, Relaxed, below).ok()?;
    Some(page().wrapping_add(below(free)?))
}

struct Allocator;

// SAFETY: `FREE` only falls once it is set, so carved blocks never overlap, and each is aligned
// and inside the page. Every other block is `System`'s from allocation to release.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        carve(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if !is_carved(pointer) {
            // SAFETY: the block is `System`'s.
            unsafe { System.dealloc(pointer, layout) }
        }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_carved(pointer) {
            // SAFETY: the block is `System`'s.
            return unsafe { System.realloc(pointer, layout, size) };
        }
        // SAFETY: the caller promises a valid new layout, and both blocks hold the bytes copied.
        unsafe {
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(pointer, layout.size().min(size));
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_bytes_in_the_page_past_it_and_when_they_grow() {
        open();
        let mut blocks: Vec<Vec<u8>> = (1..=12).map(|fill| vec![fill; LARGE + 1]).collect();
        let carved = blocks.iter_mut().map(Vec::as_mut_ptr).filter(|&block| is_carved(block));
        assert_eq!(carved.count(), PAGE / (LARGE + 1));
        for (block, fill) in blocks.iter_mut().zip(1..) {
            block.resize(3 * LARGE, fill);
            assert!(block.iter().all(|&byte| byte == fill));
        }
    }
}
