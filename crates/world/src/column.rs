//! Reading and sifting columns by index. Most of a turn is spent in these loops.
//!
//! None branches on the data, which is as good as random.

use hexfolk_formula::LONG_BLOCK;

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

/// The same into a new column.
pub(crate) fn picked<T: Copy + Default>(column: &[T], indexes: &[u32]) -> Vec<T> {
    let mut out = vec![T::default(); indexes.len()];
    pick(column, indexes, &mut out);
    out
}

/// Leaves in `found` the indexes of the tests that hold.
///
/// All are made before any is counted, so that none waits on the one before it.
#[inline(always)]
pub(crate) fn sift(tests: impl Iterator<Item = bool>, found: &mut Vec<u32>) {
    found.clear();
    found.extend(tests.map(u32::from));
    let count = count_off(found);
    found.truncate(count);
}

/// Turns ones and zeros into the indexes of the ones, and returns how many there are.
#[inline(never)]
fn count_off(marks: &mut [u32]) -> usize {
    let mut count = 0;
    for index in 0..marks.len() {
        let mark = marks[index];
        marks[count] = index as u32;
        count += mark as usize;
    }
    count
}

/// The indexes of the entries that pass a test which nearly all fail. It tries many at once.
pub(crate) fn seldom<T: Copy>(column: &[T], test: impl Fn(T) -> bool) -> Vec<usize> {
    const STRETCH: usize = 128;
    let mut found = Vec::new();
    for (first, stretch) in (0..).step_by(STRETCH).zip(column.chunks(STRETCH)) {
        if stretch.iter().fold(false, |any, &value| any | test(value)) {
            found.extend((first..).zip(stretch).filter(|(_, it)| test(**it)).map(|(row, _)| row));
        }
    }
    found
}

/// Keeps the entries at some rising indexes.
pub(crate) fn keep<T: Copy + Default>(column: &mut Vec<T>, kept: &[u32]) {
    let mut block = [T::default(); LONG_BLOCK];
    for (place, rows) in (0..).step_by(LONG_BLOCK).zip(kept.chunks(LONG_BLOCK)) {
        // Until the first gap, each is in its place already.
        if rows[rows.len() - 1] as usize >= place + rows.len() {
            pick(column, rows, &mut block[..rows.len()]);
            column[place..][..rows.len()].copy_from_slice(&block[..rows.len()]);
        }
    }
    column.truncate(kept.len());
}

/// Appends a copy of the entries at up to a block of indexes.
pub(crate) fn repeat<T: Copy + Default>(column: &mut Vec<T>, rows: &[u32]) {
    let block = &mut [T::default(); LONG_BLOCK][..rows.len()];
    pick(column, rows, block);
    column.extend_from_slice(block);
}

/// Writes each value at its index.
#[inline(never)]
pub(crate) fn scatter<T: Copy>(column: &mut [T], indexes: &[u32], values: &[T]) {
    indexes.iter().zip(values).for_each(|(&index, &value)| column[index as usize] = value);
}
