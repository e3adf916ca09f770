//! The static site in `www/dist`.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::Shell;

use crate::recipe::Finish;
use crate::{browsers, tools, wasm};

pub fn build(sh: &Shell, finish: Finish) -> Result<()> {
    wasm::build(sh, finish)?;
    tools::npm_bin(sh, "vite")?.args(["build", "www", "--logLevel", "warn"]).run()?;
    print_sizes(sh)
}

pub fn serve(sh: &Shell, port: u16) -> Result<()> {
    Ok(tools::npm_bin(sh, "vite")?.args(["preview", "www", "--port", &port.to_string()]).run()?)
}

/// Runs one of the scripts in `tests/release` on a release build.
pub fn visit(sh: &Shell, script: &str, only: Option<&str>) -> Result<()> {
    build(sh, Finish::Release)?;
    browsers::provide(sh)?;
    let playwright = tools::npm_bin(sh, "playwright")?;
    let filter = only.into_iter().flat_map(|only| ["--grep", only]);
    Ok(playwright.args(["test", "--config", "tests/release", script]).args(filter).run()?)
}

fn print_sizes(sh: &Shell) -> Result<()> {
    let line = |bytes: usize, name: &str| println!("{:>8.1} KB  {name}", bytes as f64 / 1000.0);
    let mut total = 0;
    for path in sh.read_dir("www/dist")?.into_iter().filter(|path| path.is_file()) {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&sh.read_binary_file(&path)?)?;
        let size = gzip.finish()?.len();
        line(size, &path.file_name().unwrap_or_default().to_string_lossy());
        total += size;
    }
    line(total, "www/dist, gzipped");
    Ok(())
}
