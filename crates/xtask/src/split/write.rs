//! Writes each instalment as a module.
//!
//! The first keeps the imports, the exports, the memory, the tables and the globals. Each later
//! one imports from the earlier ones by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use anyhow::{Context, Result};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, GlobalSection, ImportSection, MemorySection, Module,
    NameMap, NameSection, StartSection, TableSection, TypeSection,
};
use wasmparser::ExternalKind;

use super::addresses::Addresses;
use super::binary::Binary;
use super::reach::Reach;
use crate::recipe::Instalments;

/// A gap of zeros shorter than this costs less than a new data segment.
const SHORTEST_GAP: usize = 32;

pub struct Layout<'a> {
    binary: &'a Binary<'a>,
    plan: &'a Instalments,
    reach: &'a [Reach],
    addresses: &'a Addresses,
    markers: Vec<u32>,
    /// The functions that each instalment mentions.
    mentioned: Vec<BTreeSet<u32>>,
    /// The new slot of each function that an earlier instalment mentions.
    late: BTreeMap<u32, u32>,
    /// The export name of each function that a later instalment mentions.
    lent: BTreeMap<u32, String>,
}

/// An instalment's own numbering of functions.
struct Numbers(BTreeMap<u32, u32>);

impl Reencode for Numbers {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[&function])
    }
}

impl<'a> Layout<'a> {
    pub fn new(
        binary: &'a Binary<'a>,
        plan: &'a Instalments,
        reach: &'a [Reach],
        addresses: &'a Addresses,
        markers: Vec<u32>,
    ) -> Self {
        let mut mentioned = vec![BTreeSet::from_iter(markers.clone()); plan.names.len()];
        for ((index, function), reach) in (0..).zip(&binary.functions).zip(reach) {
            mentioned[reach.instalment].extend(function.calls.iter().chain([&index]));
        }
        for (slot, &function) in &binary.slots {
            mentioned[addresses.slots[slot]].insert(function);
        }
        let exported = binary.exports.iter().filter(|export| export.kind == ExternalKind::Func);
        mentioned[0].extend(exported.map(|export| export.index));

        let (mut late, mut lent) = (BTreeMap::new(), BTreeMap::new());
        for (function, reach) in (0..).zip(reach) {
            let mentions =
                |others: &[BTreeSet<u32>]| others.iter().any(|it| it.contains(&function));
            if mentions(&mentioned[..reach.instalment]) {
                late.insert(function, binary.tables[0].initial as u32 + late.len() as u32);
            }
            if mentions(&mentioned[reach.instalment + 1..]) {
                lent.insert(function, lent.len().to_string());
            }
        }
        Self { binary, plan, reach, addresses, markers, mentioned, late, lent }
    }

    fn home(&self, function: u32) -> usize {
        self.reach[function as usize].instalment
    }

    pub fn write(&self, instalment: usize) -> Result<Vec<u8>> {
        let binary = self.binary;
        let (imported, defined): (Vec<u32>, Vec<u32>) = self.mentioned[instalment]
            .iter()
            .partition(|&&function| function < binary.imported || self.home(function) < instalment);
        let numbers = &mut Numbers(imported.iter().chain(&defined).copied().zip(0..).collect());

        let mut types = TypeSection::new();
        numbers
            .parse_type_section(&mut types, binary.types.clone().context("there are no types")?)?;

        let mut imports = ImportSection::new();
        for &function in &imported {
            let ty = EntityType::Function(binary.functions[function as usize].ty);
            match binary.imports.get(function as usize).filter(|_| instalment == 0) {
                Some(import) => imports.import(import.module, import.name, ty),
                None => {
                    imports.import(&self.plan.names[self.home(function)], &self.lent[&function], ty)
                }
            };
        }

        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        let mut names = NameMap::new();
        for &index in &defined {
            let function = &binary.functions[index as usize];
            functions.function(function.ty);
            names.append(numbers.0[&index], function.name);
            match function.body.clone().filter(|_| self.home(index) == instalment) {
                Some(body) => numbers.parse_function_body(&mut code, body)?,
                None => _ = code.function(&self.stand_in(index, numbers)),
            }
        }

        let mut exports = ExportSection::new();
        for (&function, name) in self.lent.iter().filter(|(it, _)| self.home(**it) == instalment) {
            exports.export(name, ExportKind::Func, numbers.0[&function]);
        }

        let mut module = Module::new();
        module.section(&types);
        if instalment == 0 {
            module.section(&imports).section(&functions);
            self.define_shared(&mut module, exports, numbers)?;
        } else {
            for (name, _, _, ty) in self.shared(numbers)? {
                imports.import(&self.plan.names[0], &name, ty);
            }
            module.section(&imports).section(&functions).section(&exports);
        }
        let mut name_section = NameSection::new();
        name_section.functions(&names);
        module
            .section(&self.elements(instalment, numbers))
            .section(&code)
            .section(&self.data(instalment))
            .section(&name_section);
        // It tells wasm-opt which instructions it may meet.
        numbers.parse_custom_section(&mut module, binary.section("target_features")?.clone())?;
        Ok(module.finish())
    }

    /// Calls a later instalment's function. The marker comes first, to say so if it is not there.
    fn stand_in(&self, function: u32, numbers: &Numbers) -> Function {
        let ty = self.binary.functions[function as usize].ty;
        let mut body = Function::new([]);
        let mut code = body.instructions();
        code.call(numbers.0[&self.markers[self.home(function) - 1]]);
        for parameter in 0..self.binary.parameters[ty as usize] {
            code.local_get(parameter);
        }
        code.i32_const(self.late[&function] as i32).call_indirect(0, ty).end();
        body
    }

    /// The tables, the memory and the globals, each with its export name and its index.
    fn shared(&self, numbers: &mut Numbers) -> Result<Vec<(String, ExportKind, u32, EntityType)>> {
        let mut shared = Vec::new();
        for (index, &table) in (0..).zip(&self.binary.tables) {
            let mut table = numbers.table_type(table)?;
            if index == 0 {
                table.minimum += self.late.len() as u64;
                table.maximum = Some(table.minimum);
            }
            shared.push((format!("table{index}"), ExportKind::Table, index, table.into()));
        }
        for (index, &memory) in (0..).zip(&self.binary.memories) {
            let ty = numbers.memory_type(memory)?.into();
            shared.push((format!("memory{index}"), ExportKind::Memory, index, ty));
        }
        for (index, global) in (0..).zip(&self.binary.globals) {
            let ty = numbers.global_type(global.ty)?.into();
            shared.push((format!("global{index}"), ExportKind::Global, index, ty));
        }
        Ok(shared)
    }

    fn define_shared(
        &self,
        module: &mut Module,
        mut exports: ExportSection,
        numbers: &mut Numbers,
    ) -> Result<()> {
        let (mut tables, mut memories) = (TableSection::new(), MemorySection::new());
        for (name, kind, index, ty) in self.shared(numbers)? {
            exports.export(&name, kind, index);
            match ty {
                EntityType::Table(table) => _ = tables.table(table),
                EntityType::Memory(memory) => _ = memories.memory(memory),
                _ => {}
            }
        }
        let mut globals = GlobalSection::new();
        for global in &self.binary.globals {
            numbers.parse_global(&mut globals, global.clone())?;
        }
        for &export in &self.binary.exports {
            numbers.parse_export(&mut exports, export)?;
        }
        module.section(&tables).section(&memories).section(&globals).section(&exports);
        if let Some(start) = self.binary.start {
            module.section(&StartSection { function_index: numbers.0[&start] });
        }
        Ok(())
    }

    fn elements(&self, instalment: usize, numbers: &Numbers) -> ElementSection {
        let slots = self.binary.slots.iter();
        let own = slots.filter(|(slot, _)| self.addresses.slots[slot] == instalment);
        let late = self.late.iter().filter(|(function, _)| self.home(**function) == instalment);
        let filled: Vec<_> = own.chain(late.map(|(function, slot)| (slot, function))).collect();
        let mut section = ElementSection::new();
        for run in filled.chunk_by(|one, next| one.0 + 1 == *next.0) {
            let functions = run.iter().map(|(_, function)| numbers.0[function]).collect();
            let first = ConstExpr::i32_const(*run[0].0 as i32);
            section.active(None, &first, Elements::Functions(functions));
        }
        section
    }

    /// The first instalment leaves zeros where the others' constants go, which gzip removes.
    fn data(&self, instalment: usize) -> DataSection {
        let mut section = DataSection::new();
        let mut put = |address: usize, bytes: &[u8]| {
            section.active(0, &ConstExpr::i32_const(address as i32), bytes.iter().copied());
        };
        let (constants, owners) = (&self.binary.segments[0], &self.addresses.constants);
        let is_own = |place: &usize| owners[*place] == instalment;
        if instalment == 0 {
            let kept = |place| if is_own(&place) { constants.bytes[place] } else { 0 };
            put(constants.address, &(0..owners.len()).map(kept).collect::<Vec<_>>());
            self.binary.segments[1..].iter().for_each(|rest| put(rest.address, rest.bytes));
        } else {
            let own: Vec<_> = (0..owners.len()).filter(is_own).collect();
            let joined = |&last: &usize, &next: &usize| {
                next - last < SHORTEST_GAP
                    && constants.bytes[last + 1..next].iter().all(|&b| b == 0)
            };
            for run in own.chunk_by(joined) {
                put(constants.address + run[0], &constants.bytes[run[0]..=run[run.len() - 1]]);
            }
        }
        section
    }
}
