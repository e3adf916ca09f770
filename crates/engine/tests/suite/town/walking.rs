//! Ground that changes under those who walk on it.

use hexfolk_village::Look;
use serde_json::json;

use super::*;

/// A Builder on her way east to a hut whose wood is staged.
fn on_her_way(changes: Value) -> (Run, u32) {
    let mut run = hamlet(changes);
    let hut = run.build("hut", [15, 0]);
    run.stock(hut, "wood", 10);
    run.until("count(people, hex.east = 7)");
    (run, hut)
}

fn ground(run: &Run, person: u32) -> (Look, bool) {
    let scene = run.village().scene();
    let cell = scene.grid().cell_at(scene.person(person).unwrap().at()).unwrap();
    (scene.look(cell), scene.building_at(cell).is_some_and(|building| building.progress.is_none()))
}

/// Rings her with water, leaving her own hex dry.
fn wall_in(run: &mut Run, thickness: u32) {
    let grid = run.village().scene().grid();
    let own = grid.cell_at(run.village().scene().person(0).unwrap().at()).unwrap();
    let offsets = |cell| {
        grid.col_row(cell)
            .into_iter()
            .zip(PLAZA)
            .map(|(at, plaza)| at - plaza)
            .collect::<Vec<_>>()
            .try_into()
            .unwrap()
    };
    let ring = grid.cells().filter(|&cell| {
        cell != own && grid.centre(cell).distance(grid.centre(own)) <= thickness as f32 + 0.1
    });
    run.lay("pond", &ring.map(offsets).collect::<Vec<[i32; 2]>>(), 0);
}

#[test]
fn a_walker_who_is_walled_in_keeps_her_action_and_goes_on_when_freed() {
    let (mut run, hut) = on_her_way(json!({}));
    wall_in(&mut run, 4);
    let (at, queue) = (run.hers("x"), run.queue(0));
    run.pass(20 * SECOND);
    assert_eq!((run.hers("x"), run.queue(0), ground(&run, 0)), (at, queue, (Look::Meadow, false)));
    assert!(run.why(0).sentence.contains("with no way through"));
    run.lay("meadow", &[[7, 0]], 5);
    run.until_built(hut);
}

#[test]
fn the_watchdog_frees_her_if_safe_ground_is_within_its_rings() {
    let (mut run, hut) = on_her_way(json!({}));
    wall_in(&mut run, 1);
    run.pass(2 * SECOND);
    assert_eq!(run.hers("hex.east"), 7.0);
    while run.of_building(hut, "stage = \"standing\"") == 0.0 {
        run.advance();
        assert!(ground(&run, 0) == (Look::Meadow, false) && run.step() < DAY);
    }
}

#[test]
fn with_no_safe_ground_at_all_she_stays_keeps_her_action_and_is_tried_again() {
    let (mut run, hut) = on_her_way(json!({}));
    run.lay("pond", &[[7, 0]], 5);
    let (at, queue) = (run.hers("x"), run.queue(0));
    run.pass(10 * SECOND);
    assert_eq!((run.hers("x"), run.queue(0), ground(&run, 0).0), (at, queue, Look::Pond));
    run.lay("meadow", &[[9, 0], [10, 0], [11, 0], [12, 0]], 0);
    run.pass(SECOND);
    assert_eq!(ground(&run, 0), (Look::Meadow, false));
    run.until_built(hut);
}

#[test]
fn someone_far_from_safe_ground_is_put_where_she_lives() {
    let (mut run, _) = on_her_way(
        json!({ "buildings": { "house": { "count": 1, "where": "(east < 0) / remoteness" } } }),
    );
    run.lay("pond", &[[7, 0]], 5);
    assert!(
        ground(&run, 0) == (Look::Meadow, false)
            && run.hers("hex.east") < 0.0
            && run.hers("action = \"build\"") == 1.0
    );
}

#[test]
fn a_site_blocks_nobody_and_a_building_finished_on_a_path_is_walked_round() {
    let errand = json!({ "score": "500 * (id = 1 and step > 700)", "workflow": [{ "do": "wait", "at": "centre" }] });
    // The hut is finished as he draws near it, as he crosses it, and after he has passed.
    let crossings = [7, 8, 10, 12, 14].map(|start| {
        let mut run = hamlet(json!({ "actions": { "errand": errand }, "jobs": { "builder": { "suits": "id = 0" } }, "buildings": { "hut": { "work": 1.5 } } }));
        let hut = run.build("hut", [0, 6]);
        run.add_person([0, start]);
        run.pass(580);
        run.stock(hut, "wood", 10);
        let mut crossed = false;
        while run.of_person(1, "action = \"errand\" and pose = \"standing\"") == 0.0 || run.of_building(hut, "stage = \"site\"") == 1.0 {
            run.advance();
            crossed |= run.of_person(1, "hex.id") == run.of_building(hut, "hex.id");
            assert!(ground(&run, 1) == (Look::Meadow, false) && run.step() < DAY);
        }
        crossed
    });
    assert!(crossings.contains(&true) && crossings.contains(&false), "{crossings:?}");
}

#[test]
fn searches_wait_while_the_regions_are_rebuilt_and_a_restored_state_agrees() {
    let mut run = hamlet(json!({}));
    for south in -3..=3 {
        run.order(json!({ "type": "terraform", "terrain": "pond", "at": at([5, south]) })).unwrap();
    }
    let hut = run.build("hut", [9, 0]);
    run.stock(YARD, "wood", 10);
    let mut restored = run.village().clone();
    while run.of_building(hut, "stage = \"standing\"") == 0.0 {
        restored = restored.round_trip();
        (0..17).for_each(|_| restored.advance());
        run.pass(17);
        assert!(
            restored.hash() == run.village().hash()
                && ground(&run, 0) == (Look::Meadow, false)
                && run.step() < 2 * DAY
        );
    }
    assert_eq!(run.value("count(hexes, terrain = \"pond\")"), 7.0);
}
