//! Everything that must pass before a change lands.

use std::thread;

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::recipe::Finish;
use crate::tools::{self, WASM_TARGET};
use crate::{browsers, site};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// rustfmt, Biome, Ruff and clippy
    Lint,
    /// The Rust tests
    Rust,
    /// The type check and the browser tests, on a release build of the site
    Browser,
}

/// Runs one suite, or all of them. Linking the site keeps one core busy for minutes, so the other
/// suites run meanwhile.
pub fn run(sh: &Shell, only: Option<Suite>, arguments: &[String]) -> Result<()> {
    let wanted = |suite| only.is_none_or(|only| only == suite);
    tools::install_wasm_target(sh)?;
    thread::scope(|scope| {
        let builder = sh.clone();
        let site = wanted(Suite::Browser).then(|| scope.spawn(move || build_site(&builder)));
        if wanted(Suite::Lint) {
            lint(sh)?;
        }
        if wanted(Suite::Rust) {
            cmd!(sh, "cargo test --locked --workspace {arguments...}").run()?;
        }
        site.map_or(Ok(()), |site| {
            site.join().expect("running a command cannot panic")?;
            // The Rust tests have built the command, and a build by itself would have other features.
            if !wanted(Suite::Rust) {
                cmd!(sh, "cargo build --locked --workspace --bin hexfolk").run()?;
            }
            test_in_browsers(sh, arguments)
        })
    })
}

fn lint(sh: &Shell) -> Result<()> {
    tools::install_linters(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --check --manifest-path tests/bench/peers/native/Cargo.toml").run()?;
    tools::npm_bin(sh, "biome")?.args(["ci", "--error-on-warnings"]).run()?;
    // Optimising Ruff would take ten times as long as running it.
    cmd!(sh, "node --liftoff-only tests/lint/python.js").run()?;
    for scope in
        [&["--workspace"][..], &["--package", "hexfolk-wasm-world", "--target", WASM_TARGET]]
    {
        cmd!(sh, "cargo clippy --locked {scope...} --all-targets -- --deny warnings").run()?;
    }
    Ok(())
}

/// The type check comes after the build, which generates the types that cross from Rust.
fn build_site(sh: &Shell) -> Result<()> {
    site::build(sh, Finish::Release)?;
    Ok(tools::npm_bin(sh, "tsc")?.run()?)
}

fn test_in_browsers(sh: &Shell, arguments: &[String]) -> Result<()> {
    browsers::provide(sh)?;
    tools::announce_cli(sh, "debug");
    let playwright = tools::npm_bin(sh, "playwright")?;
    Ok(playwright.args(["test", "--config", "tests/browser"]).args(arguments).run()?)
}
