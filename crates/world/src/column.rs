//! Reading and sifting columns by index. Most of a turn is spent in these loops.
//!
//! None branches on the data, which is as good as random.

use std::ops::Range;

/// Fills `out` with `value` of each index.
#[inline(always)]
pub(crate) fn gather<T>(indexes: &[u32], out: &mut [T], value: impl Fn(u32) -> T) {
    out.iter_mut().zip(indexes).for_each(|(out, &index)| *out = value(index));
}

/// The same for a plain column. Eight at a time, the loop's own cost falls away.
#[inline(never)]
pub(crate) fn look_up<T: Copy, U>(
    column: &[T],
    indexes: &[u32],
    out: &mut [U],
    convert: impl Fn(T) -> U,
) {
    let (eights, rest) = out.as_chunks_mut::<8>();
    for (out, indexes) in eights.iter_mut().zip(indexes.as_chunks::<8>().0) {
        macro_rules! each {
            ($($lane:literal)*) => { $(out[$lane] = convert(column[indexes[$lane] as usize]);)* };
        }
        each!(0 1 2 3 4 5 6 7);
    }
    gather(&indexes[8 * eights.len()..], rest, |index| convert(column[index as usize]));
}

/// The same with no conversion.
pub(crate) fn pick<T: Copy>(column: &[T], indexes: &[u32], out: &mut [T]) {
    look_up(column, indexes, out, std::convert::identity);
}

/// Leaves in `found` the indexes of a range that pass a quick test.
#[inline(always)]
pub(crate) fn sift(indexes: Range<usize>, found: &mut Vec<u32>, test: impl Fn(usize) -> bool) {
    found.resize(indexes.len(), 0);
    let (places, mut count) = (&mut found[..], 0);
    for index in indexes {
        places[count] = index as u32;
        count += usize::from(test(index));
    }
    found.truncate(count);
}

/// Of the entries from `from` on, keeps those at some rising indexes.
pub(crate) fn keep<T: Copy>(column: &mut Vec<T>, kept: &[u32], from: usize) {
    let (values, (eights, rest)) = (&mut column[..], kept.as_chunks::<8>());
    for (place, rows) in (from..).step_by(8).zip(eights) {
        macro_rules! each {
            ($($lane:literal)*) => { [$(values[rows[$lane] as usize]),*] };
        }
        let eight = each!(0 1 2 3 4 5 6 7);
        values[place..][..8].copy_from_slice(&eight);
    }
    for (place, &row) in (from + 8 * eights.len()..).zip(rest) {
        values[place] = values[row as usize];
    }
    column.truncate(from + kept.len());
}

/// Appends a copy of the entries at some indexes.
pub(crate) fn repeat<T: Copy + Default>(column: &mut Vec<T>, rows: &[u32]) {
    let first = column.len();
    column.resize(first + rows.len(), T::default());
    let (old, new) = column.split_at_mut(first);
    pick(old, rows, new);
}
