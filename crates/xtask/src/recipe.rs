//! `wasm-pack.toml`: how the WebAssembly is built.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::Shell;

/// How much time a build spends on size and speed.
#[derive(Clone, Copy, PartialEq)]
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
    pub out_dir: PathBuf,
    pub modules: BTreeMap<String, Module>,
    pub tools: Versions,
    release: Optimisation,
    quick: Optimisation,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Module {
    #[serde(rename = "crate")]
    pub source: PathBuf,
    /// A module that can do all that this one does, and so stands in for it in a quick build.
    pub quick_as: Option<String>,
    /// Crates to build for speed in this module, whatever the profile says.
    #[serde(default)]
    pub fast: Vec<String>,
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
    pub llvm_args: Vec<String>,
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
