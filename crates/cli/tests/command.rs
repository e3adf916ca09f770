//! The `hexfolk` command, run as a user would.

use std::process::{Command, Output};

use serde_json::{Value, json};

const YARDSTICK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/yardstick.json");

fn hexfolk(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hexfolk")).args(arguments).output().unwrap()
}

fn run(arguments: &[&str]) -> Value {
    let output = hexfolk(&[&["run", "--json"], arguments].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_run_prints_its_step_and_values() {
    let report = run(&[
        "tribe",
        "--seed",
        "-7",
        "--steps",
        "90",
        "--set",
        "village.people=5",
        "--eval",
        "count(people)",
        "--eval",
        "-step",
    ]);
    assert_eq!(
        (&report["step"], &report["values"], &report["stopped"]),
        (&json!(90), &json!([5.0, -90.0]), &Value::Null)
    );
    assert!(report["seconds"].is_f64() && report["hash"].as_str().unwrap().len() == 16);
    assert!(
        String::from_utf8(hexfolk(&["run", "tribe", "--eval", "1 + 1"]).stdout)
            .unwrap()
            .ends_with("1 + 1 = 2\n")
    );
}

#[test]
fn a_printed_link_goes_on_from_where_it_was_and_takes_settings_as_commands() {
    let link = run(&["tribe", "--steps", "300"])["link"].as_str().unwrap().to_owned();
    assert_eq!(run(&[&link, "--steps", "300"])["hash"], run(&["tribe", "--steps", "600"])["hash"]);

    let edited = run(&[&link, "--steps", "300", "--set", "village.noise=0"]);
    assert_ne!(
        edited["hash"],
        run(&["tribe", "--steps", "600", "--set", "village.noise=0"])["hash"]
    );
    assert_eq!(run(&[edited["link"].as_str().unwrap()])["hash"], edited["hash"]);
}

#[test]
fn check_accepts_a_good_file() {
    assert!(
        String::from_utf8(hexfolk(&["check", YARDSTICK]).stdout)
            .unwrap()
            .starts_with("ok: The yardstick, with 10000 people")
    );
}

#[test]
fn bad_input_exits_with_two_and_one_message() {
    for (arguments, cause) in [
        (&["run", "tribes"][..], "did you mean `tribe`?"),
        (&["check", "missing.json"], "missing.json: "),
        (&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")], "not valid JSON"),
        (&["check", "index.html#v=1&seed=4"], "cut short"),
        (
            &["run", "tribe", "--steps", "99999999", "--eval", "mean(people, hungr)"],
            "did you mean `hunger`?",
        ),
        (&["run", "tribe", "--set", "village.noise=x"], "expected a number"),
        (&["run", "tribe", "--steps", "many"], "--steps"),
    ] {
        let output = hexfolk(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.len(), message.matches("error: ").count()),
            (Some(2), 0, 1),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}
