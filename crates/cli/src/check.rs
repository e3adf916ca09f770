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
    let grid = run.village().scene().grid();
    Ok(format!(
        "ok: {}, with {} people on {} by {} hexes",
        run.title(),
        run.village().people(),
        grid.width,
        grid.height
    ))
}
