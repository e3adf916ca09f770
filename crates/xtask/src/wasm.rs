//! Compiles the modules, glue and types that the page imports.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use xshell::{Shell, cmd};

use crate::recipe::{Finish, Module, Recipe};
use crate::split::{Split, split};
use crate::tools::{self, WASM_TARGET};

pub fn build(sh: &Shell, finish: Finish) -> Result<()> {
    let recipe = Recipe::read(sh)?;
    tools::install_wasm_target(sh)?;
    let wasm_pack = tools::install_crate(sh, "wasm-pack", "wasm-pack", &recipe.tools.wasm_pack)?;
    let bindgen_version = tools::locked_version(sh, "wasm-bindgen")?;
    tools::install_crate(sh, "wasm-bindgen-cli", "wasm-bindgen", &bindgen_version)?;

    let optimisation = recipe.optimisation(finish);
    let profile = &optimisation.profile;
    let flags: Vec<_> =
        optimisation.llvm_args.iter().map(|arg| format!("-Cllvm-args={arg}")).collect();

    let mut binaries = Vec::new();
    for (name, module) in &recipe.modules {
        let packed = tools::target_dir(sh).join("wasm-pack").join(profile).join(name);
        let source = &module.source;
        cmd!(sh, "{wasm_pack} --quiet build {source} --profile {profile} --out-dir {packed}")
            .args(["--out-name", "hexfolk", "--target", "no-modules"])
            .args(["--mode", "no-install", "--no-opt", "--no-pack"])
            // Cargo adds these to the flags in .cargo/config.toml.
            .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", flags.join(" "))
            .run()?;
        let out = sh.create_dir(recipe.out_dir.join(name))?;
        wrap_glue(sh, &packed, &out, module)?;

        let bound = packed.join("hexfolk_bg.wasm");
        let Some(plan) = &module.instalments else {
            let extension = if module.plain { "wasm" } else { "lzma" };
            binaries.push((bound, out.join(name).with_extension(extension)));
            continue;
        };
        let built = tools::target_dir(sh).join(WASM_TARGET).join(profile);
        let linked = sh.read_binary_file(built.join(format!("hexfolk_wasm_{name}.wasm")))?;
        let Split { modules, report } = split(&linked, &sh.read_binary_file(bound)?, plan)?;
        sh.write_file(packed.join("instalments.tsv"), report)?;
        for (name, bytes) in plan.names.iter().zip(modules) {
            let file = packed.join(name).with_extension("wasm");
            sh.write_file(&file, bytes)?;
            binaries.push((file, out.join(name).with_extension("lzma")));
        }
    }

    thread::scope(|scope| {
        let start = |(binary, out): (PathBuf, PathBuf)| {
            let (sh, flags) = (sh.clone(), &optimisation.wasm_opt);
            scope.spawn(move || publish(&sh, &optimise(&sh, binary, flags)?, &out))
        };
        let running: Vec<_> = binaries.into_iter().map(start).collect();
        running.into_iter().try_for_each(|job| job.join().expect("running a command cannot panic"))
    })
}

/// Copies a module, and packs it if that is what the copy's name says.
fn publish(sh: &Shell, module: &Path, out: &Path) -> Result<()> {
    let mut bytes = sh.read_binary_file(module)?;
    if out.extension().is_some_and(|extension| extension == "lzma") {
        // Code is not aligned, so a byte's position says nothing of it.
        let options = LzmaOptions { dict_size: 4 << 20, pb: 0, ..LzmaOptions::with_preset(9) };
        let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
        packer.write_all(&bytes)?;
        bytes = packer.finish()?;
    }
    Ok(sh.write_file(out, bytes)?)
}

/// Runs wasm-opt, which is slow, unless it last ran on the same bytes with the same flags.
fn optimise(sh: &Shell, module: PathBuf, flags: &[String]) -> Result<PathBuf> {
    if flags.is_empty() {
        return Ok(module);
    }
    let optimised = module.with_extension("optimised.wasm");
    let mut inputs = sh.read_binary_file(&module)?;
    inputs.extend(flags.join(" ").bytes());
    inputs.extend(sh.read_binary_file("node_modules/binaryen/package.json")?);
    let record = optimised.with_extension("inputs");
    if sh.read_binary_file(&record).ok().as_ref() != Some(&inputs) {
        tools::npm_bin(sh, "wasm-opt")?.arg(module).args(flags).arg("-o").arg(&optimised).run()?;
        sh.write_file(record, inputs)?;
    }
    Ok(optimised)
}

/// wasm-bindgen keeps the instance in its glue's variables. Inside a function, each call gets
/// variables of its own, so every element has its own instance and can let it go.
fn wrap_glue(sh: &Shell, packed: &Path, out: &Path, module: &Module) -> Result<()> {
    let early = module.instalments.as_ref().map_or(&[][..], |plan| &plan.early);
    let script = sh.read_file(packed.join("hexfolk.js"))?;
    let types = sh.read_file(packed.join("hexfolk.d.ts"))?;
    sh.write_file(
        out.join("glue.js"),
        format!("export function glue() {{\n{script}\nreturn wasm_bindgen;\n}}\nexport const early = {early:?};\n"),
    )?;
    sh.write_file(
        out.join("glue.d.ts"),
        "export function glue(): typeof import(\"./types\");\nexport const early: string[];\n",
    )?;
    sh.write_file(out.join("types.d.ts"), format!("{types}\nexport = wasm_bindgen;\n"))?;
    Ok(())
}
