//! What the SOURCE argument names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use hexfolk_engine::{Fault, LARGEST_SAVE, Link, Run, Source, is_save};

use crate::Outcome;
use crate::output::is_same_file;

pub struct Given {
    pub link: Link,
    /// Whether it was a link, which names a moment, and not just a scenario.
    pub is_link: bool,
    /// A save's run, at the link's step.
    pub saved: Option<Run>,
    /// The file that it was read from, if it was.
    file: Option<PathBuf>,
}

impl Given {
    /// The saved run, or else the link's at step 0.
    pub fn open(&mut self) -> Result<Run, Fault> {
        self.saved.take().map_or_else(|| Run::open(&self.link), Ok)
    }

    /// Whether writing to `path` would overwrite it.
    pub fn is_at(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| is_same_file(file, path))
    }
}

/// A built-in name comes first, so that a stray file called `tribe` cannot change what it means.
pub fn read(source: &str) -> Outcome<Given> {
    let (link, file) = match (Source::built_in(source), Path::new(source).exists()) {
        (Ok(scenario), _) => (Link { scenario, ..Link::default() }, None),
        (_, false) if source.contains(['#', '?', '=']) || source.contains("://") => {
            (Link::parse(source)?, None)
        }
        (Err(unknown), false) if !source.contains(['.', '/', '\\']) => return Err(unknown.into()),
        _ => {
            let (bytes, file) = (contents(Path::new(source), LARGEST_SAVE)?, Some(source.into()));
            if is_save(&bytes) {
                let (run, view) = Run::load(&bytes).map_err(|fault| fault.within(source))?;
                return Ok(Given {
                    link: run.link(view, false),
                    is_link: true,
                    saved: Some(run),
                    file,
                });
            }
            (Link::from_file(&bytes).map_err(|fault| fault.within(source))?, file)
        }
    };
    let is_link = link != Link { scenario: link.scenario.clone(), ..Link::default() };
    Ok(Given { link, is_link, saved: None, file })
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
