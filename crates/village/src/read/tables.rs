//! The rows that formulas run over.

use hexfolk_formula::{BLOCK, Input, Real, Scope, Source, Table, draw};

use super::facts::Thing;
use super::person::copy;
use super::{Fact, Field, Kind, Personal, Reader, Via};
use crate::grid::Cell;
use crate::state::{NONE, some};
use crate::systems::Shortlist;

impl Reader<'_> {
    fn field(self, input: Input) -> Field {
        self.rules.lexicon.fields[input.0 as usize]
    }

    /// Every centre's entries, then every person's memories, and her lessons of nodes that are out of mind.
    fn memories(self) -> Vec<Thing> {
        let (state, mut all) = (self.state, Vec::new());
        let mut add = |node, settlement, amount, confidence, knower| {
            all.push(Thing::Memory {
                id: all.len() as u32,
                node,
                settlement,
                amount,
                confidence,
                knower,
            });
        };
        for (id, settlement) in (0..).zip(&state.settlements) {
            for entry in &settlement.entries {
                add(
                    entry.node,
                    id,
                    state.nodes.amount[entry.node as usize],
                    entry.confidence,
                    None,
                );
            }
        }
        for row in state.people.living_rows() {
            for memory in &state.people.memories[row] {
                add(memory.node, state.people.settlement[row], memory.amount, 1.0, Some(row));
            }
            let lost =
                |node: &u32| state.people.memories[row].iter().all(|kept| kept.node != *node);
            for node in state.people.lessons[row].iter().map(|lesson| lesson.node).filter(lost) {
                add(node, state.people.settlement[row], 0.0, 0.0, Some(row));
            }
        }
        all
    }

    /// Those between the living.
    fn bonds(self) -> Vec<Thing> {
        let people = &self.state.people;
        let all = people
            .living_rows()
            .flat_map(|row| people.bonds[row].iter().map(move |&bond| (row, bond)));
        let all = all.filter(|(_, bond)| people.row(bond.person).is_some());
        all.zip(0..).map(|((row, bond), id)| Thing::Bond { id, row, bond }).collect()
    }
}

impl<T: Real> Source<T> for Reader<'_> {
    fn global(&self, input: Input) -> T {
        let Field::Global(global) = self.field(input) else {
            unreachable!("only globals have no scope")
        };
        T::of(self.global_value(global))
    }

    fn moment(&self) -> u32 {
        draw::join(self.state.keys.formulas, self.state.tick)
    }

    fn collection(&self, scope: Scope, visit: &mut dyn FnMut(&dyn Table<T>)) {
        visit(&Members::of(*self, Kind::of(scope)));
    }
}

/// One collection. The rows of `people` include those of the dead.
pub(crate) struct Members<'a> {
    reader: Reader<'a>,
    kind: Kind,
    listed: Vec<Thing>,
}

impl<'a> Members<'a> {
    pub fn of(reader: Reader<'a>, kind: Kind) -> Members<'a> {
        let listed = match kind {
            Kind::Memories => reader.memories(),
            Kind::Bonds => reader.bonds(),
            Kind::Piles => reader
                .state
                .settlements
                .iter()
                .flat_map(|settlement| &settlement.piles)
                .map(|&pile| Thing::Pile(pile))
                .collect(),
            _ => Vec::new(),
        };
        Members { reader, kind, listed }
    }

    pub fn count(&self) -> usize {
        let state = self.reader.state;
        match self.kind {
            Kind::People | Kind::Beasts => state.people.rows(),
            Kind::Hexes => state.land.grid.area(),
            Kind::Nodes => state.nodes.kind.len(),
            Kind::Buildings => state.buildings.len(),
            Kind::Settlements => state.settlements.len(),
            Kind::Memories | Kind::Piles | Kind::Bonds => self.listed.len(),
        }
    }

    /// The hex of one of them.
    pub fn cell(&self, row: usize) -> Cell {
        self.reader.cell(self.thing(row))
    }

    #[inline(always)]
    fn thing(&self, row: usize) -> Thing {
        match self.kind {
            Kind::People | Kind::Beasts => Thing::Person(row),
            Kind::Hexes => Thing::Hex(Cell(row as u32)),
            Kind::Nodes => Thing::Node(row as u32),
            Kind::Buildings => Thing::Building(row as u32),
            Kind::Settlements => Thing::Settlement(row as u32),
            Kind::Memories | Kind::Piles | Kind::Bonds => self.listed[row],
        }
    }
}

impl<T: Real> Table<T> for Members<'_> {
    fn rows(&self) -> usize {
        self.count()
    }

    fn read(&self, input: Input, first: usize, out: &mut [T]) {
        match self.reader.field(input) {
            Field::Person(field) => self.reader.personal(field, first, out),
            Field::Fact(Via::Settlement, fact)
                if matches!(self.kind, Kind::People | Kind::Nodes) =>
            {
                let (state, of_people) = (self.reader.state, self.kind == Kind::People);
                let owners =
                    if of_people { &state.people.settlement } else { &state.nodes.settlement };
                // Neighbouring rows are mostly of one settlement, and some of its facts are sums.
                let (mut owners, mut out) = (&owners[first..][..out.len()], out);
                while let Some(&settlement) = owners.first() {
                    let count = owners.iter().take_while(|&&owner| owner == settlement).count();
                    let (run, rest) = out.split_at_mut(count);
                    run.fill(T::of(self.reader.fact(Thing::Settlement(settlement), fact)));
                    (owners, out) = (&owners[count..], rest);
                }
            }
            Field::Fact(via @ (Via::Home | Via::Workplace), Fact::Exists) => {
                // Whoever lives or works in a building leaves it as it goes.
                let people = &self.reader.state.people;
                let column =
                    if matches!(via, Via::Home) { &people.home } else { &people.workplace };
                copy(column, first, out, |building| T::test(building != NONE));
            }
            Field::Fact(Via::Own, Fact::Ground(ground)) if self.kind == Kind::Hexes => {
                let values = &mut [0.0; BLOCK][..out.len()];
                self.reader.grounds(ground, Cell(first as u32), values);
                copy(values, 0, out, T::from);
            }
            Field::Fact(Via::Target(aim), fact) => {
                let targets = &self.reader.state.people.targets[aim][first..];
                for ((out, &target), row) in out.iter_mut().zip(targets).zip(first..) {
                    let value = some(target).map(|id| self.reader.of_target(row, aim, id, fact));
                    *out = T::of(value.unwrap_or(0.0));
                }
            }
            Field::Fact(via, fact) => {
                for (out, row) in out.iter_mut().zip(first..) {
                    *out = T::of(self.reader.through(self.thing(row), via, fact));
                }
            }
            Field::Global(_) | Field::Moved => unreachable!("no collection has these"),
        }
    }

    fn identify(&self, first: usize, out: &mut [u32]) {
        match self.kind {
            Kind::People | Kind::Beasts => {
                out.copy_from_slice(&self.reader.state.people.id[first..first + out.len()])
            }
            _ => out.iter_mut().zip(first as u32..).for_each(|(out, id)| *out = id),
        }
    }
}

/// People paired with the targets that they might pick, which `target.` then means.
pub(crate) struct Candidacies<'a> {
    pub reader: Reader<'a>,
    pub shortlist: &'a Shortlist,
}

impl Table<f32> for Candidacies<'_> {
    fn rows(&self) -> usize {
        self.shortlist.pairs.len()
    }

    fn read(&self, input: Input, first: usize, out: &mut [f32]) {
        let (reader, Shortlist { pairs, offers }) = (self.reader, self.shortlist);
        match reader.field(input) {
            Field::Fact(Via::Target(_), fact @ (Fact::Amount | Fact::Effort))
                if !offers.is_empty() =>
            {
                copy(offers, first, out, |offer| offer[usize::from(matches!(fact, Fact::Effort))])
            }
            Field::Fact(Via::Target(aim), fact) => copy(pairs, first, out, |(row, candidate)| {
                reader.of_target(row as usize, aim, candidate, fact) as f32
            }),
            Field::Person(Personal::HasTarget(_)) => out.fill(1.0),
            _ => {
                let people = Members::of(reader, Kind::People);
                for (out, &(row, _)) in out.chunks_mut(1).zip(&pairs[first..]) {
                    people.read(input, row as usize, out);
                }
            }
        }
    }

    fn identify(&self, first: usize, out: &mut [u32]) {
        for (out, &(row, candidate)) in out.iter_mut().zip(&self.shortlist.pairs[first..]) {
            *out = draw::join(draw::mix(candidate), self.reader.state.people.id[row as usize]);
        }
    }
}

/// One person, as a step is about to move some units.
pub(crate) struct Doer<'a> {
    pub reader: Reader<'a>,
    pub row: usize,
    pub moved: f32,
}

impl Table<f32> for Doer<'_> {
    fn rows(&self) -> usize {
        1
    }

    fn read(&self, input: Input, _: usize, out: &mut [f32]) {
        match self.reader.field(input) {
            Field::Moved => out[0] = self.moved,
            _ => Members::of(self.reader, Kind::People).read(input, self.row, out),
        }
    }

    fn identify(&self, _: usize, out: &mut [u32]) {
        out[0] = self.reader.state.people.id[self.row];
    }
}
