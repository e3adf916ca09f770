//! Compiles the web crate into the module, glue and types that the page imports.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::recipe::{Finish, Recipe};
use crate::tools;

pub fn build(sh: &Shell, finish: Finish) -> Result<()> {
    let recipe = Recipe::read(sh)?;
    tools::install_wasm_target(sh)?;
    let wasm_pack = tools::install_crate(sh, "wasm-pack", "wasm-pack", &recipe.tools.wasm_pack)?;
    let bindgen_version = tools::locked_version(sh, "wasm-bindgen")?;
    tools::install_crate(sh, "wasm-bindgen-cli", "wasm-bindgen", &bindgen_version)?;

    let optimisation = recipe.optimisation(finish);
    let (source, profile) = (&recipe.source, &optimisation.profile);
    let packed = tools::target_dir(sh).join("wasm-pack").join(profile);
    cmd!(sh, "{wasm_pack} --quiet build {source} --profile {profile} --out-dir {packed}")
        .args(["--out-name", "hexfolk", "--target", "no-modules"])
        .args(["--mode", "no-install", "--no-opt", "--no-pack"])
        .run()?;

    let out = sh.create_dir(&recipe.out_dir)?;
    let mut module = packed.join("hexfolk_bg.wasm");
    if !optimisation.wasm_opt.is_empty() {
        let optimised = packed.join("optimised.wasm");
        optimise(sh, &module, &optimised, &optimisation.wasm_opt)?;
        module = optimised;
    }
    sh.copy_file(module, out.join("hexfolk.wasm"))?;
    wrap_glue(sh, &packed, &out)
}

/// Runs wasm-opt, which is slow, unless it last ran on the same bytes with the same flags.
fn optimise(sh: &Shell, module: &Path, optimised: &Path, flags: &[String]) -> Result<()> {
    let mut inputs = sh.read_binary_file(module)?;
    inputs.extend(flags.join(" ").bytes());
    inputs.extend(sh.read_binary_file("node_modules/binaryen/package.json")?);
    let record = optimised.with_extension("inputs");
    if sh.read_binary_file(&record).ok().as_ref() != Some(&inputs) {
        tools::npm_bin(sh, "wasm-opt")?.arg(module).args(flags).arg("-o").arg(optimised).run()?;
        sh.write_file(record, inputs)?;
    }
    Ok(())
}

/// wasm-bindgen keeps the instance in its glue's variables. Inside a function, each call gets
/// variables of its own, so every element has its own instance and can let it go.
fn wrap_glue(sh: &Shell, packed: &Path, out: &Path) -> Result<()> {
    let script = sh.read_file(packed.join("hexfolk.js"))?;
    let types = sh.read_file(packed.join("hexfolk.d.ts"))?;
    sh.write_file(
        out.join("glue.js"),
        format!("export function glue() {{\n{script}\nreturn wasm_bindgen;\n}}\n"),
    )?;
    sh.write_file(out.join("glue.d.ts"), "export function glue(): typeof import(\"./types\");\n")?;
    sh.write_file(out.join("types.d.ts"), format!("{types}\nexport = wasm_bindgen;\n"))?;
    Ok(())
}
