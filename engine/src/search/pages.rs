//! Memory for a table that is read at random.

/// At least one default value. Linux is asked for large pages, since with small ones nearly every
/// read also misses the processor's cache of addresses.
pub(super) fn on_large_pages<T: Default>(count: usize) -> Vec<T> {
    let mut items = Vec::<T>::with_capacity(count.max(1));
    #[cfg(target_os = "linux")]
    ask_for_large_pages(items.spare_capacity_mut());
    items.resize_with(count.max(1), T::default);
    items
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no library gives this advice for memory that it does not own")]
fn ask_for_large_pages<T>(memory: &mut [T]) {
    const PAGE_BYTES: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(PAGE_BYTES);
    let bytes = size_of_val(memory).saturating_sub(skipped) / PAGE_BYTES * PAGE_BYTES;
    if bytes > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no byte of it. A system
        // that refuses goes on with small pages.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}
