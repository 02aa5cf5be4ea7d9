//! The system allocator, asking Linux for huge pages under large blocks.
//!
//! Many distributions hand out huge pages only on request. Without them, page faults and address
//! translation dominate the large maps and tables; `docs/performance.md` gives the measured gain.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};

const LARGE: usize = 4 << 20;

/// Just under the most that glibc lets its threshold for mapping a block rise to.
const LARGEST_ON_HEAP: usize = 31 << 20;
const HALF_THE_HEAP: usize = 30 << 20;

/// Under a lower memory limit, the freed blocks that a heap holds on to would matter.
const AMPLE: u64 = 3 << 30;

/// Gives the heap itself huge pages, and has it reuse blocks of a few megabytes. Nothing is touched until it is needed.
///
/// glibc maps each such block afresh until a larger one has been freed, and then keeps a free heap of up to twice that
/// size: see "dynamic mmap threshold" in mallopt(3).
pub fn prepare_heap(memory_limit: u64) {
    if memory_limit >= AMPLE {
        drop(untouched(LARGEST_ON_HEAP));
        drop([untouched(HALF_THE_HEAP), untouched(HALF_THE_HEAP)]);
    }
}

fn untouched(bytes: usize) -> Vec<u8> {
    let mut block = Vec::new();
    // If it is refused, the heap stays as it was.
    let _ = block.try_reserve_exact(bytes);
    std::hint::black_box(block)
}

pub struct HugePages;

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
