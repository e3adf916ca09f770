//! Four people for formulas to read. The last is dead.

use hexfolk_formula::{
    Error, Formula, Input, Machine, Program, Real, Scope, Source, Table, Vocabulary,
};

const PERSON: Scope = Scope(0);
const COLUMNS: [(&str, [f32; 4]); 5] = [
    ("hunger", [40.0, 60.0, 80.0, 0.0]),
    ("title", [0.0, 1.0, 1.0, 0.0]),
    ("has(home)", [1.0, 0.0, 0.0, 0.0]),
    ("home.id", [5.0, 0.0, 0.0, 0.0]),
    ("alive", [1.0, 1.0, 1.0, 0.0]),
];

/// The four, repeated to fill `rows`.
pub struct Folk {
    pub rows: usize,
    pub moment: u32,
}

pub const FOUR: Folk = Folk { rows: 4, moment: 0 };

impl<T: Real> Table<T> for Folk {
    fn rows(&self) -> usize {
        self.rows
    }

    fn read(&self, input: Input, first: usize, out: &mut [T]) {
        for (out, row) in out.iter_mut().zip(first..) {
            *out = COLUMNS[input.0 as usize].1[row % 4].into();
        }
    }
}

impl<T: Real> Source<T> for Folk {
    fn global(&self, _: Input) -> T {
        T::of(7.0)
    }

    fn moment(&self) -> u32 {
        self.moment
    }

    fn collection(&self, _: Scope, visit: &mut dyn FnMut(&dyn Table<T>)) {
        visit(self);
    }
}

pub fn check(text: &str) -> Result<Formula, Error> {
    let mut vocabulary = Vocabulary::default();
    for (index, (name, _)) in COLUMNS.iter().enumerate() {
        let labels = (*name == "title").then(|| ["Forager", "Elder"].map(String::from).into());
        vocabulary.add(Some(PERSON), name, Input(index as u32), labels);
    }
    vocabulary.add(None, "step", Input(9), None);
    vocabulary.add_collection("people", PERSON, Some(Input(4)));
    vocabulary.add_absent("turn", "only the globe takes turns");
    Formula::new(text, "test", Some(PERSON), &vocabulary)
}

impl Folk {
    pub fn column<T: Real>(&self, text: &str) -> Vec<T> {
        let (program, mut values) = (Program::new([&check(text).unwrap()]), Vec::new());
        Machine::default().sweep(&program, self, self, &mut |_, out| values.extend(out.get(0)));
        values
    }
}
