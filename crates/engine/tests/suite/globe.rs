//! The built-in worlds. `cargo test --release -- --ignored` runs the long ones over ten seeds.

use hexfolk_engine::Run;
use hexfolk_terms::Subject;

use crate::stage::*;

const AUSTRALIA: &str = "latitude < -11 and latitude > -39 and longitude > 113 and longitude < 154";

/// The least-squares slope of distance from the Levant over the date of arrival, in km a year.
const FRONT_SPEED: &str = include_str!("../../../../tests/bench/front-speed.txt");

fn peopled(run: &Run, place: &str) -> f64 {
    run.value(&format!("mean(hexes, people > 0, capacity > 200 and {place})"))
}

#[test]
fn the_earth_has_the_heights_and_climates_of_real_places() {
    for resolution in [3, 4] {
        let run = open(&format!("#scenario=earth&set=world.resolution={resolution}"));
        for (latitude, longitude, height, warmth, rain, terrains) in [
            (51.5, -0.5, 84.0, 10.9, 736.0, "woodland forest grassland"),
            (30.5, 31.5, 76.0, 22.3, 33.0, "desert shrubland"),
            (-2.8, -60.3, 42.0, 26.8, 3_022.0, "rainforest"),
            (62.0, 129.7, 153.0, -8.4, 282.0, "taiga"),
            (29.7, 91.1, 4_594.0, 2.2, 865.0, "grassland tundra"),
        ] {
            let cell = run.globe().cell_at(latitude, longitude).unwrap();
            let of = |name: &str| run.value(&format!("sum(hexes, {name}, id = {cell})"));
            assert_near(of("elevation"), height, 120.0 + 0.15 * height);
            assert_near(of("temperature"), warmth, 3.5);
            assert_near(of("rainfall"), rain, 30.0 + 0.4 * rain);
            assert!(
                terrains.split(' ').any(|terrain| of(&format!("terrain = \"{terrain}\"")) == 1.0),
                "{latitude}, {longitude}"
            );
            assert!((90.0..280.0).contains(&of("sunshine")) && of("biomass") > 0.0);
        }
        assert_near(run.value("mean(hexes, land)"), 0.295, 0.02);
        assert_eq!(
            run.value("count(hexes, latitude < -86 and (terrain != \"ice\" or biomass > 0))"),
            0.0
        );
    }
}

fn tell_the_story_of_earth(seed: u32) {
    let (mut run, mut leaders, mut falls) =
        (open(&format!("#scenario=earth&seed={seed}")), Vec::new(), 0);
    assert_near(run.value("mean(populations, longitude)"), 36.5, 1.0);
    for _ in 0..10 {
        run.pass(200);
        leaders.push(run.scale().world().unwrap().summary(0).powers[0].subject);
        falls = run
            .chronicle()
            .iter()
            .filter(|entry| entry.kind == "conquest" && entry.importance > 1)
            .count();
    }
    for continent in [
        "latitude < -15 and longitude > 10 and longitude < 40",
        "latitude > 40 and longitude > -10 and longitude < 40",
        "latitude > 20 and longitude > 100 and longitude < 130",
        "latitude > 25 and latitude < 55 and longitude > -125 and longitude < -70",
        "latitude < -10 and longitude > -80 and longitude < -35",
        AUSTRALIA,
    ] {
        assert!(peopled(&run, continent) > 0.9, "seed {seed}: {continent}");
    }
    leaders.dedup();
    let (identities, empires) =
        (run.value("count(identities)"), run.value("count(identities, groups > 100)"));
    let largest = run.value("max(identities, size) / sum(identities, size)");
    println!(
        "seed {seed}: {identities} identities, {empires} of over 100 hexes, the largest with {largest:.2}; {} leaders, {falls} falls",
        leaders.len()
    );
    assert!(
        (8.0..300.0).contains(&identities)
            && empires >= 5.0
            && largest < 0.5
            && leaders.len() >= 4
            && falls >= 5,
        "seed {seed}"
    );
}

#[test]
fn people_fill_the_continents_and_empires_rise_and_fall() {
    tell_the_story_of_earth(101);
}

#[test]
#[ignore = "a sweep that takes a minute or more"]
fn earth_is_worth_watching_on_ten_seeds() {
    (101..=110).for_each(tell_the_story_of_earth);
}

#[test]
fn australia_stays_empty_without_sea_journeys() {
    let mut run = open("#scenario=earth&set=world.populations.seamigrate=null");
    run.pass(1_500);
    assert!(
        peopled(&run, "latitude > 5 and latitude < 30 and longitude > 98 and longitude < 106")
            > 0.9
    );
    assert_eq!(peopled(&run, AUSTRALIA), 0.0);
}

#[test]
fn farming_crosses_europe_at_the_rate_that_radiocarbon_gives() {
    for seed in 101..=105 {
        let mut run = open(&format!("#scenario=farmers&seed={seed}"));
        run.pass(320);
        assert!(
            (0.6..=1.3).contains(&run.value(FRONT_SPEED))
                && run.value("mean(hexes, arrival > 0, europe)") > 0.8,
            "seed {seed}"
        );
    }
}

#[test]
fn planets_differ_by_seed_and_have_seas_climates_and_peoples_far_apart() {
    let lands = [1, 2, 3, 4].map(|seed| {
        let run = open(&format!("#scenario=planet&seed={seed}"));
        for terrain in ["ice", "desert", "forest", "rainforest", "taiga"] {
            assert!(
                run.value(&format!("count(hexes, terrain = \"{terrain}\")")) > 20.0,
                "seed {seed}: {terrain}"
            );
        }
        assert!(
            run.value("count(identities)") == 3.0
                && run.value("min(populations, capacity)") > 300.0
        );
        run.value("mean(hexes, land)")
    });
    assert!(
        lands.iter().all(|land| (0.15..0.5).contains(land))
            && lands.array_windows().all(|[one, next]| one != next),
        "{lands:?}"
    );
}

#[test]
fn everything_links_to_everything_and_looking_changes_nothing() {
    let (mut run, mut alone) = (open("#scenario=earth"), open("#scenario=earth"));
    run.pass(500);
    let (mut seen, mut next) =
        (vec![Subject::Identity(0), run.scale().world().unwrap().summary(0).powers[0].subject], 0);
    while let Some(&subject) = seen.get(next).filter(|_| next < 300) {
        let card = run.scale().card(subject, 3).unwrap_or_else(|| panic!("{subject} has no card"));
        let links = card
            .tabs
            .iter()
            .flat_map(|tab| &tab.sections)
            .flat_map(|section| &section.rows)
            .filter_map(|row| row.link);
        seen.extend(links.filter(|link| !seen.contains(link)).collect::<Vec<_>>());
        next += 1;
    }
    assert!(seen.iter().any(|subject| matches!(subject, Subject::Hex(_))) && seen.len() >= 300);
    run.scale().world().unwrap().poll("zeal * random()").unwrap();
    run.seek(123).unwrap();
    run.seek(520).unwrap();
    alone.pass(520);
    assert_eq!(run.hash(), alone.hash());
}
