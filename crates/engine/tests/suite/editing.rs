//! The map editor, at both scales.

use hexfolk_engine::{Command, Run, Sent};
use hexfolk_village::Look;
use hexfolk_world::{Globe, Import};
use serde_json::{Value, json};

use crate::stage::*;

fn stroke(property: &str, along: &[u32], radius: u32, value: Value) -> Value {
    json!({ "type": "paint", "property": property, "along": along, "radius": radius, "value": value })
}

#[test]
fn a_brush_covers_its_rings_and_smoothing_takes_the_neighbours_mean() {
    let mut run = plain(json!({}));
    run.order(stroke("lure", &[1_000], 2, json!(6))).unwrap();
    assert_eq!(run.value("count(hexes, lure = 6)"), 19.0);
    run.paint("LURE", 1_000, json!(600));
    let next = run.globe().neighbours(1_000)[0];
    run.order(json!({ "type": "smooth", "property": "lure", "along": [1_000, next] })).unwrap();
    assert_eq!(
        [1_000, next].map(|cell| run.value(&format!("sum(hexes, lure, id = {cell})"))),
        [6.0, 105.0]
    );
}

#[test]
fn a_desert_painted_green_feeds_people_and_shores_follow_the_sea() {
    let mut run = open("#scenario=earth");
    let sahara = run.globe().cell_at(23.0, 10.0).unwrap();
    let of = |run: &Run, name: &str| run.value(&format!("sum(hexes, {name}, id = {sahara})"));
    let (barren, shores) = (of(&run, "capacity"), run.value("count(hexes, shore)"));
    run.paint("terrain", sahara, json!("woodland"));
    let wooded = of(&run, "capacity");
    run.paint("rainfall", sahara, json!(1_200));
    assert!(
        barren < 100.0
            && wooded > 1_000.0
            && of(&run, "capacity") > wooded + 500.0
            && of(&run, "biomass") > 1_500.0
    );
    run.paint("terrain", sahara, json!("sea"));
    assert_eq!([run.value("count(hexes, shore)") - shores, of(&run, "capacity")], [6.0, 0.0]);
}

#[test]
fn those_whose_land_is_flooded_move_to_the_nearest_shore() {
    let mut run = plain(json!({}));
    run.settle("Oru", 1_000, 50.0);
    run.order(stroke("terrain", &[1_000], 1, json!("sea"))).unwrap();
    assert_eq!(run.value("sum(populations, size, shore)"), 50.0);
}

#[test]
fn undo_and_redo_walk_back_and_forth_through_the_commands() {
    let (mut run, mut hashes) = (open("#scenario=planet&set=world.resolution=2"), Vec::new());
    run.pass(25);
    for cell in [10, 900, 2_000] {
        hashes.push(run.hash());
        run.order(stroke("terrain", &[cell], 3, json!("wetland"))).unwrap();
    }
    let painted = run.hash();
    for hash in hashes.iter().rev() {
        let step = run.undo().unwrap();
        run.seek(step).unwrap();
        assert_eq!((&run.hash(), step), (hash, 25));
    }
    assert_eq!((run.undo(), run.undoable()), (None, [false, true]));
    (0..3).for_each(|_| assert_eq!(run.redo(), Ok(Sent::Applied)));
    assert_eq!((run.hash(), run.undoable()), (painted, [true, false]));

    run.pass(30);
    let later = run.hash();
    assert_eq!(run.undo(), Some(25));
    let horizon = run.return_to_old_future().unwrap();
    run.seek(horizon).unwrap();
    assert_eq!(run.hash(), later);
}

#[test]
fn properties_come_and_go_at_both_scales_unless_a_formula_uses_them() {
    for (mut run, scale, used) in [
        (open("#scenario=earth&set=world.resolution=2"), "world", "rainfall"),
        (tribe("edit"), "village", "elevation"),
    ] {
        run.pass(20);
        let hash = run.hash();
        let set = |name: &str, value: Value| json!({ "type": "set", "path": format!("{scale}.hexes.{name}"), "value": value });
        assert_eq!(
            run.order(set("gold", json!({ "order": 0, "start": "3 * land", "range": [0, 9] }))),
            Ok(Sent::Applied)
        );
        assert_eq!(
            run.scale().survey("gold").unwrap().iter().sum::<f64>(),
            run.value("3 * count(hexes, land)")
        );
        run.order(set("gold.colours", json!(["#000000", "#ffd700"]))).unwrap();
        assert_eq!(run.scale().hex_legends()[1].colours[1], "#ffd700");
        run.order(set("gold", Value::Null)).unwrap();
        assert!(
            run.order(set(used, Value::Null))
                .unwrap_err()
                .to_string()
                .contains(&format!("unknown name `{used}`"))
        );
        assert_eq!(run.hash(), hash);
    }
}

#[test]
fn water_painted_across_a_village_turns_walkers_aside_and_drowns_nobody() {
    let mut run = tribe("flood");
    run.pass(900);
    let width = run.village().scene().grid().width;
    let across: Vec<u32> = (8..36).map(|col| 27 * width + col).collect();
    run.order(stroke("terrain", &across, 2, json!("pond"))).unwrap();
    assert!(run.value("count(hexes, terrain = \"pond\" and row = 27 and biomass = 0)") > 15.0);
    for _ in 0..300 {
        let scene = run.village().scene();
        assert!(
            scene
                .people()
                .all(|person| scene.look(scene.grid().cell_at(person.at()).unwrap()) != Look::Pond)
        );
        run.pass(7);
    }
    assert_eq!(run.value("count(buildings, not hex.land) + count(nodes, not hex.land)"), 0.0);
}

fn layer(property: &str, resolution: u32, value: impl Fn([f64; 2]) -> Option<f64>) -> Import {
    let globe = Globe::of(resolution).unwrap();
    Import::new(
        property,
        &globe,
        &Vec::from_iter(
            (0..globe.count() as u32).map(|cell| value(Globe::degrees(globe.centre(cell)))),
        ),
    )
}

#[test]
fn an_import_adds_its_property_keeps_what_it_lacks_and_travels_in_a_link() {
    let mut run = plain(json!({ "hexes": { "lure": { "start": -1 } } }));
    run.send(Command::Import(layer("lure", 3, |[latitude, _]| {
        (latitude > 0.0).then_some(latitude)
    })))
    .unwrap();
    run.send(Command::Import(layer("ore", 2, |[_, longitude]| Some(longitude.round())))).unwrap();
    assert!(run.value("max(hexes, abs(lure - latitude), latitude > 1)") < 1.0);
    assert_eq!(
        run.value("mean(hexes, lure, latitude < -1) + count(hexes, ore != round(longitude))"),
        -1.0
    );
    assert_eq!(open(&format!("#{}", run.link(Default::default(), false))).hash(), run.hash());
}

#[test]
fn a_heightmap_can_have_its_land_terrain_and_climate_derived() {
    let mut run = open("#scenario=earth&set=world.resolution=2");
    let heights = layer("elevation", 2, |[_, longitude]| {
        Some(if (-150.0..-120.0).contains(&longitude) { 200.0 } else { -900.0 })
    });
    run.send(Command::Import(Import { derive: true, ..heights })).unwrap();
    assert_near(run.value("mean(hexes, land)"), 1.0 / 12.0, 0.005);
    assert!(run.value("count(hexes, terrain = \"rainforest\") * count(hexes, terrain = \"ice\") * min(populations, land)") > 0.0);
}

#[test]
fn a_bad_edit_says_why_and_changes_nothing() {
    let mut run = open("#scenario=earth&set=world.resolution=2");
    let (hash, sunk) =
        (run.hash(), Import { derive: true, ..layer("elevation", 2, |_| Some(-5.0)) });
    let import = |layer: Import| json!({ "type": "import", "layer": layer });
    for (command, cause) in [
        (import(sunk.clone()), "the whole globe would be sea"),
        (
            import(Import { codes: "AAAA".to_owned(), property: "new".to_owned(), ..sunk.clone() }),
            "import.codes: they are damaged",
        ),
        (import(layer("rainfall", 2, |_| None)), "it has a value for no hex"),
        (import(layer("terrain", 2, |_| Some(4.0))), "none is given for the value 4"),
        (stroke("terrain", &[5, 5_800], 60, json!("sea")), "the whole globe would be sea"),
        (stroke("rainfal", &[5], 0, json!(1)), "did you mean `rainfall`?"),
        (stroke("terrain", &[5], 0, json!(1)), "terrain is a name"),
        (stroke("rainfall", &[5], 0, json!(1e300)), "too large"),
        (stroke("rainfall", &[99_999], 0, json!(1)), "there is no hex 99999"),
        (json!({ "type": "place_population", "at": [0, -30] }), "is at sea"),
        (json!({ "type": "place_population", "at": [91, 0] }), "is not a latitude and a longitude"),
        (json!({ "type": "place_population", "at": [0, 25], "colour": "red" }), "is not a colour"),
        (
            json!({ "type": "place_person", "at": [1, 1] }),
            "`place_person` does not apply to a world",
        ),
        (json!({ "type": "set", "path": "village.noise", "value": 0 }), "one or the other"),
        (
            json!({ "type": "set", "path": "world.populations.size", "value": null }),
            "there is no property `size`",
        ),
        (
            json!({ "type": "set", "path": "world.populations.rainfall", "value": { "start": 0 } }),
            "already means something",
        ),
    ] {
        let fault = run.order(command).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
        assert_eq!(
            (run.hash(), run.scale().hex_legends().len(), run.undoable()),
            (hash.clone(), 7, [false, false])
        );
    }
}
