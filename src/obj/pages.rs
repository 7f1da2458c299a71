//! Grows the model's long lists in huge pages. With small ones, faults take a third of a load, on one thread at a time.

/// Makes room for `additional` values.
pub(super) fn reserve<T>(list: &mut Vec<T>, additional: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if list.capacity() - list.len() < additional {
        list.reserve(additional);
        if list.capacity() * size_of::<T>() >= HUGE_PAGE {
            advise(list.as_ptr().addr(), list.capacity() * size_of::<T>());
        }
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "one system call, for the loader's hot loop")]
fn advise(start: usize, length: usize) {
    // SAFETY: neither call reads or writes memory. If the advice is refused, the pages stay small.
    unsafe {
        // The whole of malloc's mapping is advised, since it could not move one that was split without a copy.
        let before = start % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise(std::ptr::without_provenance_mut(start - before), before + length, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
fn advise(_: usize, _: usize) {}
