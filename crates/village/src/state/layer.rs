//! A value for each hex, in chunks that copies share until one of them writes.

use std::ops::Index;
use std::rc::Rc;

use hexfolk_terms::Join;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use crate::grid::Cell;

const CHUNK: usize = 2048;

/// This is what keeps a keyframe of a large map small.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Layer<T>(Vec<Rc<[T]>>);

impl<T: Copy + PartialEq> Layer<T> {
    pub fn filled(cells: usize, value: T) -> Self {
        Layer(vec![Rc::from(vec![value; CHUNK]); cells.div_ceil(CHUNK)])
    }

    /// Chunks that are all alike share their memory.
    pub fn of(values: &[T]) -> Self {
        let mut layer = Layer::filled(values.len(), values[0]);
        for (chunk, new) in layer.0.iter_mut().zip(values.chunks(CHUNK)) {
            if new.iter().any(|&value| value != values[0]) {
                Rc::make_mut(chunk)[..new.len()].copy_from_slice(new);
            }
        }
        layer
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if self[cell] != value {
            Rc::make_mut(&mut self.0[cell.index() / CHUNK])[cell.index() % CHUNK] = value;
        }
    }

    pub fn covers(&self, cells: usize) -> bool {
        self.0.len() == cells.div_ceil(CHUNK) && self.0.iter().all(|chunk| chunk.len() == CHUNK)
    }

    /// In the order of the cells. The last runs on past the map's end.
    pub fn chunks(&self) -> impl Iterator<Item = &[T]> {
        self.0.iter().map(|chunk| &chunk[..])
    }

    /// Changes every value of the chunks whose number is `turn` modulo `period`.
    pub fn update_some(&mut self, turn: u32, period: u32, change: impl Fn(T) -> T) {
        for chunk in self.0.iter_mut().skip((turn % period) as usize).step_by(period as usize) {
            if chunk.iter().any(|&value| change(value) != value) {
                Rc::make_mut(chunk).iter_mut().for_each(|value| *value = change(*value));
            }
        }
    }

    /// Bytes, less the chunks that an earlier copy shares with this one and its original.
    pub fn weight(&self) -> usize {
        let own = self.0.iter().filter(|chunk| Rc::strong_count(chunk) <= 2).count();
        size_of_val(&self.0[..]) + own * CHUNK * size_of::<T>()
    }
}

impl<T: Serialize> Serialize for Layer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|chunk| Chunk(chunk)))
    }
}

struct Chunk<'a, T>(&'a [T]);

impl<T: Serialize> Serialize for Chunk<'_, T> {
    /// A browser swaps in optimised code only between calls. Inlined, a large map's first hash
    /// takes four times as long.
    #[inline(never)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<T: DeserializeOwned> Join for Layer<T> {
    fn join(&mut self, next: Self) {
        self.0.join(next.0);
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index() / CHUNK][cell.index() % CHUNK]
    }
}
