//! People in columns.
//!
//! Rows are in id order. The dead keep theirs until [`People::close_ranks`], so a row is good for
//! the rest of its tick.

use hexfolk_terms::Hashed;
use hexx::Vec2;
use serde::{Deserialize, Serialize};

use super::column::Column;
use super::lists::Lists;
use super::{
    Body, Bond, Fog, LONGEST_WORKFLOW, Lesson, Lot, MOST_BONDS, MOST_FINDS, MOST_LESSONS,
    MOST_MEMORIES, MOST_SETBACKS, Memory, NONE, Nourishment, Setback, Settlement, Task,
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
            $($(#[$doc])* pub $column: $kind,)*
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
                $(self.$column.add_row($start);)*
                $(self.$group.iter_mut().for_each(|column| column.add_row($group_start));)*
            }

            fn keep_rows(&mut self, kept: &[bool]) {
                $(self.$column.keep_rows(kept);)*
                $(self.$group.iter_mut().for_each(|column| column.keep_rows(kept));)*
            }

            /// Whether every column has a value for each row.
            pub fn is_even(&self) -> bool {
                $(self.$column.rows() == self.rows() &&)*
                $(self.$group.iter().all(|column| column.len() == self.rows()) &&)* true
            }

            /// In the order in which they are declared.
            pub fn list_fields<'a>(&'a self, fields: &mut Vec<&'a dyn Hashed>) {
                let People { $($column,)* $($group,)* next_id, living, beasts, round, pondering } = self;
                fields.extend([$($column as &dyn Hashed,)* $($group,)* next_id, living, beasts, round, pondering]);
            }

            /// Bytes.
            pub fn weight(&self) -> usize {
                $(self.$column.weight() +)* $(self.$group.iter().map(Column::weight).sum::<usize>() +)* self.heap()
            }
        }
    };
}

people! {
    columns {
        id: Vec<u32> = 0,
        alive: Vec<bool> = true,
        settlement: Vec<u32> = 0,
        home: Vec<u32> = NONE,
        /// An index into all names, which gives her sex too.
        name: Vec<u16> = 0,
        species: Vec<u8> = 0,
        /// Whether her species is. Such a row is no member of its settlement, and none of the `people`.
        wild: Vec<bool> = false,
        /// The id of her family's founder, and of her living partner.
        family: Vec<u32> = 0,
        partner: Vec<u32> = NONE,
        /// 0 for none, else one more than its index: her job, and the last that she was fired from.
        job: Vec<u8> = 0,
        fired: Vec<u8> = 0,
        workplace: Vec<u32> = NONE,
        /// The weight that she can carry.
        capacity: Vec<f32> = 0.0,
        /// The tick of her birth, which for a founder is before the run.
        born: Vec<f64> = 0.0,
        x: Vec<f32> = 0.0,
        y: Vec<f32> = 0.0,
        /// The point that she is walking to, or her own if she is not.
        to_x: Vec<f32> = 0.0,
        to_y: Vec<f32> = 0.0,
        /// Hexes a tick, on the ground of `cell`.
        pace: Vec<f32> = 0.0,
        /// Where she last looked around.
        cell: Vec<Cell> = Cell(NONE),
        /// Once she stands still, the tick at which her task next needs attention.
        wake: Vec<u32> = NEVER,
        action: Vec<u8> = IDLE,
        pose: Vec<Pose> = Pose::Standing,
        /// 0 for none, else one more than its index.
        title: Vec<u8> = 0,
        /// The tick at which her news left the centre.
        heard: Vec<u32> = 0,
        /// The tick in which she took up her latest action; 0 before her first.
        decided: Vec<u32> = 0,
        /// The tick at which the task that she has begun runs out of time.
        until: Vec<u32> = 0,
        queue: Lists<Task, LONGEST_WORKFLOW> = (),
        setbacks: Lists<Setback, MOST_SETBACKS> = (),
        memories: Lists<Memory, MOST_MEMORIES> = (),
        /// Nodes that she has yet to report.
        finds: Lists<u32, MOST_FINDS> = (),
        fog: Vec<Fog> = Fog::default(),
        lessons: Lists<Lesson, MOST_LESSONS> = (),
        /// Strongest first.
        bonds: Lists<Bond, MOST_BONDS> = (),
        lots: Vec<Vec<Lot>> = Vec::new(),
        /// Whether `body` is in use, and not a plain meter.
        embodied: Vec<bool> = false,
        /// Her body's state, apart so that formulas read it as a column. With a meter it is normal.
        nourishment: Vec<Nourishment> = Nourishment::Normal,
        body: Vec<Body> = Body::default(),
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
        self.fog.iter().map(Fog::weight).chain(self.lots.iter().map(Column::weight)).sum()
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

    /// Sets each of some rows walking to a point. While she walks, `until` is the tick since which
    /// she has been stalled, if she is.
    #[inline]
    pub fn set_off(&mut self, legs: impl IntoIterator<Item = (usize, Vec2)>) {
        let rows = self.rows();
        let (to_x, to_y) = (&mut self.to_x[..rows], &mut self.to_y[..rows]);
        let (pose, wake, until) =
            (&mut self.pose[..rows], &mut self.wake[..rows], &mut self.until[..rows]);
        for (row, point) in legs {
            (to_x[row], to_y[row]) = point.into();
            (pose[row], wake[row], until[row]) = (Pose::Walking, 0, NEVER);
        }
    }

    /// Drops the rows of the dead, once they are enough to be worth moving everyone for.
    pub fn close_ranks(&mut self, settlements: &mut [Settlement]) {
        if (self.rows() - (self.living + self.beasts) as usize) * 16 <= self.rows() {
            return;
        }
        let kept = self.alive.clone();
        let pondering = Vec::from_iter(self.pondering.drain(..).map(|row| self.id[row as usize]));
        self.keep_rows(&kept);
        self.pondering = pondering.iter().filter_map(|&id| Some(self.row(id)? as u32)).collect();
        for settlement in settlements.iter_mut() {
            settlement.members.clear();
            settlement.beasts.clear();
        }
        for (row, (&settlement, &wild)) in (0..).zip(self.settlement.iter().zip(&self.wild)) {
            settlements[settlement as usize].roll(wild).push(row);
        }
    }
}
