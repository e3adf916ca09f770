//! The `hexfolk` command: the page's engine, without the page.

mod check;
mod export;
mod import;
mod listing;
mod run;
mod source;
mod sweep;

use std::error::Error;
use std::io::{ErrorKind, Write, stdout};
use std::process::ExitCode;

use clap::Parser;

/// Runs and checks Hexfolk's scenarios and links.
#[derive(Parser)]
#[command(name = "hexfolk", version)]
enum Command {
    /// Run a scenario, a link or a save, and print its state's hash and the values of formulas
    Run(run::Options),
    /// Check a scenario, a link or a save without running it
    Check {
        /// A built-in scenario's name, a scenario file, a save, a link, or a file that holds one
        source: String,
    },
    /// Read a layer from a PNG, GeoTIFF or CSV file, and write a scenario that has it
    Import(import::Options),
    /// Run a scenario, a link or a save, and print its tables, its map or its story
    Export(export::Options),
    /// Print the JSON Schema of a scenario file
    Schema,
    /// Run many seeds and settings on all cores, and print a row of CSV for each
    Sweep(sweep::Options),
}

/// What to print, or what was wrong with the input.
type Outcome = Result<String, Box<dyn Error>>;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run::run(&options),
        Command::Check { source } => check::check(&source),
        Command::Import(options) => import::import(&options),
        Command::Export(options) => export::export(&options),
        Command::Schema => Ok(format!("{:#}", hexfolk_engine::schema())),
        Command::Sweep(options) => sweep::sweep(&options),
    };
    match outcome.map(|report| report.lines().try_for_each(|line| writeln!(stdout(), "{line}"))) {
        Err(fault) => {
            eprintln!("error: {fault}");
            ExitCode::from(BAD_INPUT)
        }
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: could not write the result: {error}");
            ExitCode::FAILURE
        }
        Ok(_) => ExitCode::SUCCESS,
    }
}
