//! What emerges in whole orchards, over twenty seeds.

use hexfolk_engine::Run;
use hexfolk_village::{Subject, Village};

use crate::stage::*;

fn orchards(settings: &str) -> impl Iterator<Item = Run> {
    (101..=120).map(move |seed| open(&format!("#scenario=orchard&seed={seed}{settings}")))
}

/// The share that were rotten of her first three apples, and of those after her twentieth.
fn rotten_shares(settings: &str) -> [f64; 2] {
    let mut sums = [0.0; 2];
    for mut run in orchards(settings) {
        let rotten = [3, 20, 70].map(|bites| {
            while run.value("rotten.apple + made.apple") < f64::from(bites) {
                assert!(run.step() < 60 * DAY);
                run.pass(SECOND);
            }
            run.value("rotten.apple")
        });
        sums = [sums[0] + rotten[0] / 3.0, sums[1] + (rotten[2] - rotten[1]) / 50.0];
    }
    sums.map(|sum| sum / 20.0)
}

#[test]
fn rotten_bites_fall_with_experience_and_do_not_when_learning_is_off() {
    let (on, off) = (
        rotten_shares(""),
        rotten_shares(
            "&set=village.knowledge.learning.sweet=0&set=village.knowledge.learning.rotten=0",
        ),
    );
    println!("rotten, early and late: learning {on:.3?}, not learning {off:.3?}");
    assert!(on[1] < 0.7 * on[0] && off[1] > 0.8 * off[0] && off[1] > 2.0 * on[1]);
}

#[derive(Debug, Default)]
struct Diary {
    retried: u32,
    forgiven: u32,
    ate_from_store: u32,
    passed_apples: u32,
    walks: u32,
    /// Errands to explore, those to a hill or a mountain, and the share of known ground that is such.
    scouted: [f64; 3],
}

/// Follows her for some days, and fails if she ever makes for anything that she does not know.
fn follow(village: &mut Village, days: u32, diary: &mut Diary) {
    let (mut goal, mut shunned) = (None, Vec::new());
    for _ in 0..days * DAY {
        village.advance();
        for event in village.take_events().into_iter().filter(|event| event.kind == "lesson") {
            if event.text.ends_with("forgave it.") {
                diary.forgiven += 1
            } else {
                shunned.push((event.about[1], village.tick()))
            }
        }
        let (scene, value) = (village.scene(), |formula: &str| village.evaluate(formula).unwrap());
        let (true, Some(cell)) = (std::mem::replace(&mut goal, scene.goal(0)) != goal, goal) else {
            continue;
        };
        let (belief, her) = (scene.belief(Subject::Person(0)).unwrap(), scene.person(0).unwrap());
        let (known, far) = (belief.nodes(), |cell| scene.grid().centre(cell).distance(her.at()));
        let doing = |action: &str| value(&format!("count(people, action = \"{action}\")")) == 1.0;
        assert!(belief.has_seen(cell), "tick {}", village.tick());
        diary.walks += 1;
        diary.ate_from_store += u32::from(doing("eat"));
        if doing("explore") {
            let high = |cell| f64::from(u8::from(scene.elevation(cell) > 235.0));
            let seen = Vec::from_iter(
                scene.grid().cells().step_by(7).filter(|&cell| belief.has_seen(cell)).map(high),
            );
            let [all, up, ground] = diary.scouted;
            diary.scouted =
                [all + 1.0, up + high(cell), ground + seen.iter().sum::<f64>() / seen.len() as f64];
        } else if let Some(node) = scene.node_at(cell) {
            assert!(known.iter().any(|known| known.node.id == node.id), "tick {}", village.tick());
            let long_shunned = |(tree, since): &mut (Subject, u32)| {
                *tree == Subject::Node(node.id) && village.tick() > *since + 3 * DAY
            };
            diary.retried += shunned.extract_if(.., long_shunned).count() as u32;
            let mut trusted =
                known.iter().filter(|tree| tree.score >= Some(0.5) && tree.level >= Some(0.34));
            diary.passed_apples += u32::from(
                her.icon() == Some("item-fish")
                    && trusted.any(|tree| far(tree.node.cell) < far(cell)),
            );
        }
    }
}

#[test]
fn she_retries_stores_scouts_and_fishes_unbidden_and_goes_nowhere_unknown() {
    let diaries = Vec::from_iter(orchards("").map(|run| {
        let (mut village, mut diary) = (run.village().clone(), Diary::default());
        follow(&mut village, 40, &mut diary);
        assert_eq!(village.people(), 1);
        diary
    }));
    let seeds = |count: fn(&Diary) -> u32| diaries.iter().filter(|diary| count(diary) > 0).count();
    let counts = [
        seeds(|d| d.retried),
        seeds(|d| d.forgiven),
        seeds(|d| d.ate_from_store),
        seeds(|d| d.passed_apples),
    ];
    let [errands, up, ground] =
        [0, 1, 2].map(|index| diaries.iter().map(|diary| diary.scouted[index]).sum::<f64>());
    println!(
        "seeds of 20 that retried, forgave, ate from the store, passed apples to fish: {counts:?}; {} walks; {:.2} of scouting is to high ground, which is {:.2} of known ground",
        diaries.iter().map(|diary| diary.walks).sum::<u32>(),
        up / errands,
        ground / errands
    );
    assert!(counts[0] >= 14 && counts[1] >= 8 && counts[2] == 20 && counts[3] >= 18);
    assert!(up > 2.0 * ground);
}

#[test]
fn she_gives_fishing_up_when_fish_are_made_worthless() {
    let mut fish = [0.0; 2];
    for mut run in orchards("") {
        run.pass(6 * DAY);
        run.set("items.fish.restores.hunger", 0.1.into());
        run.pass(DAY);
        let before = run.value("made.fish");
        run.pass(6 * DAY);
        fish = [fish[0] + before, fish[1] + run.value("made.fish") - before];
    }
    println!("fish caught in the week before and the week after: {fish:?}");
    assert!(fish[0] > 40.0 && fish[1] == 0.0);
}

#[test]
fn seeds_give_every_terrain_and_both_rich_starts_and_food_deserts() {
    let mut food = Vec::new();
    for run in orchards("") {
        assert_eq!(run.value("count(hexes)"), 10_000.0);
        for terrain in ["meadow", "forest", "hill", "mountain", "pond"] {
            assert!(
                run.value(&format!("count(hexes, terrain = \"{terrain}\")")) > 20.0,
                "{terrain}"
            );
        }
        food.push(run.value("count(nodes, item != \"stick\" and hex.remoteness < 10)") as u32);
    }
    food.sort_unstable();
    assert!(food[19] >= 3 * food[0], "{food:?}");
}

#[test]
fn a_mind_stays_the_same_size_however_long_she_lives() {
    let mut run =
        open("#scenario=orchard&seed=1&set=village.people=12&set=village.needs.hunger.change=-0.2");
    run.pass(40 * DAY);
    assert!(
        run.value("max(people, knows.apple + knows.fish + knows.berries + knows.stick)") <= 16.0
    );
    let longest = |heading: &str| {
        let tabs = (0..12).flat_map(|id| run.village().card(Subject::Person(id)).unwrap().tabs);
        let sections =
            tabs.flat_map(|tab| tab.sections).filter(|section| section.heading.ends_with(heading));
        sections.map(|section| section.rows.len()).max()
    };
    assert_eq!([longest("by tasting"), longest("feelings for")], [Some(16), Some(8)]);
}
