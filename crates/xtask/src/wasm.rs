//! Compiles the modules, glue and types that the page imports.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::recipe::{Finish, Module, Recipe};
use crate::tools;

pub fn build(sh: &Shell, finish: Finish) -> Result<()> {
    let recipe = Recipe::read(sh)?;
    tools::install_wasm_target(sh)?;
    let wasm_pack = tools::install_crate(sh, "wasm-pack", "wasm-pack", &recipe.tools.wasm_pack)?;
    let bindgen_version = tools::locked_version(sh, "wasm-bindgen")?;
    tools::install_crate(sh, "wasm-bindgen-cli", "wasm-bindgen", &bindgen_version)?;

    let optimisation = recipe.optimisation(finish);
    let profile = &optimisation.profile;
    let packed = |name: &str| tools::target_dir(sh).join("wasm-pack").join(profile).join(name);
    let flags: Vec<_> =
        optimisation.llvm_args.iter().map(|arg| format!("-Cllvm-args={arg}")).collect();
    let for_speed = |name| format!("--config=profile.{profile}.package.{name}.opt-level=3");
    let stand_in = |module: &Module| module.quick_as.clone().filter(|_| finish == Finish::Quick);

    for (name, module) in recipe.modules.iter().filter(|(_, module)| stand_in(module).is_none()) {
        let (source, packed) = (&module.source, packed(name));
        cmd!(sh, "{wasm_pack} --quiet build {source} --profile {profile} --out-dir {packed}")
            .args(["--out-name", "hexfolk", "--target", "no-modules"])
            .args(["--mode", "no-install", "--no-opt", "--no-pack", "--"])
            .args(module.fast.iter().map(for_speed))
            // Cargo adds these to the flags in .cargo/config.toml.
            .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", flags.join(" "))
            .run()?;
    }
    for (name, module) in &recipe.modules {
        let packed = packed(stand_in(module).as_ref().unwrap_or(name));
        let mut binary = packed.join("hexfolk_bg.wasm");
        if !optimisation.wasm_opt.is_empty() {
            let optimised = packed.join("optimised.wasm");
            optimise(sh, &binary, &optimised, &optimisation.wasm_opt)?;
            binary = optimised;
        }
        let out = sh.create_dir(recipe.out_dir.join(name))?;
        sh.copy_file(binary, out.join(format!("{name}.wasm")))?;
        wrap_glue(sh, &packed, &out)?;
    }
    Ok(())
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
