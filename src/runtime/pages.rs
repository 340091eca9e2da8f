//! Memory that comes straight from the system, in pages.

#[cfg(target_arch = "wasm32")]
pub(crate) use super::browser::Pages;

/// Zeroed memory that is given back at once when dropped, and is quick to touch from many threads.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Pages(memmap2::MmapRaw);

#[cfg(not(target_arch = "wasm32"))]
impl Pages {
    pub(crate) fn new(bytes: usize) -> std::io::Result<Self> {
        let map = memmap2::MmapRaw::from(memmap2::MmapMut::map_anon(bytes)?);
        // Only a hint: without huge pages the work is a little slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    /// The first word. It is aligned to a page.
    #[inline]
    pub(crate) fn words(&self) -> *mut u32 {
        self.0.as_mut_ptr().cast()
    }
}

/// Asks for 2 MiB pages, which spares most of the page faults of filling a large vector.
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const WORTH_IT: usize = 4 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= WORTH_IT {
        #[cfg(target_os = "linux")]
        {
            const PAGE: usize = 4096;
            let start = items.as_mut_ptr().cast::<u8>();
            let before = start.addr() % PAGE;
            // SAFETY: this advice changes no contents, and the range is the pages of the allocation.
            unsafe { libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE) };
        }
    }
}

/// Has large buffers go back to the system when they are freed. glibc begins so, but raises its
/// threshold as it sees them freed, and then keeps tens of megabytes that no limit counts.
pub(super) fn stop_hoarding() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it fixes one of the allocator's numbers at its default, and touches no allocation.
    let _ = unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
}
