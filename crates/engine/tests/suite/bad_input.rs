//! Whatever is wrong with a link or a scenario, the message names the place and the cause.

use hexfolk_engine::{Fault, Link, Run, Setting, Source};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::stage::Story;

fn open(link: &str) -> Result<Run, Fault> {
    Run::open(&Link::parse(link)?)
}

#[test]
fn bad_links_get_their_listed_messages() {
    for line in include_str!("bad_links.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
    {
        let (link, expected) = line.split_once(" => ").unwrap();
        assert_eq!(open(link).unwrap_err().to_string().lines().next(), Some(expected), "{link}");
    }
}

#[test]
fn bad_files_name_their_cause() {
    let deep = "[".repeat(10_000);
    for (file, cause) in [
        (&b" \n"[..], "the file is empty"),
        (b"{\"extends\": \"tribe\",}", "trailing comma at line 1 column 21"),
        (b"{\"extends\": \"tribe\"", "it may have been cut short"),
        (b"{\n  // Ours\n}", "line 2 column 3; JSON has no comments"),
        ("{“extends”: 1}".as_bytes(), "straight double quotes"),
        (b"{\"title\": \"A\",\n\"title\": \"B\"}", "`title` is there twice, again at line 2"),
        (b"\xff\xfe{\0", "must be saved as UTF-8"),
        (b"[1]", "a scenario is a JSON object"),
        (b"{}", "a scenario needs one or the other"),
        (b"{\"extend\": \"tribe\"}", "did you mean `extends`?"),
        (b"{\"extends\": \"tribes\"}", "extends: unknown scenario `tribes`; did you mean `tribe`?"),
        (deep.as_bytes(), "recursion limit"),
        (&vec![b' '; 9 << 20], "over the limit of 8 MB"),
    ] {
        let fault =
            Link::from_file(file).and_then(|link| Run::open(&link)).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_whole_number_may_have_a_point_and_a_bare_link_any_sign() {
    let run = open("scenario=tribe&set=village.people=5.0&seed=why?#1").unwrap();
    assert_eq!((run.value("count(people)"), run.seed()), (5.0, "why?#1"));
}

#[test]
fn a_link_may_be_in_brackets_or_quotes() {
    for text in ["<https://example.org/#seed=42>\n", "\"#seed=42\"", "'seed=42'"] {
        assert_eq!(Link::from_file(text.as_bytes()).unwrap().seed.as_deref(), Some("42"));
    }
}

#[test]
fn a_link_that_unpacks_to_too_much_is_refused() {
    let bomb =
        Link { scenario: Source::File(json!({ "title": " ".repeat(9 << 20) })), ..Link::default() };
    assert!(
        Link::parse(&bomb.to_string())
            .unwrap_err()
            .to_string()
            .contains("unpacks to more than the limit")
    );
}

#[test]
fn formulas_that_ask_for_too_much_work_are_refused() {
    let heavy: Vec<_> = (0..600).map(|n| format!("sum(hexes, row * {n})")).collect();
    let fault =
        open(&format!("#set=village.settlements=400&set=village.commitment={}", heavy.join("+")))
            .unwrap_err();
    assert!(fault.to_string().contains("operations in each step"), "{fault}");
}

fn paths(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, value)| paths(value, format!("{path}.{key}"), all))
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, value)| paths(value, format!("{path}.{index}"), all)),
        _ => {}
    }
    all.push(path);
}

fn hostile_settings() -> impl Strategy<Value = Setting> {
    let mut all = Vec::new();
    paths(open("").unwrap().setting("village").unwrap(), "village".to_owned(), &mut all);
    let values = json!([
        null,
        0,
        1,
        2,
        -1,
        0.001,
        0.5,
        300,
        1e30,
        true,
        false,
        "",
        "0 / 0",
        "1 / 0",
        "-1 / 0",
        "random()",
        "food",
        [],
        {}
    ]);
    (prop::sample::select(all), prop::sample::select(values.as_array().unwrap().clone()))
        .prop_map(|(path, value)| Setting { path, value })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_500, rng_seed: proptest::test_runner::RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn any_value_anywhere_in_a_scenario_runs_or_is_refused(setting in hostile_settings(), live: bool) {
        let opened = if live {
            let mut run = open("#set=village.people=6").unwrap();
            run.seek(400).unwrap();
            run.send(hexfolk_engine::Command::Set { path: setting.path, value: setting.value }).map(|_| run)
        } else {
            Run::open(&Link { settings: vec![setting], ..Link::default() })
        };
        match opened {
            Ok(mut run) => {
                run.seek(run.step() + 10_000 / run.village().work()).unwrap();
                prop_assert_eq!(run.village().audit(), Ok(()));
                run.village().card("person:0".parse().unwrap());
                let sound = run.evaluate("sum(people, x + y + load + age) + sum(nodes, amount) + sum(buildings, amount)").unwrap();
                prop_assert!(sound.is_finite());
            }
            Err(fault) => prop_assert!(fault.to_string().starts_with("village"), "{fault}"),
        }
    }

    #[test]
    fn any_text_is_a_link_or_is_refused(text in "([#?&=%.,:a-f0-9é]|seed|step|set|with|hash|v|camera|select|village){0,14}") {
        if let Ok(link) = Link::parse(&text) {
            prop_assert_eq!(Link::parse(&format!("#{link}")).map(|again| again.seed), Ok(link.seed));
        }
    }
}
