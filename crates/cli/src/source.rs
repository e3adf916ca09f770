//! What the SOURCE argument names.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use hexfolk_engine::{Fault, LARGEST_SAVE, Link, Run, Source, is_save};

pub struct Given {
    pub link: Link,
    /// Whether it was a link, which names a moment, and not just a scenario.
    pub is_link: bool,
    /// A save's run, at the link's step.
    pub saved: Option<Run>,
}

impl Given {
    /// The saved run, or else the link's at step 0.
    pub fn open(&mut self) -> Result<Run, Fault> {
        self.saved.take().map_or_else(|| Run::open(&self.link), Ok)
    }
}

/// A built-in name comes first, so that a stray file called `tribe` cannot change what it means.
pub fn read(source: &str) -> Result<Given, Box<dyn Error>> {
    let link = match Source::built_in(source) {
        Ok(scenario) => {
            return Ok(Given {
                link: Link { scenario, ..Link::default() },
                is_link: false,
                saved: None,
            });
        }
        Err(_)
            if !Path::new(source).exists()
                && (source.contains(['#', '?', '=']) || source.contains("://")) =>
        {
            Link::parse(source)?
        }
        Err(unknown) if !Path::new(source).exists() && !source.contains(['.', '/', '\\']) => {
            return Err(unknown.into());
        }
        Err(_) => {
            let mut bytes = Vec::new();
            let read = File::open(source)
                .and_then(|file| file.take(LARGEST_SAVE as u64 + 1).read_to_end(&mut bytes));
            read.map_err(|error| format!("{source}: {error}"))?;
            if is_save(&bytes) {
                let (run, view) = Run::load(&bytes).map_err(|fault| fault.within(source))?;
                return Ok(Given { link: run.link(view, false), is_link: true, saved: Some(run) });
            }
            Link::from_file(&bytes).map_err(|fault| fault.within(source))?
        }
    };
    let is_link = link != Link { scenario: link.scenario.clone(), ..Link::default() };
    Ok(Given { link, is_link, saved: None })
}
