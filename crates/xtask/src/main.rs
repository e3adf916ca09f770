//! Sets up, builds, serves, tests and measures Hexfolk.
//!
//! Given rustup and Node, each task installs whatever else it lacks:
//!
//! ```text
//! cargo xtask serve
//! cargo xtask test browser -- --grep embed
//! ```

mod browsers;
mod checks;
#[cfg(test)]
mod manual;
mod recipe;
mod site;
mod split;
mod tools;
mod wasm;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

use crate::checks::Suite;
use crate::recipe::Finish;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the page and serve it on localhost
    Serve {
        /// Skip the slow optimisations
        #[arg(long)]
        quick: bool,
        /// The port to try first
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run the formatters, linters, type check, Rust tests and browser tests
    Test {
        /// Run one suite only
        suite: Option<Suite>,
        /// Passed on to that suite's test runner
        #[arg(last = true, requires = "suite")]
        arguments: Vec<String>,
    },
    /// Write the static site to www/dist
    Build {
        /// Skip the slow optimisations
        #[arg(long)]
        quick: bool,
    },
    /// Score a real language model as the God, through the page. A key is read from HEXFOLK_KEY
    God {
        /// An endpoint such as http://localhost:11434/v1, or a .gguf file to run in the page
        source: String,
        /// The model's name at the endpoint
        #[arg(long, default_value = "")]
        model: String,
        /// The preset whose quirks the endpoint has, as the page names it
        #[arg(long, default_value = "Other")]
        provider: String,
        /// Run one part alone: replay, questions or commands
        #[arg(long, default_value = "")]
        only: String,
        /// Skip the slow optimisations
        #[arg(long)]
        quick: bool,
    },
    /// Install the npm package and the command as a user would, and run them
    Packages,
    /// Retake the pictures of the gallery and the article
    Pictures {
        /// Only those whose name has this in it, such as `orchard` or `article`
        only: Option<String>,
    },
    /// Run the benchmarks
    #[command(disable_help_flag = true)]
    Bench {
        /// Passed on to tests/bench/run.js
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    let sh = &Shell::new()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    sh.change_dir(root.context("xtask is not inside the workspace")?);
    tools::install_packages(sh)?;

    match task {
        Task::Serve { quick, port } => {
            site::build(sh, Finish::from_flag(quick))?;
            site::serve(sh, port)
        }
        Task::Test { suite, arguments } => checks::run(sh, suite, &arguments),
        Task::Build { quick } => site::build(sh, Finish::from_flag(quick)),
        Task::God { source, model, provider, only, quick } => {
            // Playwright runs in another folder than the one that a file's path may be relative to.
            let source = Path::new(&source).canonicalize().unwrap_or(source.into());
            site::build(sh, Finish::from_flag(quick))?;
            browsers::provide(sh)?;
            let playwright = tools::npm_bin(sh, "playwright")?.env("HEXFOLK_SOURCE", source);
            let playwright =
                playwright.envs([("HEXFOLK_MODEL", model), ("HEXFOLK_PROVIDER", provider)]);
            Ok(playwright
                .args(["test", "--config", "tests/god", "--grep", &format!("{only}:")])
                .run()?)
        }
        Task::Packages => site::visit(sh, "packages", None),
        Task::Pictures { only } => site::visit(sh, "pictures", only.as_deref()),
        Task::Bench { arguments } => {
            site::build(sh, Finish::Release)?;
            browsers::provide(sh)?;
            cmd!(sh, "cargo build --release --package hexfolk-cli").run()?;
            tools::announce_cli(sh, "release");
            Ok(cmd!(sh, "node tests/bench/run.js {arguments...}").run()?)
        }
    }
}
