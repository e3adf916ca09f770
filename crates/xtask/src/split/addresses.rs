//! When each constant and each function pointer can first be come by.
//!
//! In the code an address is a number like any other. The linker's relocations say which numbers
//! are addresses, and of what, so this follows calls through vtables without guessing.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail};
use wasmparser::{KnownCustom, Linking, RelocationEntry, RelocationType, SymbolInfo};

use super::binary::{Binary, all};
use super::reach::Graph;

pub struct Addresses {
    /// The instalment of each slot of the table.
    pub slots: BTreeMap<u32, usize>,
    /// The instalment of each byte of the first data segment, which holds the constants.
    pub constants: Vec<usize>,
}

/// What a symbol's address leads to.
struct Target {
    node: usize,
    /// Within the data section's contents. A function has none.
    bytes: Range<usize>,
}

impl Addresses {
    /// `graph` has the calls of `linked`.
    pub fn trace(linked: &Binary, mut graph: Graph) -> Result<Self> {
        let mut pointers = BTreeMap::new();
        for &function in linked.slots.values() {
            let node = graph.add(0);
            graph.edges[node].push(function as usize);
            pointers.insert(function, node);
        }
        let targets = targets(linked, &pointers, &mut graph)?;
        let taken = |name| -> Result<BTreeMap<usize, usize>> {
            let entries = relocations(linked, name)?.into_iter().filter(takes_address);
            let node = |entry: &RelocationEntry| Some(targets[entry.index as usize].as_ref()?.node);
            Ok(entries.filter_map(|entry| Some((entry.offset as usize, node(&entry)?))).collect())
        };

        let in_code = taken("reloc.CODE")?;
        for (node, function) in linked.functions.iter().enumerate() {
            if let Some(Range { start, end }) = function.body.as_ref().map(|body| body.range()) {
                let [start, end] = [start, end].map(|place| (place - linked.code_start) as usize);
                let own = in_code.range(start..end);
                graph.edges[node].extend(own.map(|(_, &target)| target));
            }
        }

        let in_data = taken("reloc.DATA")?;
        let mut unowned = in_data.clone();
        for Target { node, bytes } in targets.iter().flatten() {
            for (place, &target) in in_data.range(bytes.clone()) {
                graph.edges[*node].push(target);
                unowned.remove(place);
            }
        }
        graph.roots.extend(unowned.into_values().map(|target| (target, 0)));

        let reach = graph.reach();
        let segment = &linked.segments[0];
        let mut constants = vec![None::<usize>; segment.bytes.len()];
        for Target { node, bytes } in targets.iter().flatten() {
            let instalment = reach[*node].instalment;
            // Strings may share bytes, so the earliest owner decides.
            for place in bytes.clone() {
                if let Some(byte) = constants.get_mut(place - segment.offset) {
                    *byte = Some(byte.map_or(instalment, |other| other.min(instalment)));
                }
            }
        }
        let slot = |(&slot, function)| (slot, reach[pointers[function]].instalment);
        Ok(Self {
            slots: linked.slots.iter().map(slot).collect(),
            constants: constants.into_iter().map(|byte| byte.unwrap_or(0)).collect(),
        })
    }
}

/// By symbol. Zeroed statics have no bytes in the file, and lead nowhere.
fn targets(
    linked: &Binary,
    pointers: &BTreeMap<u32, usize>,
    graph: &mut Graph,
) -> Result<Vec<Option<Target>>> {
    let KnownCustom::Linking(linking) = linked.section("linking")?.as_known() else {
        bail!("the `linking` section cannot be read")
    };
    let mut targets = Vec::new();
    for subsection in linking.subsections() {
        let Linking::SymbolTable(symbols) = subsection? else { continue };
        targets.extend(all(symbols)?.into_iter().map(|symbol| match symbol {
            SymbolInfo::Func { index, .. } => {
                Some(Target { node: *pointers.get(&index)?, bytes: 0..0 })
            }
            SymbolInfo::Data { symbol: Some(data), .. } => {
                let start = linked.segments.get(data.index as usize)?.offset + data.offset as usize;
                Some(Target { node: graph.add(0), bytes: start..start + data.size as usize })
            }
            _ => None,
        }));
    }
    Ok(targets)
}

fn relocations(linked: &Binary, name: &str) -> Result<Vec<RelocationEntry>> {
    match linked.section(name)?.as_known() {
        KnownCustom::Reloc(section) => all(section.entries()),
        _ => bail!("the `{name}` section cannot be read"),
    }
}

fn takes_address(entry: &RelocationEntry) -> bool {
    use RelocationType::{FunctionIndexLeb, GlobalIndexLeb, TableNumberLeb, TypeIndexLeb};
    !matches!(entry.ty, FunctionIndexLeb | TypeIndexLeb | GlobalIndexLeb | TableNumberLeb)
}
