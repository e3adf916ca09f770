//! A world as stop points see it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use hexfolk_formula::{Scope, Source};
use hexfolk_terms::{Instalment, Stopped, Subject, Watch, Watched};

use crate::read::{Kind, Reader};
use crate::world::World;

/// By hex property: the column that was last found to be all finite. Few of them ever change, and
/// one that is written to becomes another.
pub(crate) type Sound = RefCell<Vec<Weak<Vec<f32>>>>;

struct Lookout<'a> {
    reader: Reader<'a>,
    sound: &'a Sound,
}

impl World {
    /// The first stop point to have come true since `watch` last looked.
    #[inline(never)]
    pub fn stopped(&self, watch: &mut Watch) -> Option<Stopped> {
        Instalment::World.enter();
        watch.look(&self.rules.stops, &Lookout { reader: self.reader(), sound: &self.sound })
    }
}

/// Looking at all at once is many times quicker than looking for the first.
fn first_broken<T: Copy>(column: &[T], finite: impl Fn(T) -> bool) -> Option<usize> {
    let sound = column.iter().fold(true, |sound, &value| sound & finite(value));
    if sound { None } else { column.iter().position(|&value| !finite(value)) }
}

impl Watched for Lookout<'_> {
    fn source(&self) -> &dyn Source<f64> {
        &self.reader
    }

    fn step(&self) -> u32 {
        self.reader.state.turn
    }

    fn whom(&self, scope: Scope, row: usize) -> Option<(Subject, String)> {
        let (reader, state) = (self.reader, self.reader.state);
        Some(match Kind::of(scope) {
            Kind::Hexes => {
                (Subject::Hex(row as u32), format!("the hex at {}", reader.whereabouts(row as u32)))
            }
            Kind::Identities => (
                Subject::Identity(state.identities[row].id),
                format!("the {}", state.identities[row].name),
            ),
            _ => {
                let populations = &state.populations;
                let (name, place) =
                    (&reader.identity_of(row).name, reader.whereabouts(populations.cell[row]));
                (Subject::Population(populations.id[row]), format!("the {name} at {place}"))
            }
        })
    }

    fn broken(&self) -> Vec<(u32, String, Scope, usize)> {
        let (state, roster) = (self.reader.state, &self.reader.rules.roster);
        let mut sound = self.sound.borrow_mut();
        sound.resize(state.hexes.len(), Weak::new());
        let hexes = state.hexes.iter().zip(sound.iter_mut()).map(|(column, sound)| {
            let changed = sound.as_ptr() != Rc::as_ptr(column);
            let row = changed.then(|| first_broken(column, f32::is_finite)).flatten();
            if row.is_none() {
                *sound = Rc::downgrade(column);
            }
            (Kind::Hexes, row)
        });
        let populations = state
            .populations
            .values
            .iter()
            .map(|column| (Kind::Populations, first_broken(column, f64::is_finite)));
        (0..)
            .zip(hexes.zip(&roster.hexes).chain(populations.zip(&roster.populations)))
            .filter_map(|(key, ((kind, row), name))| {
                row.map(|row| (key, format!("`{name}`"), kind.scope(), row))
            })
            .collect()
    }
}
