//! `hexfolk check`.

use hexfolk_engine::Command;
use hexfolk_terms::Subject;

use crate::{Outcome, output, source};

pub fn check(source: &str) -> Outcome {
    let mut given = source::read(source)?;
    let mut run = given.open()?;
    for stamped in &given.link.commands {
        Command::from_json(&stamped.command)
            .map_err(|fault| fault.within(format_args!("the command at step {}", stamped.step)))?;
    }
    crate::run::warn(&mut run);
    for chart in run.charts() {
        for (label, formula) in &chart.lines {
            if let Err(fault) = run.evaluate(formula) {
                output::warning(format_args!("charts.{}.lines.{label}: {fault}", chart.title));
            }
        }
    }
    for dial in run.dials().iter().filter(|dial| run.setting(&dial.path).is_none()) {
        output::warning(format_args!(
            "dials.{}.path: the scenario has no `{}`",
            dial.label, dial.path
        ));
    }
    // What a visit says of its village can only be checked by founding one.
    run.visit_to(Subject::Identity(0)).map(|visit| run.check(&visit)).transpose()?;
    Ok(output::line(format_args!(
        "ok: {}, with {} people on {} hexes",
        run.title(),
        run.scale().people(),
        run.evaluate("count(hexes)")?
    ))?)
}
