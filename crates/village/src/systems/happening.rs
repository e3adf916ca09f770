//! What the systems note for the chronicle. It is plain data, and is put into words only when read.

use crate::state::Nourishment;

/// Those that nobody has read beyond this many are dropped.
const KEPT: usize = 256;

/// People are named by id.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Happening {
    /// A kind of node that the centre had no entry of.
    Reported {
        person: u32,
        node: u32,
    },
    Titled {
        person: u32,
        title: u8,
    },
    Hired {
        person: u32,
        job: u8,
    },
    Wed {
        bride: u32,
        groom: u32,
    },
    Born {
        child: u32,
        mother: u32,
        father: u32,
    },
    Died {
        person: u32,
        age: f32,
    },
    Built {
        building: u32,
    },
    Razed {
        building: u32,
    },
    /// The settlement chose to.
    Planned {
        building: u32,
    },
    Noticed {
        settlement: u32,
        notice: u8,
    },
    /// She has turned against a node, or been won back.
    Judged {
        person: u32,
        node: u32,
        shunned: bool,
    },
    /// She has made a tool on the way to an item.
    Equipped {
        person: u32,
        tool: u8,
        aim: u8,
    },
    Bonded {
        people: [u32; 2],
        friends: bool,
    },
    Nourished {
        person: u32,
        was: Nourishment,
        state: Nourishment,
    },
    Fattened {
        person: u32,
    },
    /// `by` is a species.
    Injured {
        person: u32,
        part: Option<u8>,
        by: Option<u8>,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Happenings(pub Vec<Happening>);

impl Happenings {
    pub fn note(&mut self, happening: Happening) {
        if self.0.len() < KEPT {
            // All the room is taken at once, so that later ticks allocate nothing.
            self.0.reserve_exact(KEPT - self.0.len());
            self.0.push(happening);
        }
    }
}
