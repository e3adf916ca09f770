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
    /// Published as it is, and not packed.
    #[serde(default)]
    pub plain: bool,
    pub instalments: Option<Instalments>,
}

/// How a module is cut.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Instalments {
    /// In the order in which they arrive.
    pub names: Vec<String>,
    /// With an instalment's name, this names the function that its gates call.
    pub marker_prefix: String,
    /// The exports that begin with this wait for the second instalment, but for `early`.
    late_prefix: String,
    pub early: Vec<String>,
}

impl Instalments {
    /// Until wasm-bindgen has run, an export's name is followed by `_` and a hash.
    pub fn is_late(&self, export: &str) -> bool {
        let method = export.strip_prefix(&self.late_prefix).and_then(|rest| rest.split('_').next());
        method.is_some_and(|method| !self.early.iter().any(|early| early == method))
    }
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
