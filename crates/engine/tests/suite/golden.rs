//! Golden runs. Each is a link in `tests/golden`, which the browser tests open too, with a readable
//! summary beside it. The Earth's has a visit in it, and so changes when `village` does.
//!
//! When an outcome changes, raise `VERSION` and run these tests with `HEXFOLK_BLESS=1`. That files
//! each old link under `tests/links`, to be opened by every later version, and writes it anew.

use std::fs;
use std::path::{Path, PathBuf};

use hexfolk_engine::{Link, Run, VERSION, built_ins};

fn links_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "link")).collect()
}

fn follow(path: &Path) -> (Link, Run) {
    let link = Link::from_file(&fs::read(path).unwrap()).unwrap();
    let mut run = Run::open(&link).unwrap();
    run.seek(link.step.unwrap()).unwrap();
    (link, run)
}

fn summary(run: &Run) -> String {
    let mut lines = vec![
        run.scale().clock(),
        format!("hash: {}", run.hash()),
        format!("people: {:.0}", run.scale().people()),
    ];
    if let Some(summary) = run.scale().village().map(|village| village.summary()) {
        lines.push(format!("deaths: {}", summary.deaths));
        lines.extend(
            summary
                .stores
                .iter()
                .chain(&summary.titles)
                .map(|tally| format!("{}: {:.0}", tally.name, tally.amount)),
        );
    }
    if let Some(summary) = run.scale().world().map(|world| world.summary(0)) {
        lines.extend([
            format!("identities: {}", summary.identities),
            format!("hexes settled: {}", summary.settled),
        ]);
        lines.extend(
            summary.powers.iter().map(|power| format!("{}: {:.0}", power.name, power.size)),
        );
    }
    lines.join("\n") + "\n"
}

#[test]
fn golden_runs_end_as_they_did_in_this_version() {
    let paths = links_in("golden");
    assert!(built_ins().all(|scenario| {
        paths.iter().any(|path| path.ends_with(format!("{}.link", scenario.name)))
    }));
    for path in paths {
        let (link, mut run) = follow(&path);
        let version = link.stamp.map(|stamp| stamp.version);
        if version != Some(VERSION) && std::env::var_os("HEXFOLK_BLESS").is_some() {
            if let Some(version) = version {
                let name = format!("../links/v{version}-{}", path.file_name().unwrap().display());
                fs::copy(&path, path.with_file_name(name)).unwrap();
            }
            fs::write(&path, format!("index.html#{}\n", run.link(link.view, false))).unwrap();
            fs::write(path.with_extension("txt"), summary(&run)).unwrap();
            continue;
        }
        assert_eq!(
            version,
            Some(VERSION),
            "{path:?} is from another version; see the top of this file"
        );
        assert_eq!(
            summary(&run),
            fs::read_to_string(path.with_extension("txt")).unwrap(),
            "raise VERSION; see the top of this file"
        );
        assert_eq!(run.take_warnings(), [""; 0], "{path:?}");
    }
}

#[test]
fn stored_links_open_with_all_of_their_inputs() {
    for path in links_in("links") {
        let (link, mut run) = follow(&path);
        assert_eq!(run.link(link.view, false).commands, link.commands);
        assert!(
            run.take_warnings().iter().all(|warning| warning.starts_with("The outcome differs")),
            "{path:?}"
        );
    }
}
