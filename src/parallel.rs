//! Work for all cores, on rayon's pool.
//!
//! rayon's own iterators are compiled anew for each closure, which made them a tenth of this crate's code and of its
//! build. Here the scheduling is compiled once, and only a task's own loop is generic.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// How many cheap steps make a task.
pub const GRAIN: usize = 1 << 12;

/// Runs both, side by side if a core is free.
pub fn join<A: Send, B: Send>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut one, mut other, mut first, mut second) = (Some(one), Some(other), None, None);
    run_both(&mut || first = one.take().map(|one| one()), &mut || second = other.take().map(|other| other()));
    first.zip(second).expect("both have run")
}

/// Does the work of each task, and gives the results in order. A task should be worth a lock.
pub fn map<T: Send, R: Send>(tasks: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let (mut slots, mut results) = (Vec::new(), Vec::new());
    for task in tasks {
        slots.push(Mutex::new((Some(task), None)));
    }
    run_each(0..slots.len(), &|place| {
        let (task, result) = &mut *slots[place].lock().unwrap_or_else(PoisonError::into_inner);
        *result = task.take().map(&work);
    });
    for slot in slots {
        results.push(slot.into_inner().unwrap_or_else(PoisonError::into_inner).1.expect("each has run"));
    }
    results
}

/// Cuts a range into tasks of this length.
pub fn ranges(Range { start, end }: Range<usize>, length: usize) -> Vec<Range<usize>> {
    (start..end).step_by(length).map(|first| first..end.min(first + length)).collect()
}

/// The value for each index below `count`.
pub fn tabulate<T: bytemuck::Zeroable + Send>(count: usize, value: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut values = crate::huge_pages::zeroed(count);
    update(&mut values, |index, place| *place = value(index));
    values
}

/// Changes each value, which comes with its index.
pub fn update<T: Send>(values: &mut [T], change: impl Fn(usize, &mut T) + Sync) {
    map(values.chunks_mut(GRAIN).enumerate(), |(task, values)| {
        for (offset, value) in values.iter_mut().enumerate() {
            change(task * GRAIN + offset, value);
        }
    });
}

/// Values that are equal end up in the same order however many cores there are.
pub fn sort_unstable_by<T: Send>(values: &mut [T], compare: &(impl Fn(&T, &T) -> Ordering + Sync)) {
    if values.len() <= 64 * GRAIN {
        return values.sort_unstable_by(compare);
    }
    let (lower, _, upper) = values.select_nth_unstable_by(values.len() / 2, compare);
    run_both(&mut || sort_unstable_by(lower, compare), &mut || sort_unstable_by(upper, compare));
}

fn run_both(one: &mut (dyn FnMut() + Send), other: &mut (dyn FnMut() + Send)) {
    rayon_core::join(one, other);
}

/// A single task starts no threads.
fn run_each(Range { start, end }: Range<usize>, task: &(dyn Fn(usize) + Sync)) {
    match end - start {
        0 => {}
        1 => task(start),
        count => {
            let middle = start + count / 2;
            run_both(&mut || run_each(start..middle, task), &mut || run_each(middle..end, task));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_those_of_one_thread() {
        let mut random = fastrand::Rng::with_seed(29);
        for count in [0, 1, GRAIN, 3 * GRAIN + 1, 200 * GRAIN] {
            let mut values: Vec<u32> = (0..count).map(|_| random.u32(..1000)).collect();
            assert_eq!(tabulate(count, |index| values[index]), values);
            assert_eq!(map(ranges(0..count, 77), |range| values[range].to_vec()).concat(), values);
            let mut sorted = values.clone();
            sorted.sort_unstable();
            sort_unstable_by(&mut values, &Ord::cmp);
            assert_eq!(values, sorted);
        }
    }
}
