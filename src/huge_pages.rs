//! Large lists in large pages, on Linux. Filling a new list in small ones takes three times as long.

use bytemuck::Zeroable;

/// A smaller list would leave most of a large page unused.
const MIN_BYTES: usize = 512 << 10;

/// Moving a list splits its pages, so one that grows takes this much address space at once.
const FIRST_BYTES: usize = 32 << 20;

pub fn zeroed<T: Zeroable>(length: usize) -> Vec<T> {
    let list = bytemuck::zeroed_vec(length);
    advise(&list);
    list
}

/// A copy with room for `more`.
pub fn copied<T: Copy>(values: &[T], more: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(values.len() + more);
    advise(&list);
    list.extend_from_slice(values);
    list
}

/// Makes room in a list that is likely to go on growing. It should be shrunk once it is complete.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) {
    let needed = list.len() + more;
    if cfg!(target_os = "linux") && needed > list.capacity() && needed * size_of::<T>() >= MIN_BYTES {
        // If this fails, the list grows as any other does.
        let _ = list.try_reserve(more.max(FIRST_BYTES / size_of::<T>()));
        advise(list);
    }
}

/// Gives the heap's free pages back to the system. glibc keeps all that lie below one in use, in each thread's arena.
#[cfg(feature = "viewer")]
#[allow(unsafe_code, reason = "it touches no memory that is in use")]
pub fn release_free() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: any amount may be asked for, from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the advice changes no content and no access")]
fn advise<T>(list: &Vec<T>) {
    /// The allocator can move a mapping only if all of it has the same advice, its own few bytes included.
    const SLACK: usize = 16;

    let bytes = list.capacity() * size_of::<T>();
    if bytes >= MIN_BYTES {
        // SAFETY: the first call has no arguments to get wrong, and the second may be given any range.
        unsafe {
            let before = list.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = list.as_ptr().wrapping_byte_sub(before).cast_mut().cast();
            libc::madvise(start, before + bytes + SLACK, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &[T]) {}
