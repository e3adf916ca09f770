//! Finds or installs the two browsers that the tests drive.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

struct Browser {
    /// The environment variable that names it, both to us and to the tests.
    setting: &'static str,
    /// Names on PATH, or whole paths.
    programs: &'static [&'static str],
    debian_package: &'static str,
    /// Its name for Puppeteer's downloader.
    download: &'static str,
}

const BROWSERS: [Browser; 2] = [
    Browser {
        setting: "HEXFOLK_CHROMIUM",
        // A headless shell opens no window of its own for each page, which saves a third of the time.
        programs: &[
            "chromium-headless-shell",
            "chrome-headless-shell",
            "google-chrome",
            "chromium",
            "chromium-browser",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        ],
        debian_package: "chromium-headless-shell",
        download: "chrome-headless-shell@stable",
    },
    Browser {
        setting: "HEXFOLK_FIREFOX",
        programs: &["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
        debian_package: "firefox-esr",
        download: "firefox@stable",
    },
];

/// Leaves each browser's path in its setting, for the scripts that run next.
pub fn provide(sh: &Shell) -> Result<()> {
    for browser in BROWSERS.iter().filter(|browser| sh.var_os(browser.setting).is_none()) {
        let path = browser.find().map_or_else(|| browser.install(sh), Ok).with_context(|| {
            format!("no {} was found; set {} to its path", browser.debian_package, browser.setting)
        })?;
        sh.set_var(browser.setting, path);
    }
    Ok(())
}

impl Browser {
    fn find(&self) -> Option<PathBuf> {
        self.programs.iter().find_map(|program| which::which(program).ok())
    }

    fn install(&self, sh: &Shell) -> Result<PathBuf> {
        if can_use_apt(sh) {
            let package = self.debian_package;
            cmd!(sh, "apt-get update").run()?;
            cmd!(sh, "apt-get install --yes --no-install-recommends {package}")
                .env("DEBIAN_FRONTEND", "noninteractive")
                .run()?;
            return self.find().context("apt installed it somewhere that is not on PATH");
        }
        let printed = tools::npm_bin(sh, "browsers")?
            .args(["install", self.download, "--format", "{{path}}", "--path"])
            .arg(tools::cache()?.join("browsers"))
            .read()?;
        Ok(printed.lines().last().context("the downloader printed no path")?.into())
    }
}

/// Only as root, and only on Debian itself: Ubuntu's browser packages merely point to snaps.
fn can_use_apt(sh: &Shell) -> bool {
    let release = sh.read_file("/etc/os-release").unwrap_or_default();
    release.lines().any(|line| line == "ID=debian")
        && cmd!(sh, "id -u").read().is_ok_and(|user| user == "0")
}
