//! The chronicle, its stories, and notes.

use hexfolk_engine::{Entry, Link, Run, View};
use hexfolk_terms::Subject;
use serde_json::json;

use crate::stage::*;

fn of_kind<'a>(run: &'a Run, kind: &str) -> Vec<&'a Entry> {
    run.chronicle().iter().filter(|entry| entry.kind == kind).collect()
}

fn starving() -> Run {
    let mut run = open("#scenario=tribe&set=village.needs.hunger.change=-9");
    run.pass(2 * DAY);
    run
}

#[test]
fn an_entry_has_its_very_step_and_is_written_once_however_often_it_is_played() {
    let mut run = starving();
    let (entries, first) = (run.chronicle().to_vec(), of_kind(&run, "death")[0].step);
    assert_eq!(of_kind(&run, "death").len() as f64, run.value("deaths"));
    run.seek(first - 1).unwrap();
    assert_eq!(run.value("deaths"), 0.0);
    run.pass(1);
    assert!(run.value("deaths") > 0.0);
    (run.step()..2 * DAY).for_each(|_| run.advance());
    assert_eq!(run.chronicle(), entries);
    assert_eq!(Run::load(&run.save(View::default()).unwrap()).unwrap().0.chronicle(), entries);

    run.seek(first - 1).unwrap();
    run.set("noise", json!(1));
    assert!(of_kind(&run, "death").is_empty());
    run.return_to_old_future();
    assert_eq!(run.chronicle(), entries);
}

#[test]
fn a_persons_story_tells_only_of_her() {
    let run = starving();
    let death = of_kind(&run, "death")[0];
    let story = run.story(Some(death.about[0]));
    let sentences: Vec<_> = story.chapters.iter().flat_map(|chapter| &chapter.sentences).collect();
    assert!(sentences.iter().all(|sentence| sentence.text.contains(&story.title)), "{story:?}");
    assert_eq!(
        sentences.last().map(|last| (last.step, &last.text)),
        Some((death.step, &death.text))
    );
}

#[test]
fn a_title_and_notes_travel_in_links_and_stories_and_leave_the_hash_alone() {
    let mut run = starving();
    let hash = run.hash();
    run.notes_mut().set_title("Lean <b>years</b> & more").unwrap();
    run.notes_mut().pin(600, "Watch: 100% [hungry](x)").unwrap();
    assert_eq!(hexfolk_engine::Notes::default().pin(1, &format!(" {}\n", "x".repeat(500))), Ok(()));
    assert!(run.notes_mut().pin(1, &"x".repeat(501)).unwrap_err().to_string().contains("500"));

    let link = Link::parse(&run.link(View::default(), false).to_string()).unwrap();
    let mut shared = Run::open(&link).unwrap();
    shared.seek(2 * DAY).unwrap();
    assert_eq!((shared.hash(), shared.notes()), (hash, run.notes()));
    assert_eq!(
        [599, 600, 699, 700].map(|step| shared.notes().at(step, 100).is_some()),
        [false, true, true, false]
    );
    let story = shared.story_as_markdown(None, Some("here"));
    assert!(story.starts_with("# Lean \\<b\\>years\\</b\\> \\& more\n"), "{story}");
    assert!(
        story.contains("\n> Watch: 100% \\[hungry\\](x)\n") && story.contains("Nobody was left."),
        "{story}"
    );
}

#[test]
fn a_world_tells_of_foundings_splits_conquests_and_landfalls() {
    let mut run = open("#scenario=earth&set=world.resolution=2&seed=1");
    assert!(run.chronicle()[0].text.starts_with("The Oru began at "));
    run.pass(1_200);
    let count = |kind| of_kind(&run, kind).len() as f64;
    assert!(count("conquest") > 0.0 && count("landfall") > 0.0);
    assert_eq!(
        1.0 + count("split") - count("conquest") - count("extinction"),
        run.value("count(identities)")
    );
    assert_eq!(run.story(Some(Subject::Identity(0))).chapters[0].sentences[0].step, 0);

    let landfall = of_kind(&run, "landfall")[0].clone();
    let Subject::Hex(hex) = landfall.about[1] else { panic!("a landfall has its place") };
    let settled = [landfall.step - 1, landfall.step].map(|step| {
        run.seek(step).unwrap();
        run.value(&format!("sum(hexes, people, id = {hex}) > 0"))
    });
    assert_eq!(settled, [0.0, 1.0]);

    run.order(json!({ "type": "place_population", "at": [40, -4], "name": "Iberi" })).unwrap();
    assert_eq!(of_kind(&run, "founding").len(), 2);
    run.undo();
    assert_eq!(of_kind(&run, "founding").len(), 1);
}
