//! All that the command writes: its result, its messages and its files.

use std::error::Error;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
pub fn data(text: &str) -> Result<(), Unwritten> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Unwritten)
}

/// Writes a line for a person.
pub fn line(text: impl Display) -> Result<(), Unwritten> {
    data(&(harmless(text) + "\n"))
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

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A file that is written whole or not at all, so that a failure spoils nothing that was there.
pub struct Destination<'a> {
    /// As the user wrote it.
    name: &'a Path,
    /// Where any symbolic link leads.
    path: PathBuf,
}

impl<'a> Destination<'a> {
    /// Refuses now, and not after a long run, if it could not be written.
    pub fn new(name: &'a Path) -> Result<Destination<'a>, String> {
        let it = Destination { name, path: name.canonicalize().unwrap_or_else(|_| name.into()) };
        it.try_writing().map_err(|error| it.refuse(error))?;
        Ok(it)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        let written =
            if self.is_stream() { fs::write(&self.path, bytes) } else { self.replace(bytes) };
        written.map_err(|error| self.refuse(error))
    }

    /// A pipe or a device, which cannot be replaced.
    fn is_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
    }

    fn partial(&self) -> PathBuf {
        self.path.with_extension(format!("{}.partial", std::process::id()))
    }

    fn try_writing(&self) -> io::Result<()> {
        if self.is_stream() {
            return Ok(());
        }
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
