//! What the SOURCE argument names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hexfolk_engine::{Fault, LARGEST_SAVE, Link, Run, Source, is_save};

use crate::Outcome;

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
pub fn read(source: &str) -> Outcome<Given> {
    let link = match (Source::built_in(source), Path::new(source).exists()) {
        (Ok(scenario), _) => Link { scenario, ..Link::default() },
        (_, false) if is_a_files_address(source) => {
            return Err(
                format!("{source}: files are not downloaded; give the path of a copy").into()
            );
        }
        (_, false) if source.contains(['#', '?', '=']) || source.contains("://") => {
            Link::parse(source)?
        }
        (Err(unknown), false) if !source.contains(['.', '/', '\\']) => return Err(unknown.into()),
        _ => {
            let bytes = contents(Path::new(source), LARGEST_SAVE)?;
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

/// As a link, it would be one to the default village.
fn is_a_files_address(source: &str) -> bool {
    let address = source.split('?').next().unwrap_or_default().to_lowercase();
    let is_file = address.ends_with(".json") || address.ends_with(".hexfolk");
    is_file && address.contains("://") && !source.contains('#')
}

/// Reads one byte more than the `most` that is allowed, so that whoever takes them can refuse.
pub fn contents(path: &Path, most: usize) -> Result<Vec<u8>, String> {
    let read = File::open(path).and_then(|file| {
        let most = most as u64 + 1;
        // Left to grow, it could take twice the memory.
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes).map(|_| bytes)
    });
    read.map_err(|error| format!("{}: {error}", path.display()))
}
