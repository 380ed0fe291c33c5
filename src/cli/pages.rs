//! The program's allocator: the system's, with huge pages for boards.
//!
//! Linux hands out zeroed memory 4 KB at a time, as each page is first read and again as it is first
//! written. For the three sets of a full-size Energy search that can take longer than the search. One
//! page of 2 MB holds them all, at a tenth of the cost. mimalloc's start-up costs as much as it saves.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::mm::{Advice, madvise};

const HUGE_PAGE: usize = 2 << 20;
/// A smaller block is as quick in small pages. A larger one is a large board's table, of which little
/// may be used.
const BOARD_BYTES: Range<usize> = HUGE_PAGE / 8..32 * HUGE_PAGE;
/// Blocks in the shared page begin on one of these, so that no tile of a board straddles two.
const CACHE_LINE: usize = 64;

/// Twice the size, so that a whole aligned page lies within it. Its bytes are each given out once.
static mut SHARED: [u8; 2 * HUGE_PAGE] = [0; 2 * HUGE_PAGE];
static USED: AtomicUsize = AtomicUsize::new(0);

/// Serves the first boards from one shared page, and larger ones from huge pages of their own.
#[derive(Debug)]
pub struct HugePages;

fn shared() -> *mut u8 {
    (&raw mut SHARED).cast::<u8>().map_addr(|address| address.next_multiple_of(HUGE_PAGE))
}

fn is_shared(block: *mut u8) -> bool {
    block.addr().wrapping_sub(shared().addr()) < HUGE_PAGE
}

/// A part of the shared page that has never been used, if there is room.
fn take_shared(layout: Layout) -> Option<*mut u8> {
    let size =
        (layout.align() <= CACHE_LINE).then(|| layout.size().next_multiple_of(CACHE_LINE))?;
    let grow = |used: usize| Some(used + size).filter(|&used| used <= HUGE_PAGE);
    let first = USED.fetch_update(Relaxed, Relaxed, grow).ok()?;
    if first == 0 {
        advise(shared(), HUGE_PAGE);
    }
    Some(shared().wrapping_add(first))
}

/// Asks for the whole huge pages in a block. A system that refuses is only slower.
fn advise(block: *mut u8, size: usize) {
    let first = block.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
    let length = (block.addr() + size).saturating_sub(first.addr()) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: this advice changes no byte, and unmaps nothing.
    _ = unsafe { madvise(first.cast(), length, Advice::LinuxHugepage) };
}

// SAFETY: a block is the system's, and goes back to it, or else an aligned part of `SHARED` that no
// other block has ever had, and so is still zero.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let is_board = BOARD_BYTES.contains(&layout.size());
        if is_board && let Some(block) = take_shared(layout) {
            return block;
        }
        // SAFETY: the caller's promises are passed on.
        let block = unsafe { System.alloc_zeroed(layout) };
        if is_board && !block.is_null() {
            advise(block, layout.size());
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !is_shared(block) {
            // SAFETY: the block is the system's.
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises a live block and a valid size, and a new block is apart from it.
        unsafe {
            if !is_shared(block) {
                return System.realloc(block, layout, size);
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_zeroed_apart_and_kept_when_they_move() {
        let layout = Layout::from_size_align(600_001, 8).unwrap();
        // SAFETY: each block is used within its size, and freed once with its layout.
        unsafe {
            let blocks = [1, 2, 3, 4].map(|mark| {
                let block = HugePages.alloc_zeroed(layout);
                let bytes = std::slice::from_raw_parts_mut(block, layout.size());
                assert!(bytes.iter().all(|&byte| byte == 0));
                bytes.fill(mark);
                (block, mark)
            });
            assert_eq!(blocks.map(|(block, _)| is_shared(block)), [true, true, true, false]);
            for (block, mark) in blocks {
                let moved = HugePages.realloc(block, layout, 900_000);
                let bytes = std::slice::from_raw_parts(moved, layout.size());
                assert!(bytes.iter().all(|&byte| byte == mark));
                HugePages.dealloc(moved, Layout::from_size_align(900_000, 8).unwrap());
            }
        }
    }
}
