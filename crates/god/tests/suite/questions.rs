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
