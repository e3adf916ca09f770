//! Reading a state from a save a slice at a time.
//!
//! serde cannot stop halfway through a value. So the lists that can be long are set aside, the rest
//! is read in one go, and each list is then read back piece by piece.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// A state, or a piece of one, as a save holds it.
pub trait Saved: Sized {
    /// Empties the list that these keys lead to, and gives it in pieces. Few bytes can hold many
    /// items, so even a short one is a piece.
    fn set_aside(&mut self, keys: &[&str]) -> Vec<Self>;

    /// The value, or the reason that it is none.
    fn read<T: DeserializeOwned>(self) -> Result<T, String>;
}

/// A list that can be read in pieces.
pub trait Join: DeserializeOwned {
    /// Adds the piece that comes after it.
    fn join(&mut self, next: Self);
}

impl<T: DeserializeOwned> Join for Vec<T> {
    fn join(&mut self, mut next: Self) {
        self.append(&mut next);
    }
}

impl<K: DeserializeOwned + Ord, V: DeserializeOwned> Join for BTreeMap<K, V> {
    fn join(&mut self, next: Self) {
        self.extend(next);
    }
}

/// A future that reads a [`Saved`] as a type, given which of its fields can be long. One that is
/// left off the list is still read, but in one go.
#[macro_export]
macro_rules! read_in_pieces {
    ($saved:ident as $type:ty: $($($key:ident).+),+ $(,)?) => {
        async {
            let lists = [$($saved.set_aside(&[$(stringify!($key)),+])),+];
            let (mut state, mut lists) = ($saved.read::<$type>()?, lists.into_iter());
            $(for piece in lists.next().unwrap_or_default() {
                $crate::pause().await;
                $crate::Join::join(&mut state.$($key).+, piece.read()?);
            })+
            $crate::pause().await;
            Ok::<_, String>(state)
        }
    };
}
