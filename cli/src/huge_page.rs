//! Huge pages for an input and its grids.
//!
//! Touching that much fresh memory 4 KiB at a time costs about as much as solving the tornado.
//! From the first large allocation on, all but the small ones are carved from a few huge pages until
//! those are used up, and are never given back. Everything else goes to the system's allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::mm::{Advice, madvise};

const PAGE: usize = 2 << 20;
/// Room for any contest-size run. A page that is never touched costs nothing.
const ROOM: usize = 4 * PAGE;
const LARGE: usize = 256 << 10;
const SMALL: usize = 2 << 10;

/// A page longer, so that aligned pages lie somewhere within.
static mut RESERVE: [u8; ROOM + PAGE] = [0; ROOM + PAGE];
/// A block of a page or more is mostly room to grow, so such blocks start here. The others keep
/// together below it for as long as they fit, and need not touch a further page.
const DIVIDE: usize = PAGE + PAGE / 2;
/// Where the free bytes start, below the divide and above it.
static LOWER: AtomicUsize = AtomicUsize::new(0);
static UPPER: AtomicUsize = AtomicUsize::new(DIVIDE);

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn start() -> *mut u8 {
    (&raw mut RESERVE).cast::<u8>().map_addr(|address| address.next_multiple_of(PAGE))
}

fn is_carved(pointer: *mut u8) -> bool {
    pointer.addr().wrapping_sub(start().addr()) < ROOM
}

fn carve(layout: Layout) -> Option<*mut u8> {
    let least = || if LOWER.load(Relaxed) == 0 { LARGE } else { SMALL };
    if layout.size() < SMALL || layout.size() < least() || layout.align() > PAGE {
        return None;
    }
    static ADVISE: Once = Once::new();
    // SAFETY: the range is our own, and this advice changes no byte of it.
    // A kernel that refuses leaves ordinary pages, which work as well.
    ADVISE.call_once(|| _ = unsafe { madvise(start().cast(), ROOM, Advice::LinuxHugepage) });
    let lower = if layout.size() < PAGE { take(layout, &LOWER, DIVIDE) } else { None };
    lower.or_else(|| take(layout, &UPPER, ROOM))
}

fn take(layout: Layout, free: &AtomicUsize, limit: usize) -> Option<*mut u8> {
    let aligned = |offset: usize| offset.next_multiple_of(layout.align());
    let after = |offset| aligned(offset).checked_add(layout.size()).filter(|&end| end <= limit);
    let offset = free.fetch_update(Relaxed, Relaxed, after).ok()?;
    Some(start().wrapping_add(aligned(offset)))
}

/// A grid far beyond contest size has a page for each row, and a search would miss the TLB on each.
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size > ROOM && !block.is_null() {
        let first = block.map_addr(|address| address.next_multiple_of(PAGE));
        // SAFETY: the range lies within the block, and this advice changes no byte of it.
        let _ = unsafe { madvise(first.cast(), (size / PAGE - 1) * PAGE, Advice::LinuxHugepage) };
    }
    block
}

struct Allocator;

// SAFETY: `LOWER` and `UPPER` only rise, each on its side of the divide, so carved blocks never overlap.
// Each is aligned and inside the pages. Every other block is `System`'s from allocation to release.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        carve(layout).unwrap_or_else(|| advised(unsafe { System.alloc(layout) }, layout.size()))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`. The pages start as zeros, and no byte is carved twice.
        carve(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if !is_carved(pointer) {
            // SAFETY: the block is `System`'s.
            unsafe { System.dealloc(pointer, layout) }
        }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if is_carved(pointer) && size <= layout.size() {
            return pointer;
        }
        // SAFETY: the caller promises a valid new layout, and both blocks hold the bytes copied.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, layout.align());
            let moved = match carve(new) {
                Some(carved) => carved,
                None if is_carved(pointer) => advised(System.alloc(new), size),
                None => return System.realloc(pointer, layout, size),
            };
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(pointer, layout.size().min(size));
                self.dealloc(pointer, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_bytes_in_the_pages_past_them_and_when_they_grow() {
        let mut blocks: Vec<Vec<u8>> = (1..=40).map(|fill| vec![fill; LARGE + 1]).collect();
        let carved = blocks.iter_mut().map(Vec::as_mut_ptr).filter(|&block| is_carved(block));
        assert!((ROOM / LARGE / 2..ROOM / LARGE).contains(&carved.count()));
        for (block, fill) in blocks.iter_mut().zip(1..) {
            block.resize(3 * LARGE, fill);
            assert!(block.iter().all(|&byte| byte == fill));
        }
    }
}
