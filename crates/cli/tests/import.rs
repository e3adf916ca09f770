//! `hexfolk import`, run as a user would.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str, files: &[(&str, &str)]) -> Folder {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::remove_dir_all(&path).ok();
        fs::create_dir_all(&path).unwrap();
        files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
        Folder(path)
    }

    /// Its exit code, and what it printed.
    fn hexfolk(&self, line: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexfolk"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), printed)
    }
}

#[test]
fn layers_add_their_property_and_later_ones_win() {
    let folder = Folder::new(
        "layers",
        &[
            ("first.csv", "lat,lon,gold\n51.5,-0.1,7\n30,31.2,40\n"),
            ("second.csv", "lat;lon;ore\n30;31,2;100\n-33,9;151,2;1\n"),
        ],
    );
    assert_eq!(folder.hexfolk("import first.csv --property gold -o a.json").0, 0);
    let (code, printed) =
        folder.hexfolk("import second.csv --property Gold --column ore --into a.json -o a.json");
    assert!(code == 0 && printed.contains("It sets 2 of 41,162 hexes"), "{printed}");
    let (_, printed) = folder.hexfolk("run a.json --json --eval sum(hexes,gold)");
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["values"][0].as_f64(), Some(108.0));
}

#[test]
fn nothing_is_overwritten_by_a_file_of_another_kind() {
    let files = [
        ("a.csv", "lat,lon,gold\n1,2,3"),
        ("a.json", r#"{"extends": "tribe"}"#),
        ("package.json", r#"{"name": "mine"}"#),
        ("a.link", "index.html#scenario=earth&step=3"),
    ];
    let folder = Folder::new("kept", &files);
    for line in [
        "import a.csv --property gold -o ./a.csv",
        "import a.csv --property gold --into a.link -o a.link",
        "run a.json --save ../kept/a.json",
        "run tribe --save a.json",
        "import a.csv --property gold -o package.json",
        "import a.csv --property gold -o a.link",
    ] {
        let (code, printed) = folder.hexfolk(line);
        assert!(code == 2 && printed.contains("would overwrite"), "{line}: {printed}");
    }
    assert!(
        files.iter().all(|(name, text)| fs::read(folder.0.join(name)).unwrap() == text.as_bytes())
    );
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), files.len());
}

#[test]
fn a_layer_that_would_not_open_is_not_written() {
    let small = json!({ "extends": "earth", "world": { "resolution": 2 } }).to_string();
    let folder = Folder::new(
        "refused",
        &[("small.json", &small), ("a.csv", "lat,lon,terrain,gold,land\n20,10,dessert,1,1\n")],
    );
    for (arguments, cause) in [
        ("a.csv --property terrain --into small.json", "did you mean `desert`?"),
        ("a.csv --property land --into small.json", "already means something"),
        ("a.csv --property gold --into tribe", "is a village"),
        (
            "a.csv --property gold --into #scenario=earth&set=world.resolution=2",
            "changes of its own",
        ),
        ("a.csv --property gold --centre 5", "two numbers"),
        ("b.csv --property gold --into small.json", "b.csv: "),
    ] {
        let (code, printed) = folder.hexfolk(&format!("import {arguments} -o out.json"));
        assert!(code == 2 && printed.contains(cause), "{arguments}: {printed}");
        assert!(!folder.0.join("out.json").exists());
    }
}

#[test]
fn a_scenario_on_the_standard_output_has_no_report_in_it() {
    let folder = Folder::new("piped", &[("a.csv", "lat,lon,gold\n1,2,3")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexfolk"));
    let line = "import a.csv --property gold --into #scenario=planet&seed=42 -o -";
    let output = command.args(line.split(' ')).current_dir(&folder.0).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["extends"], "planet");
    assert!(String::from_utf8(output.stderr).unwrap().contains("with the seed 42"));
}

#[test]
fn what_would_quietly_run_something_else_is_refused() {
    let folder = Folder::new("slips", &[]);
    for (line, cause) in [
        ("run https://example.org/mine.json", "not downloaded"),
        ("sweep tribe --seeds 1-10 --steps 1 --eval deaths", "with two dots"),
    ] {
        let (code, printed) = folder.hexfolk(line);
        assert!(code == 2 && printed.contains(cause), "{line}: {printed}");
    }
}
