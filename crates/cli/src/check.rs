//! `hexfolk check`.

use hexfolk_engine::{Command, Run};

use crate::{Outcome, source};

pub fn check(source: &str) -> Outcome {
    let link = source::read(source)?.link;
    let mut run = Run::open(&link)?;
    for stamped in &link.commands {
        Command::from_json(&stamped.command)
            .map_err(|fault| fault.within(format_args!("the command at step {}", stamped.step)))?;
    }
    crate::run::warn(&mut run);
    Ok(format!(
        "ok: {}, with {} people on {} hexes",
        run.title(),
        run.scale().people(),
        run.evaluate("count(hexes)")?
    ))
}
