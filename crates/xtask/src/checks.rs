//! Everything that must pass before a change lands.

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::recipe::Finish;
use crate::tools::{self, WASM_TARGET};
use crate::{browsers, site};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// rustfmt, Biome and clippy
    Lint,
    /// The Rust tests
    Rust,
    /// The type check and the browser tests, on a release build of the site
    Browser,
}

/// Runs one suite, or all of them with the quickest first.
pub fn run(sh: &Shell, only: Option<Suite>, arguments: &[String]) -> Result<()> {
    let wanted = |suite| only.is_none_or(|only| only == suite);
    if wanted(Suite::Lint) {
        lint(sh)?;
    }
    if wanted(Suite::Rust) {
        cmd!(sh, "cargo test --locked --workspace {arguments...}").run()?;
    }
    if wanted(Suite::Browser) {
        test_in_browsers(sh, arguments)?;
    }
    Ok(())
}

fn lint(sh: &Shell) -> Result<()> {
    tools::install_linters(sh)?;
    tools::install_wasm_target(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    tools::npm_bin(sh, "biome")?.args(["ci", "--error-on-warnings"]).run()?;
    for scope in
        [&["--workspace"][..], &["--package", "hexfolk-wasm-world", "--target", WASM_TARGET]]
    {
        cmd!(sh, "cargo clippy --locked {scope...} --all-targets -- --deny warnings").run()?;
    }
    Ok(())
}

fn test_in_browsers(sh: &Shell, arguments: &[String]) -> Result<()> {
    // The type check comes after the build, which generates the types that cross from Rust.
    site::build(sh, Finish::Release)?;
    tools::npm_bin(sh, "tsc")?.run()?;
    browsers::provide(sh)?;
    cmd!(sh, "cargo build --locked --workspace --bin hexfolk").run()?;
    tools::announce_cli(sh, "debug");
    let playwright = tools::npm_bin(sh, "playwright")?;
    Ok(playwright.args(["test", "--config", "tests/browser"]).args(arguments).run()?)
}
