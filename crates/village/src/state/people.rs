//! People in columns.
//!
//! Rows are in id order. The dead keep theirs until [`People::close_ranks`], so a row is good for
//! the rest of its tick.

use hexx::Vec2;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{
    Body, Bond, Fog, Lesson, Lot, MOST_FINDS, MOST_MEMORIES, Memory, NONE, Nourishment, Queue,
    Setback, Settlement,
};
use crate::grid::Cell;
use crate::spec::Pose;

/// The action of someone with no plan.
pub(crate) const IDLE: u8 = u8::MAX;

/// A tick that never comes.
pub(crate) const NEVER: u32 = u32::MAX;

/// Declares the columns once, with each one's value for a new row, for all that touches every column.
macro_rules! people {
    (
        columns { $($(#[$doc:meta])* $column:ident: $kind:ty = $start:expr,)* }
        groups { $($(#[$group_doc:meta])* $group:ident: $member:ty = $group_start:expr,)* }
    ) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub(crate) struct People {
            $($(#[$doc])* pub $column: Vec<$kind>,)*
            $($(#[$group_doc])* pub $group: Vec<Vec<$member>>,)*
            pub next_id: u32,
            /// The living who are not wild, and those who are.
            pub living: u32,
            pub beasts: u32,
            /// The rows that think in this round of `think_every` ticks.
            pub round: u32,
            /// Rows whose targets are to be ranked again.
            pub pondering: Vec<u32>,
        }

        impl People {
            fn push_row(&mut self) {
                $(self.$column.push($start);)*
                $(self.$group.iter_mut().for_each(|column| column.push($group_start));)*
            }

            fn keep_rows(&mut self, kept: &[bool]) {
                $(keep(&mut self.$column, kept);)*
                $(self.$group.iter_mut().for_each(|column| keep(column, kept));)*
            }

            /// Whether every column has a value for each row.
            pub fn is_even(&self) -> bool {
                $(self.$column.len() == self.rows() &&)*
                $(self.$group.iter().all(|column| column.len() == self.rows()) &&)* true
            }

            /// Bytes.
            pub fn weight(&self) -> usize {
                self.rows() * ($(size_of::<$kind>() +)* $(self.$group.len() * size_of::<$member>() +)* 0) + self.heap()
            }
        }
    };
}

people! {
    columns {
        id: u32 = 0,
        alive: bool = true,
        settlement: u32 = 0,
        home: u32 = NONE,
        /// An index into all names, which gives her sex too.
        name: u16 = 0,
        species: u8 = 0,
        /// Whether her species is. Such a row is no member of its settlement, and none of the `people`.
        wild: bool = false,
        /// The id of her family's founder, and of her living partner.
        family: u32 = 0,
        partner: u32 = NONE,
        /// 0 for none, else one more than its index: her job, and the last that she was fired from.
        job: u8 = 0,
        fired: u8 = 0,
        workplace: u32 = NONE,
        /// The weight that she can carry.
        capacity: f32 = 0.0,
        /// The tick of her birth, which for a founder is before the run.
        born: f64 = 0.0,
        x: f32 = 0.0,
        y: f32 = 0.0,
        /// The point that she is walking to, or her own if she is not.
        to_x: f32 = 0.0,
        to_y: f32 = 0.0,
        /// Hexes a tick, on the ground of `cell`.
        pace: f32 = 0.0,
        /// Where she last looked around.
        cell: Cell = Cell(NONE),
        /// Once she stands still, the tick at which her task next needs attention.
        wake: u32 = NEVER,
        action: u8 = IDLE,
        pose: Pose = Pose::Standing,
        /// 0 for none, else one more than its index.
        title: u8 = 0,
        /// The tick at which her news left the centre.
        heard: u32 = 0,
        /// The tick in which she took up her latest action; 0 before her first.
        decided: u32 = 0,
        /// The tick at which the task that she has begun runs out of time.
        until: u32 = 0,
        queue: Queue = Queue::new(),
        setbacks: ArrayVec<[Setback; 4]> = ArrayVec::new(),
        memories: ArrayVec<[Memory; MOST_MEMORIES]> = ArrayVec::new(),
        /// Nodes that she has yet to report.
        finds: ArrayVec<[u32; MOST_FINDS]> = ArrayVec::new(),
        fog: Fog = Fog::default(),
        lessons: Vec<Lesson> = Vec::new(),
        /// Strongest first.
        bonds: Vec<Bond> = Vec::new(),
        lots: Vec<Lot> = Vec::new(),
        /// Whether `body` is in use, and not a plain meter.
        embodied: bool = false,
        /// Her body's state, apart so that formulas read it as a column. With a meter it is normal.
        nourishment: Nourishment = Nourishment::Normal,
        body: Body = Body::default(),
    }
    groups {
        /// By stat.
        stats: f32 = 0.0,
        innate: f32 = 0.0,
        /// By item: what she carries, and how far she believes the stores are from full.
        pack: f32 = 0.0,
        news: f32 = 0.0,
        /// By item: how many of her memories are of it.
        knows: u8 = 0,
        /// By aim: the node or cell that she would go to.
        targets: u32 = NONE,
    }
}

fn keep<T>(column: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    column.retain(|_| kept.next() == Some(&true));
}

impl People {
    pub fn rows(&self) -> usize {
        self.id.len()
    }

    /// Adds someone standing at a point, and returns her row.
    pub fn add(&mut self, at: Vec2, wild: bool) -> usize {
        let row = self.rows();
        self.push_row();
        (self.id[row], self.x[row], self.y[row]) = (self.next_id, at.x, at.y);
        self.head_for(row, at);
        self.next_id += 1;
        self.wild[row] = wild;
        *(if wild { &mut self.beasts } else { &mut self.living }) += 1;
        row
    }

    /// Bytes that rows hold outside their columns.
    fn heap(&self) -> usize {
        let of = |row: usize| {
            self.fog[row].weight()
                + size_of_val(&self.lessons[row][..])
                + size_of_val(&self.bonds[row][..])
                + size_of_val(&self.lots[row][..])
        };
        (0..self.rows()).map(of).sum()
    }

    /// The row of a living person.
    pub fn row(&self, id: u32) -> Option<usize> {
        // Her row is her id, less those of the dropped rows that came before it.
        let first = (id as usize).saturating_sub(self.next_id as usize - self.rows());
        let ids = self.id.get(first..self.rows().min((id as usize).saturating_add(1)))?;
        Some(first + ids.binary_search(&id).ok()?).filter(|&row| self.alive[row])
    }

    pub fn living_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows()).filter(|&row| self.alive[row])
    }

    #[inline]
    pub fn at(&self, row: usize) -> Vec2 {
        Vec2::new(self.x[row], self.y[row])
    }

    #[inline]
    pub fn heading(&self, row: usize) -> Vec2 {
        Vec2::new(self.to_x[row], self.to_y[row])
    }

    #[inline]
    pub fn head_for(&mut self, row: usize, point: Vec2) {
        (self.to_x[row], self.to_y[row]) = (point.x, point.y);
    }

    /// Drops the rows of the dead, once they are enough to be worth moving everyone for.
    pub fn close_ranks(&mut self, settlements: &mut [Settlement]) {
        if (self.rows() - (self.living + self.beasts) as usize) * 16 <= self.rows() {
            return;
        }
        debug_assert!(self.pondering.is_empty(), "it holds rows");
        self.keep_rows(&self.alive.clone());
        for settlement in settlements.iter_mut() {
            settlement.members.clear();
            settlement.beasts.clear();
        }
        for (row, (&settlement, &wild)) in (0..).zip(self.settlement.iter().zip(&self.wild)) {
            settlements[settlement as usize].roll(wild).push(row);
        }
    }
}
