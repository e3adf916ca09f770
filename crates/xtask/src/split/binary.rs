//! The parts of a module that the cut needs. Anything that it could not carry over is refused.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, FunctionBody,
    Global, Import, KnownCustom, MemoryType, Name, Operator, Parser, Payload, TableType, TypeRef,
    TypeSectionReader,
};

#[derive(Default)]
pub struct Binary<'a> {
    pub types: Option<TypeSectionReader<'a>>,
    /// How many each type takes.
    pub parameters: Vec<u32>,
    /// All are functions, and come first among `functions`.
    pub imports: Vec<Import<'a>>,
    pub imported: u32,
    pub functions: Vec<Function<'a>>,
    /// The first holds the functions that pointers point to.
    pub tables: Vec<TableType>,
    pub slots: BTreeMap<u32, u32>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<Global<'a>>,
    pub exports: Vec<Export<'a>>,
    pub start: Option<u32>,
    pub segments: Vec<Segment<'a>>,
    pub custom: Vec<CustomSectionReader<'a>>,
    /// Where in the file the code section's contents begin.
    pub code_start: u64,
}

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub ty: u32,
    pub body: Option<FunctionBody<'a>>,
    pub calls: Vec<u32>,
    /// How many of `calls` come before any branch.
    sure: usize,
}

pub struct Segment<'a> {
    pub address: usize,
    pub bytes: &'a [u8],
    /// Where the bytes lie within the data section's contents.
    pub offset: usize,
}

impl<'a> Binary<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let mut binary = Self::default();
        let mut bodies = 0;
        for payload in Parser::new(0).parse_all(file) {
            match payload? {
                Payload::TypeSection(types) => {
                    for ty in types.clone().into_iter_err_on_gc_types() {
                        binary.parameters.push(ty?.params().len() as u32);
                    }
                    binary.types = Some(types);
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        let TypeRef::Func(ty) = import.ty else {
                            bail!("the import `{}` is not a function", import.name)
                        };
                        binary.functions.push(Function { ty, ..Function::default() });
                        binary.imports.push(import);
                        binary.imported += 1;
                    }
                }
                Payload::FunctionSection(types) => {
                    for ty in types {
                        binary.functions.push(Function { ty: ty?, ..Function::default() });
                    }
                }
                Payload::TableSection(tables) => {
                    binary.tables = all(tables)?.iter().map(|table| table.ty).collect();
                }
                Payload::MemorySection(memories) => binary.memories = all(memories)?,
                Payload::GlobalSection(globals) => binary.globals = all(globals)?,
                Payload::ExportSection(exports) => binary.exports = all(exports)?,
                Payload::StartSection { func, .. } => binary.start = Some(func),
                Payload::ElementSection(elements) => {
                    for element in all(elements)? {
                        let (
                            ElementKind::Active { table_index: None | Some(0), offset_expr },
                            ElementItems::Functions(functions),
                        ) = (element.kind, element.items)
                        else {
                            bail!("an element segment does not fill the table of functions")
                        };
                        binary.slots.extend((constant(&offset_expr)?..).zip(all(functions)?));
                    }
                }
                Payload::CodeSectionStart { unchecked_range, .. } => {
                    binary.code_start = unchecked_range.start
                }
                Payload::CodeSectionEntry(body) => {
                    binary.functions[binary.imported as usize + bodies].read(body)?;
                    bodies += 1;
                }
                Payload::DataSection(section) => {
                    let start = section.range().start;
                    for data in all(section)? {
                        let DataKind::Active { offset_expr, .. } = data.kind else {
                            bail!("a data segment is passive")
                        };
                        binary.segments.push(Segment {
                            address: constant(&offset_expr)? as usize,
                            bytes: data.data,
                            offset: (data.range.end - start) as usize - data.data.len(),
                        });
                    }
                }
                Payload::CustomSection(section) => binary.read_custom(section)?,
                Payload::Version { .. } | Payload::DataCountSection { .. } | Payload::End(_) => {}
                other => bail!("the module has a section that cannot be split: {other:?}"),
            }
        }
        Ok(binary)
    }

    fn read_custom(&mut self, section: CustomSectionReader<'a>) -> Result<()> {
        let KnownCustom::Name(subsections) = section.as_known() else {
            self.custom.push(section);
            return Ok(());
        };
        for subsection in subsections {
            if let Name::Function(names) = subsection? {
                for naming in all(names)? {
                    self.functions[naming.index as usize].name = naming.name;
                }
            }
        }
        Ok(())
    }

    pub fn section(&self, name: &str) -> Result<&CustomSectionReader<'a>> {
        let section = self.custom.iter().find(|section| section.name() == name);
        section.with_context(|| format!("the module has no `{name}` section"))
    }
}

impl<'a> Function<'a> {
    /// The calls that it makes whatever its arguments.
    pub fn sure_calls(&self) -> &[u32] {
        &self.calls[..self.sure]
    }

    fn read(&mut self, body: FunctionBody<'a>) -> Result<()> {
        let mut straight = true;
        for operator in body.get_operators_reader()? {
            match operator? {
                Operator::Call { function_index } => {
                    self.calls.push(function_index);
                    self.sure += usize::from(straight);
                }
                Operator::ReturnCall { function_index } | Operator::RefFunc { function_index } => {
                    self.calls.push(function_index);
                    straight = false;
                }
                Operator::If { .. }
                | Operator::Br { .. }
                | Operator::BrIf { .. }
                | Operator::BrTable { .. }
                | Operator::Return
                | Operator::ReturnCallIndirect { .. } => straight = false,
                _ => {}
            }
        }
        self.body = Some(body);
        Ok(())
    }
}

pub fn all<T>(items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>> {
    Ok(items.into_iter().collect::<Result<_, _>>()?)
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        other => bail!("a segment's place is not a constant: {other:?}"),
    }
}
