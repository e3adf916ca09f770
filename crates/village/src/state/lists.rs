//! A short list for each row, all in one allocation.

use std::ops::{Index, IndexMut, Range};

use hexfolk_terms::Join;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tinyvec::ArrayVec;

use super::column::Column;

/// Every row has room for the longest list that there has been, which is at most `MOST`. So a
/// scenario pays only for the lengths that it uses, and a copy of the whole is two copies of bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists<T, const MOST: usize> {
    lengths: Vec<u8>,
    room: usize,
    items: Vec<T>,
}

impl<T: Copy + Default, const MOST: usize> Lists<T, MOST> {
    /// By row.
    #[inline]
    pub fn lengths(&self) -> &[u8] {
        &self.lengths
    }

    /// A row's list, to be read or changed apart from the rest.
    #[inline]
    pub fn copied(&self, row: usize) -> ArrayVec<[T; MOST]> {
        self[row].iter().copied().collect()
    }

    /// The items of some rows.
    pub fn items_mut(&mut self, rows: Range<usize>) -> impl Iterator<Item = &mut T> {
        let rooms = self.items[rows.start * self.room..].chunks_exact_mut(self.room.max(1));
        rooms.zip(&self.lengths[rows]).flat_map(|(room, &length)| &mut room[..length.into()])
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, list: &[T]) {
        match (self.resize(row, list.len()), list) {
            // In WebAssembly a copy of unknown length is a call out of the module.
            ([only], [new]) => *only = *new,
            (room, _) => room.copy_from_slice(list),
        }
    }

    #[inline]
    pub fn push(&mut self, row: usize, item: T) {
        let end = usize::from(self.lengths[row]);
        self.resize(row, end + 1)[end] = item;
    }

    #[inline]
    pub fn remove(&mut self, row: usize, index: usize) -> T {
        let list = &mut self[row][index..];
        let item = list[0];
        if list.len() > 1 {
            list.copy_within(1.., 0);
        }
        self.lengths[row] -= 1;
        item
    }

    #[inline]
    pub fn clear(&mut self, row: usize) {
        self.lengths[row] = 0;
    }

    #[inline(always)]
    fn resize(&mut self, row: usize, length: usize) -> &mut [T] {
        if length > self.room {
            self.widen(length);
        }
        self.lengths[row] = length as u8;
        &mut self.items[row * self.room..][..length]
    }

    #[cold]
    fn widen(&mut self, length: usize) {
        assert!(length <= MOST, "whoever adds to a list has checked that it has room");
        let room = if length <= 4 { length } else { length.next_multiple_of(4).min(MOST) };
        let mut items = vec![T::default(); self.rows() * room];
        for (row, new) in items.chunks_exact_mut(room).enumerate() {
            new[..self[row].len()].copy_from_slice(&self[row]);
        }
        (self.room, self.items) = (room, items);
    }
}

impl<T, const MOST: usize> Index<usize> for Lists<T, MOST> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.items[row * self.room..][..self.lengths[row].into()]
    }
}

impl<T, const MOST: usize> IndexMut<usize> for Lists<T, MOST> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.items[row * self.room..][..self.lengths[row].into()]
    }
}

impl<T: Copy + Default, const MOST: usize> Column for Lists<T, MOST> {
    /// A new row's list is empty.
    type Start = ();

    fn rows(&self) -> usize {
        self.lengths.len()
    }

    fn add_row(&mut self, (): ()) {
        self.lengths.add_row(0);
        (0..self.room).for_each(|_| self.items.add_row(T::default()));
    }

    fn keep_rows(&mut self, kept: &[bool]) {
        let (room, mut end) = (self.room, 0);
        for row in (0..self.rows()).filter(|&row| kept[row]) {
            self.items.copy_within(row * room..(row + 1) * room, end);
            end += room;
        }
        self.items.truncate(end);
        self.lengths.keep_rows(kept);
    }

    fn weight(&self) -> usize {
        self.lengths.weight() + self.items.weight()
    }
}

/// Saves and the hash hold a list of lists, with no trace of the room.
impl<T: Serialize, const MOST: usize> Serialize for Lists<T, MOST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.lengths.len()).map(|row| &self[row]))
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>, const MOST: usize> Deserialize<'de>
    for Lists<T, MOST>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<ArrayVec<[T; MOST]>>::deserialize(deserializer)?;
        let mut lists = Lists { lengths: vec![0; rows.len()], room: 0, items: Vec::new() };
        rows.iter().enumerate().for_each(|(row, list)| lists.set(row, list));
        Ok(lists)
    }
}

impl<T: Copy + Default + DeserializeOwned, const MOST: usize> Join for Lists<T, MOST> {
    fn join(&mut self, next: Self) {
        for row in 0..next.rows() {
            self.add_row(());
            self.set(self.rows() - 1, &next[row]);
        }
    }
}

#[cfg(test)]
mod tests {
    use hexfolk_formula::draw::{below, join};

    use super::*;

    #[test]
    fn they_hold_what_separate_lists_would() {
        let (mut lists, mut plain) = (Lists::<u32, 10>::default(), Vec::<Vec<u32>>::new());
        for turn in 0..2_000 {
            let roll = |site, sides: usize| below(join(turn, site), sides as u32) as usize;
            let row = roll(1, plain.len());
            match (roll(2, 40), plain.get(row).map(Vec::len)) {
                (_, None) | (0, _) => {
                    lists.add_row(());
                    plain.push(Vec::new());
                }
                (1, _) if turn % 3 == 0 => {
                    lists.keep_rows(&Vec::from_iter((0..plain.len()).map(|other| other != row)));
                    plain.remove(row);
                }
                (2..15, Some(length @ 1..)) => {
                    let index = roll(3, length);
                    assert_eq!(lists.remove(row, index), plain[row].remove(index));
                }
                (_, Some(10)) => {
                    lists.clear(row);
                    plain[row].clear();
                }
                _ => {
                    lists.push(row, turn);
                    plain[row].push(turn);
                }
            }
            assert_eq!(postcard::to_vec(&lists), postcard::to_vec(&plain));
        }
        assert!(lists.items_mut(1..4).eq(plain[1..4].iter_mut().flatten()));
    }
}
