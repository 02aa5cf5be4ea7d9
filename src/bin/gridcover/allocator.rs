//! The system allocator, asking Linux for huge pages under large blocks.
//!
//! Many distributions hand out huge pages only on request. Without them, page faults and address
//! translation dominate the large maps and tables; `docs/performance.md` gives the measured gain.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};

const LARGE: usize = 4 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let lead = block.addr() % rustix::param::page_size();
        // SAFETY: the pages that the block touches are mapped, and this advice changes only how they
        // are backed, never their contents. If it is refused, nothing changes.
        let _ = unsafe { madvise(block.wrapping_sub(lead).cast(), size + lead, Advice::LinuxHugepage) };
    }
    block
}

// SAFETY: each method passes its arguments to `System` under the same contract, and returns its result.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
