//! What is answered with no model.

use hexfolk_terms::Subject;

use crate::stage::*;

#[test]
fn the_common_questions_are_answered_at_both_scales_and_change_nothing() {
    for (link, steps) in
        [("scenario=tribe", DAY), ("scenario=village&set=god.ahead=1", DAY), (GLOBE, 80)]
    {
        let mut stage = Stage::open(link);
        stage.pass(steps);
        stage.think();
        let hash = stage.run.hash();
        for question in stage.tidings().questions {
            let said = stage.ask(&question);
            println!("{question}\n{said}\n");
            assert!(said.len() > 20 && !said.contains("failed"), "{question}: {said}");
        }
        assert!(!links(&stage.tidings().digest).is_empty());
        assert_eq!(stage.run.hash(), hash);
    }
}

#[test]
fn the_digest_is_in_plain_words() {
    let mut stage = Stage::open("scenario=village&set=god.ahead=1");
    let said = stage.ask("How are they doing?");
    for words in ["40 apples", "Weather: spring, ", "harvest 100%", " °C"] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert!(!said.contains(['_']) && !said.contains("0 fish") && !said.contains("snow"), "{said}");
}

#[test]
fn a_request_takes_either_decimal_mark() {
    let mut stage = Stage::open("scenario=village&set=god.ahead=1");
    for (request, says) in
        [("harvest 0,5", "harvest to 0.5."), ("give 1,200 wood", "Give 1,200 wood")]
    {
        stage.god.command(&stage.run, request, None);
        let offer = text(&stage.tidings().offer.unwrap().says);
        assert!(offer.contains(says), "{offer}");
    }
    let mut stage = Stage::open(GLOBE);
    stage.god.wish(&stage.run, "", wish("climate", "", "10,5; 20,5", None), None);
    let said = stage.tidings().offer.map_or_else(|| stage.said(), |offer| text(&offer.says));
    assert!(said.contains("10.5, 20.5"), "{said}");
}

#[test]
fn a_name_brings_her_reasons_and_a_formula_its_value() {
    let mut stage = Stage::open("scenario=tribe");
    stage.pass(HOUR);
    let said = stage.ask(&format!("what is {} up to?", stage.name(3).to_lowercase()));
    println!("{said}");
    assert!(said.contains("because") && said.contains("Scores: "), "{said}");
    assert_eq!(links(&stage.last().spans)[0], Subject::Person(3));
    assert_eq!(stage.ask("count(people) / 2"), "count(people) / 2 = 12");
    assert!(stage.ask("Who is the most curious?").starts_with("Highest curiosity: "));
    assert!(stage.ask("Is it nice there?").starts_with("Without a model"));
}

#[test]
fn the_digest_is_read_every_few_seconds_and_stays_short_in_a_crowd() {
    let mut stage = Stage::open(
        "scenario=tribe&set=village.people=100&set=village.settlements=5&set=god.ahead=1",
    );
    let mut digests = Vec::new();
    for _ in 0..10 {
        stage.pass(60);
        stage.god.ponder(&stage.run, stage.now, &mut |_| true);
        digests.push(text(&stage.tidings().digest));
    }
    digests.dedup();
    assert_eq!(digests.len(), 4);
    assert!(digests.iter().all(|digest| digest.contains("500 people") && digest.len() < 500));
}
