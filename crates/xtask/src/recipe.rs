//! `wasm-pack.toml`: how the WebAssembly is built.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::Shell;

/// How much time a build spends on size and speed.
#[derive(Clone, Copy)]
pub enum Finish {
    Release,
    Quick,
}

impl Finish {
    pub fn from_flag(quick: bool) -> Self {
        if quick { Self::Quick } else { Self::Release }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Recipe {
    #[serde(rename = "crate")]
    pub source: PathBuf,
    pub out_dir: PathBuf,
    pub tools: Versions,
    release: Optimisation,
    quick: Optimisation,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Versions {
    pub wasm_pack: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Optimisation {
    pub profile: String,
    pub wasm_opt: Vec<String>,
}

impl Recipe {
    pub fn read(sh: &Shell) -> Result<Self> {
        toml::from_str(&sh.read_file("wasm-pack.toml")?).context("in wasm-pack.toml")
    }

    pub fn optimisation(&self, finish: Finish) -> &Optimisation {
        match finish {
            Finish::Release => &self.release,
            Finish::Quick => &self.quick,
        }
    }
}
