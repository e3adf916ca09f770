//! Growth, and the notices that a settlement gives, compiled.

use hexfolk_formula::Program;

use super::{Compiler, Refusal, root};
use crate::read::Kind;
use crate::spec::{Notice, Spec, Text};

/// Each is a bit of a settlement's state.
const MOST_NOTICES: usize = 32;

/// A program with an output for each kind of node, unless none has a `growth`.
pub(super) fn growth(
    spec: &Spec,
    compiler: &mut Compiler,
) -> Result<Option<Program<f32>>, Refusal> {
    if spec.nodes.0.iter().all(|(_, node)| node.growth.is_none()) {
        return Ok(None);
    }
    let (path, steady) = (root().at("nodes"), Text("1".to_owned()));
    let formulas = spec.nodes.ordered(|node| node.order).into_iter().map(|(name, node)| {
        compiler.formula(
            &path.at(name).at("growth"),
            node.growth.as_ref().unwrap_or(&steady),
            Kind::Nodes.scope(),
        )
    });
    let formulas = formulas.collect::<Result<Vec<_>, _>>()?;
    compiler.ticking(&path, &formulas, compiler.members(Kind::Nodes)).map(Some)
}

/// The notices, and a program whose outputs are each one's `when` and then its `until`.
pub(super) fn notices(
    spec: &Spec,
    compiler: &mut Compiler,
) -> Result<(Vec<Notice>, Program<f32>), Refusal> {
    let (path, mut all, mut formulas) = (root().at("notices"), Vec::new(), Vec::new());
    path.at_most(spec.notices.0.len(), MOST_NOTICES)?;
    for (name, notice) in spec.notices.ordered(|_| None) {
        path.at(name).whole("importance", notice.importance, 1..=3)?;
        for (key, text) in [("when", &notice.when), ("until", &notice.until)] {
            formulas.push(compiler.formula(
                &path.at(name).at(key),
                text,
                Kind::Settlements.scope(),
            )?);
        }
        all.push(notice.clone());
    }
    Ok((all, compiler.ticking(&path, &formulas, compiler.members(Kind::Settlements))?))
}
