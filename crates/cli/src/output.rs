//! All that the command writes: its result, its messages and its files.

use std::error::Error;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hexfolk_engine::LARGEST_SAVE;

use crate::Outcome;
use crate::source::contents;

/// The standard output could not be written to, which is no fault of the input.
#[derive(Debug)]
pub struct Unwritten(pub io::Error);

impl Display for Unwritten {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "could not write the result: {}", self.0)
    }
}

impl Error for Unwritten {}

/// Writes data for another program, byte for byte.
pub fn data(data: impl AsRef<[u8]>) -> Result<(), Unwritten> {
    let mut out = io::stdout().lock();
    out.write_all(data.as_ref()).and_then(|()| out.flush()).map_err(Unwritten)
}

/// Writes a line for a person.
pub fn line(text: impl Display) -> Result<(), Unwritten> {
    data(harmless(text) + "\n")
}

/// Writes a line about a `file`, and keeps it out of that file.
pub fn report(text: impl Display, file: Option<&Destination>) -> Result<(), Unwritten> {
    if !file.is_some_and(Destination::is_standard) {
        return line(text);
    }
    message(text);
    Ok(())
}

/// Writes to the standard error. If nobody is reading that, the work goes on.
pub fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "{}", harmless(text));
}

pub fn warning(text: impl Display) {
    message(format_args!("warning: {text}"));
}

/// A name from a stranger's link must not be able to drive the terminal.
pub fn harmless(text: impl Display) -> String {
    text.to_string().replace(|it: char| it.is_control() && it != '\n', " ")
}

/// A file that is written whole or not at all, so that a failure spoils nothing that was there.
pub struct Destination<'a> {
    /// As the user wrote it.
    name: &'a Path,
    /// Where any symbolic link leads.
    path: PathBuf,
}

impl<'a> Destination<'a> {
    /// Refuses now, and not after a long run, if it could not be written, or if what is there is
    /// not of its `kind`.
    pub fn new(name: &'a Path, kind: &str, is_one: fn(&[u8]) -> bool) -> Result<Self, String> {
        let it = Destination { name, path: name.canonicalize().unwrap_or_else(|_| name.into()) };
        if it.is_standard() || it.is_stream() {
            return Ok(it);
        }
        it.try_writing().map_err(|error| it.refuse(error))?;
        let old = if name.exists() { contents(name, LARGEST_SAVE)? } else { Vec::new() };
        if !old.is_empty() && !is_one(&old) {
            return Err(format!("that would overwrite {}, which is not {kind}", name.display()));
        }
        Ok(it)
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome {
        if self.is_standard() {
            return Ok(data(bytes)?);
        }
        let written =
            if self.is_stream() { fs::write(&self.path, bytes) } else { self.replace(bytes) };
        Ok(written.map_err(|error| self.refuse(error))?)
    }

    /// Whether it takes the standard output, so that a report must go to the standard error.
    pub fn is_standard(&self) -> bool {
        self.name == "-" || self.name == "/dev/stdout"
    }

    /// A pipe or a device, which cannot be replaced.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
    }

    fn partial(&self) -> PathBuf {
        self.path.with_extension(format!("{}.partial", std::process::id()))
    }

    fn try_writing(&self) -> io::Result<()> {
        if self.path.exists() {
            File::options().write(true).open(&self.path)?;
        }
        File::create(self.partial())?;
        fs::remove_file(self.partial())
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let partial = self.partial();
        let written = File::create(&partial).and_then(|mut file| {
            if let Ok(old) = self.path.metadata() {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes).and_then(|()| file.sync_all())
        });
        let moved = written.and_then(|()| fs::rename(&partial, &self.path));
        moved.inspect_err(|_| _ = fs::remove_file(&partial))
    }

    fn refuse(&self, error: io::Error) -> String {
        format!("{}: {error}", self.name.display())
    }
}
