//! Installs the programs that a task needs, unless the right version is already there.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Cmd, Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

const OLDEST_NODE: u32 = 26;

/// Shared by all of a user's checkouts, and untouched by `cargo clean`.
pub fn cache() -> Result<PathBuf> {
    Ok(env::home_dir().context("there is no home folder to keep tools in")?.join(".cache/hexfolk"))
}

pub fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Tells the scripts that run next where the `hexfolk` command was built.
pub fn announce_cli(sh: &Shell, profile_dir: &str) {
    let name = format!("hexfolk{}", env::consts::EXE_SUFFIX);
    sh.set_var("HEXFOLK_CLI", target_dir(sh).join(profile_dir).join(name));
}

/// A command from one of the npm packages.
pub fn npm_bin<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    let npm = npm()?;
    Ok(cmd!(sh, "{npm} exec --no -- {name}"))
}

/// Resolved by `which` because on Windows npm is a `.cmd` file.
fn npm() -> Result<PathBuf> {
    which::which("npm")
        .with_context(|| format!("npm is not on PATH; install Node {OLDEST_NODE} or later"))
}

pub fn install_packages(sh: &Shell) -> Result<()> {
    let npm = npm()?;
    let node = cmd!(sh, "node --print process.versions.node").read()?;
    let major: u32 = node.split('.').next().unwrap_or_default().parse()?;
    ensure!(major >= OLDEST_NODE, "Node {node} is too old; install {OLDEST_NODE} or later");

    let installed = "node_modules/.installed-lock.json";
    let lock = sh.read_file("package-lock.json")?;
    if sh.read_file(installed).ok().as_ref() != Some(&lock) {
        cmd!(sh, "{npm} ci --include=dev").run()?;
        sh.write_file(installed, lock)?;
    }
    Ok(())
}

pub fn install_wasm_target(sh: &Shell) -> Result<()> {
    let library = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if !Path::new(&library).exists() {
        cmd!(sh, "rustup target add {WASM_TARGET}").run()?;
    }
    Ok(())
}

pub fn install_linters(sh: &Shell) -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(sh, "cargo {subcommand} --version").ignore_stderr().read().is_err() {
            cmd!(sh, "rustup component add {component}").run()?;
        }
    }
    Ok(())
}

/// Puts exactly this version of `program` first on the shell's PATH, and gives its path.
pub fn install_crate(sh: &Shell, package: &str, program: &str, version: &str) -> Result<PathBuf> {
    let is_right = |path: &PathBuf| {
        let printed = cmd!(sh, "{path} --version").ignore_stderr().read();
        printed.is_ok_and(|line| line.split_whitespace().nth(1) == Some(version))
    };
    if let Some(path) = which::which(program).ok().filter(is_right) {
        return Ok(path);
    }

    let root = cache()?.join(format!("{package}-{version}"));
    let folder = root.join("bin");
    let path = folder.join(program);
    if !is_right(&path) {
        // A debug build of these tools compiles several times faster and runs fast enough.
        cmd!(sh, "cargo install --locked --debug --root {root} {package}@{version}")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?;
    }
    let rest = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&rest)))?);
    Ok(path)
}

/// The version of a library that `Cargo.lock` holds.
pub fn locked_version(sh: &Shell, name: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Lock {
        package: Vec<Package>,
    }
    #[derive(Deserialize)]
    struct Package {
        name: String,
        version: String,
    }

    let lock: Lock = toml::from_str(&sh.read_file("Cargo.lock")?).context("in Cargo.lock")?;
    let package = lock.package.into_iter().find(|package| package.name == name);
    Ok(package.with_context(|| format!("Cargo.lock does not list {name}"))?.version)
}
