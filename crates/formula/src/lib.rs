//! The one formula language of Hexfolk: it scores actions, shapes land and answers questions.
//!
//! Text becomes a [`Formula`] once its names are checked against a [`Vocabulary`]. Formulas are
//! merged into a [`Program`], which a [`Machine`] evaluates on columns, a block of rows at a time.
//! [`Formula::explain`] runs the same machine on one row and keeps every part's value.
//!
//! ```
//! use hexfolk_formula::{Formula, Input, Machine, Program, Scope, Source, Table, Vocabulary};
//!
//! struct Hungers([f32; 2]);
//! impl Table<f32> for Hungers {
//!     fn rows(&self) -> usize { 2 }
//!     fn read(&self, _: Input, first: usize, out: &mut [f32]) {
//!         out.copy_from_slice(&self.0[first..first + out.len()]);
//!     }
//! }
//! impl Source<f32> for Hungers {
//!     fn global(&self, _: Input) -> f32 { 0.0 }
//!     fn moment(&self) -> u32 { 0 }
//!     fn collection(&self, _: Scope, visit: &mut dyn FnMut(&dyn Table<f32>)) { visit(self) }
//! }
//!
//! let (person, people) = (Scope(0), Hungers([50.0, 100.0]));
//! let mut vocabulary = Vocabulary::default();
//! vocabulary.add(Some(person), "hunger", Input(0), None);
//! let formula = Formula::new("60 * (1 - hunger / 100) ^ 2", "eat", Some(person), &vocabulary)?;
//!
//! let (program, mut machine) = (Program::new([&formula]), Machine::default());
//! machine.begin(&program, &people);
//! assert_eq!(machine.run(&program, &people, 0..2).get(0), [15.0, 0.0]);
//! # Ok::<(), hexfolk_formula::Error>(())
//! ```

mod check;
mod column;
pub mod draw;
mod error;
mod explain;
mod formula;
mod function;
mod lexer;
mod machine;
mod operator;
mod parser;
mod program;
mod real;
mod source;
mod syntax;
mod vocabulary;

pub use column::Column;
pub use error::{Error, closest};
pub use explain::Part;
pub use formula::Formula;
pub use lexer::is_name;
pub use machine::{
    BLOCK, LANES, LONG_BLOCK, LongMachine, Machine, MachineOf, Outputs, blocks, blocks_of,
};
pub use program::Program;
pub use real::Real;
pub use source::{Alone, Source, Table};
pub use vocabulary::{Input, Labels, Scope, Vocabulary};
