//! Cuts one module into instalments that share its memory and its table.
//!
//! Every function, and every constant, goes in the earliest instalment from which it can be
//! reached. Two things hold code back: a late export, and a *gate*, which is a function that
//! begins by calling its instalment's marker. The marker panics unless that instalment has
//! arrived, so nothing behind a gate can run earlier.
//!
//! An instalment imports what it needs of those before it, and reaches the gates of those after
//! it through slots of the table, which they fill.

mod addresses;
mod binary;
mod reach;
mod write;

use std::fmt::Write;

use anyhow::{Context, Result};
use wasmparser::{ExternalKind, Validator};

use self::addresses::Addresses;
use self::binary::Binary;
use self::reach::{Graph, Reach};
use self::write::Layout;
use crate::recipe::Instalments;

pub struct Split {
    /// In the order of [`Instalments::names`].
    pub modules: Vec<Vec<u8>>,
    /// Each function's instalment and size, and what brought it there.
    pub report: String,
}

/// `linked` is the linker's output, with its relocations, and `bound` is what wasm-bindgen made
/// of it. That renumbers the functions, but moves neither data nor the table's slots.
pub fn split(linked: &[u8], bound: &[u8], plan: &Instalments) -> Result<Split> {
    let (linked, bound) = (Binary::parse(linked)?, Binary::parse(bound)?);
    let addresses = Addresses::trace(&linked, calls(&linked, plan)?)?;

    let mut graph = calls(&bound, plan)?;
    graph.roots.extend(bound.slots.iter().map(|(slot, &to)| (to as usize, addresses.slots[slot])));
    let reach = graph.reach();
    let layout = Layout::new(&bound, plan, &reach, &addresses, markers(&bound, plan)?);
    let modules = plan.names.iter().enumerate().map(|(instalment, name)| {
        let module = layout.write(instalment)?;
        Validator::new().validate_all(&module).with_context(|| format!("in instalment {name}"))?;
        Ok(module)
    });
    Ok(Split { modules: modules.collect::<Result<_>>()?, report: report(&bound, plan, &reach)? })
}

/// The marker of each instalment after the first.
fn markers(binary: &Binary, plan: &Instalments) -> Result<Vec<u32>> {
    let find = |name: &String| {
        let marker = format!("{}{name}", plan.marker_prefix);
        let found = binary.functions.iter().position(|function| function.name.contains(&marker));
        Ok(found.with_context(|| format!("the module has no function `{marker}`"))? as u32)
    };
    plan.names[1..].iter().map(find).collect()
}

/// The direct calls, from the exports on. Function `n` is node `n`.
fn calls(binary: &Binary, plan: &Instalments) -> Result<Graph> {
    let (mut graph, markers) = (Graph::new(plan.names.len()), markers(binary, plan)?);
    for function in &binary.functions {
        let gate = markers.iter().rposition(|marker| function.sure_calls().contains(marker));
        let node = graph.add(gate.map_or(0, |later| later + 1));
        graph.edges[node].extend(function.calls.iter().map(|&callee| callee as usize));
    }
    for export in binary.exports.iter().filter(|export| export.kind == ExternalKind::Func) {
        graph.roots.push((export.index as usize, usize::from(plan.is_late(export.name))));
    }
    let first = (0..binary.imported).chain(markers).chain(binary.start);
    graph.roots.extend(first.map(|function| (function as usize, 0)));
    Ok(graph)
}

fn report(binary: &Binary, plan: &Instalments, reach: &[Reach]) -> Result<String> {
    let mut report = String::from("instalment\tbytes\tfunction\tcalled by\n");
    for (function, reach) in binary.functions.iter().zip(reach) {
        let caller =
            reach.from.map_or("an export or a pointer", |from| binary.functions[from].name);
        let bytes = function.body.as_ref().map_or(0, |body| body.as_bytes().len());
        let instalment = &plan.names[reach.instalment];
        writeln!(report, "{instalment}\t{bytes}\t{}\t{caller}", function.name)?;
    }
    Ok(report)
}
