//! The `hexfolk` command: the page's engine, without the page.

mod check;
mod export;
mod import;
mod listing;
mod output;
mod run;
mod source;
mod sweep;

use std::error::Error;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::output::Unwritten;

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

/// An error is a fault of the input, unless it is [`Unwritten`].
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run::run(&options),
        Command::Check { source } => check::check(&source),
        Command::Import(options) => import::import(&options),
        Command::Export(options) => export::export(&options),
        Command::Schema => {
            output::data(format!("{:#}\n", hexfolk_engine::schema())).map_err(Box::from)
        }
        Command::Sweep(options) => sweep::sweep(&options),
    };
    let Err(fault) = outcome else { return ExitCode::SUCCESS };
    let code = match fault.downcast_ref() {
        // Whoever was reading has all that they want.
        Some(Unwritten(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Some(_) => ExitCode::FAILURE,
        None => ExitCode::from(BAD_INPUT),
    };
    output::message(format_args!("error: {fault}"));
    code
}
