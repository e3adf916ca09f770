//! Links: shared, written by hand, damaged and old.

use hexfolk_engine::{Link, Run, Source, Stamp, Stamped, VERSION, View};
use hexfolk_village::Subject;
use serde_json::json;

use crate::stage::*;
use crate::timeline::eventful;

fn follow(text: &str) -> Run {
    let link = Link::parse(text).unwrap();
    let mut run = Run::open(&link).unwrap();
    run.seek(link.step.unwrap_or(0)).unwrap();
    run
}

#[test]
fn a_shared_link_opens_on_its_moment_with_its_view_and_its_future() {
    let (mut run, hashes) = eventful();
    run.seek(1_500).unwrap();
    let view = View {
        camera: Some([20.25, 18.5, 64.0]),
        select: Some(Subject::Person(3)),
        overlay: Some("a + b # c".to_owned()),
        flat: true,
        shuffle: 7,
        charts: vec!["# Heads\ncount(people)".to_owned()],
        dials: run.dials().to_vec(),
    };
    let text =
        format!("https://example.org/a/index.html?utm_source=x#{}", run.link(view.clone(), false));
    let link = Link::parse(&text).unwrap();
    assert_eq!((link.plays(), link.view), (false, view));

    let mut opened = follow(&text);
    assert_eq!((opened.hash(), opened.take_warnings()), (hashes[1_500].clone(), vec![]));
    opened.seek(3_000).unwrap();
    assert_eq!(opened.hash(), hashes[3_000]);
}

#[test]
fn a_link_can_be_written_by_hand() {
    let hash = follow("index.html#scenario=tribe&seed=42&step=60&set=village.noise=0&set=village.commitment=1+noise").hash();
    for same in [
        "index.html?scenario=tribe&seed=42&step=60&set=village.noise=0&set=village.commitment=1",
        " ?seed=42#scenario=tribe&step=60&amp;set=village.noise%3D0&\r\nset=village.commitment=%221%22 ",
    ] {
        assert_eq!(follow(same).hash(), hash);
    }
    assert_ne!(follow("#scenario=tribe&seed=42&step=60").hash(), hash);
    assert_eq!(
        ["", "#", "#step=5", "#step=5&play"].map(|text| Link::parse(text).unwrap().plays()),
        [true, true, false, true]
    );
}

#[test]
fn any_text_is_a_seed() {
    let seeds = ["", " ", "a&b=c#d?e%f+g", "<b>\"x\"</b>", "種 🌱", "042", "42"];
    let hashes = seeds.map(|seed| {
        let run = tribe(seed);
        let opened = follow(&run.link(View::default(), false).to_string());
        assert_eq!((opened.seed(), opened.hash()), (seed, run.hash()));
        run.hash()
    });
    assert!(hashes.iter().enumerate().all(|(index, hash)| !hashes[..index].contains(hash)));
}

#[test]
fn a_link_cut_short_anywhere_says_so() {
    let text = format!(
        "#{}",
        eventful().0.link(View { select: Some(Subject::Node(1)), ..View::default() }, true)
    );
    for end in 2..text.len() {
        assert!(
            Link::parse(&text[..end]).unwrap_err().to_string().contains("cut short"),
            "{}",
            &text[..end]
        );
    }
}

#[test]
fn a_link_from_another_version_opens_and_says_what_differs() {
    let mut link = eventful().0.link(View::default(), false);
    link.stamp = link.stamp.map(|stamp| Stamp { version: VERSION + 1, ..stamp });
    assert_eq!(follow(&link.to_string()).take_warnings(), [""; 0]);

    link.settings.push(hexfolk_engine::Setting::parse("village.weather=rain").unwrap());
    link.commands[1] = Stamped { step: 900, command: json!({ "type": "summon_wolf" }) };
    let mut run = follow(&link.to_string());
    let warnings = run.take_warnings();
    assert!(warnings[0].starts_with("A setting no longer applies"), "{warnings:?}");
    assert!(warnings[1].starts_with("The command at step 900 no longer applies"), "{warnings:?}");
    assert!(
        warnings[2].contains("outcome differs")
            && warnings[2].contains(&format!("version {}", VERSION + 1))
    );
    assert_eq!(
        (run.value("noise"), run.link(View::default(), false).commands),
        (3.0, link.commands)
    );
    run.seek(0).unwrap();
    run.seek(3_000).unwrap();
    assert_eq!(run.take_warnings(), [""; 0]);
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let scenario = "{\n\"extends\": \"tribe\",\n\"village\": {\"people\": 3}\n}\n";
    let clean = Link::from_file(scenario.as_bytes()).unwrap();
    std::assert_matches!(clean.scenario, Source::File(_));
    assert_eq!(
        Link::from_file(format!("\u{feff}{}", scenario.replace('\n', "\r\n")).as_bytes()),
        Ok(clean)
    );
    assert_eq!(Link::from_file("\u{feff}index.html#seed=9\r\n".as_bytes()), Link::parse("#seed=9"));
}
