//! What a town's work and family life look like.

use hexfolk_engine::{Command, Link, Run, Source, built_ins};
use hexfolk_view::{
    Area, Camera, Chunk, Climate, Detail, Frame, HEX_WIDTH, Op, Sketch, Sprite, Stamp,
};
use hexfolk_village::{Cell, Figure, Pose, Scene, Subject, Vec2};
use serde_json::{Value, json};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn town(village: Value) -> Run {
    let scenario = Source::File(json!({ "extends": "town", "village": village }));
    Run::open(&Link { scenario, ..Link::default() }).unwrap()
}

fn scene(run: &Run) -> Scene<'_> {
    run.scale().village().unwrap().scene()
}

fn order(run: &mut Run, command: Value) -> bool {
    run.send(Command::parse(&command.to_string()).unwrap()).is_ok()
}

/// Advances until something is found, for at most five days.
fn until<T>(run: &mut Run, mut find: impl FnMut(Scene) -> Option<T>) -> T {
    let found = (0..36_000).find_map(|_| {
        run.advance();
        find(scene(run))
    });
    found.expect("it never happened")
}

fn someone(run: &mut Run, test: impl Fn(Figure) -> bool) -> u32 {
    until(run, |scene| scene.people().find(|&person| test(person)).map(Figure::id))
}

/// A stage unit is a pixel, and the point is in the middle of the screen.
fn over(scene: Scene, point: Vec2) -> Camera {
    let mut camera = Camera::opening(scene, SCREEN);
    camera.set_pose([point.x, point.y, HEX_WIDTH]);
    camera
}

/// The stamps of a sketch that are anchored within `reach` of a point, with their offsets from it.
fn stamps(sketch: &Sketch, about: Vec2, reach: f32) -> Vec<(Stamp, Vec2)> {
    let all = sketch.ops().iter().filter_map(|op| match *op {
        Op::Stamp(stamp, at, _) => Some((stamp, at - about)),
        _ => None,
    });
    all.filter(|(_, offset)| offset.length() <= reach).collect()
}

fn count(stamps: &[(Stamp, Vec2)], sprite: Sprite) -> usize {
    stamps.iter().filter(|(stamp, _)| stamp.sprite() == sprite).count()
}

fn life(scene: Scene, point: Vec2, reach: f32) -> Vec<(Stamp, Vec2)> {
    let camera = over(scene, point);
    stamps(&Frame::still(scene, &camera).life(), camera.stage().centre(), reach)
}

/// What floats straight above a point.
fn floating(scene: Scene, point: Vec2) -> Vec<(Stamp, Vec2)> {
    let mut found =
        stamps(&Frame::still(scene, &over(scene, point)).overlay(), SCREEN / 2.0, 120.0);
    found.retain(|(_, offset)| offset.x.abs() < 0.1 && offset.y < -20.0);
    found
}

/// Her own sprite, if she is drawn.
fn body(person: Figure, scene: Scene) -> Option<Stamp> {
    life(scene, person.at(), 0.01).first().map(|&(stamp, _)| stamp)
}

fn chunk(scene: Scene, cell: Cell) -> Chunk {
    let middle = over(scene, scene.grid().centre(cell)).stage().centre();
    Chunk {
        area: Area { min: middle - 8.0, max: middle + 8.0 },
        detail: Detail::Village,
        fog: false,
        climate: Climate::of(scene),
    }
}

fn painted(scene: Scene, cell: Cell, reach: f32) -> Vec<(Stamp, Vec2)> {
    let chunk = chunk(scene, cell);
    stamps(&chunk.sketch(scene), chunk.area.centre(), reach)
}

fn building(scene: Scene, sprite: &str) -> Cell {
    let is_it = |&cell: &Cell| scene.building_at(cell).is_some_and(|found| found.sprite == sprite);
    scene.grid().cells().find(is_it).unwrap()
}

fn site(scene: Scene) -> (u32, Cell) {
    let mut buildings = scene.grid().cells().filter_map(|cell| scene.building_at(cell));
    buildings.find(|found| found.progress.is_some()).map(|found| (found.id, found.cell)).unwrap()
}

#[test]
fn the_sheet_has_every_sprite_that_a_built_in_scenario_names() {
    fn check(key: &str, value: &Value) -> usize {
        match value {
            Value::Object(fields) => fields.iter().map(|(key, value)| check(key, value)).sum(),
            Value::Array(items) => items.iter().map(|item| check(key, item)).sum(),
            Value::String(name) if ["icon", "sprite", "alert"].iter().any(|k| key.ends_with(k)) => {
                assert_ne!(Sprite::named(name), Sprite::UNKNOWN, "{key}: {name}");
                1
            }
            _ => 0,
        }
    }
    let whole = built_ins().map(|it| Source::built_in(&it.name).unwrap().resolve().unwrap());
    assert!(whole.map(|scenario| check("", &scenario)).sum::<usize>() > 40);
}

#[test]
fn a_time_lapse_draws_buildings_without_waiting_for_their_chunks() {
    let run = town(json!({}));
    let scene = scene(&run);
    let camera = over(scene, scene.grid().centre(building(scene, "town-centre")));
    let drawn = |speed| {
        let life = Frame { speed, ..Frame::still(scene, &camera) }.life();
        count(&stamps(&life, camera.stage().centre(), 10.0), Sprite::named("town-centre"))
    };
    assert!(drawn(f32::INFINITY) > drawn(1.0));
}

#[test]
fn a_cut_field_grows_taller_and_is_golden_only_when_ripe() {
    let mut run = town(json!({}));
    let cell = until(&mut run, |scene| {
        let mut nodes = (0..200).filter_map(|id| scene.node(id));
        nodes.find(|node| node.sprite == "wheat-ripe" && node.level < 0.1).map(|node| node.cell)
    });
    let looks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|level| {
        until(&mut run, |scene| (scene.node_at(cell)?.level >= level).then_some(()));
        let plants = painted(scene(&run), cell, 20.0);
        assert!(plants.len() > 12, "a field is full of plants");
        (plants[0].0, chunk(scene(&run), cell).fingerprint(scene(&run)))
    });
    for [(young, before), (older, after)] in looks.array_windows() {
        assert!(older.bounds().min.y < young.bounds().min.y && before != after);
    }
    let golden = |stamp: Stamp| stamp.shapes().any(|shape| shape.colour.to_string() == "#ffe084ff");
    assert_eq!(looks.map(|(stamp, _)| golden(stamp)), [false, false, false, false, true]);
}

#[test]
fn sails_turn_and_the_bakery_smokes_unless_motion_is_reduced() {
    let run = town(json!({}));
    let scene = scene(&run);
    let drawn = |sprite, seconds, reduced_motion| {
        let camera = over(scene, scene.grid().centre(building(scene, sprite)));
        let frame = Frame { seconds, reduced_motion, ..Frame::still(scene, &camera) };
        (frame.life(), camera.stage().centre())
    };
    let sails = |seconds, reduced_motion| {
        let (life, mill) = drawn("mill", seconds, reduced_motion);
        let found = stamps(&life, mill, 60.0);
        found.iter().find(|(stamp, _)| stamp.sprite() == Sprite::MILL_SAILS).unwrap().0.angle()
    };
    assert!(sails(0.0, false) < sails(0.5, false));
    assert_eq!(sails(0.0, true), sails(0.5, true));

    let (life, bakery) = drawn("bakery", 0.0, false);
    let plume = Area { min: bakery + Vec2::new(5.0, -72.0), max: bakery + Vec2::new(34.0, -34.0) };
    let puffs = life.ops().iter().filter(|op| matches!(op, Op::Arc(at, ..) if plume.contains(*at)));
    assert!(puffs.count() >= 4);
}

#[test]
fn a_site_rises_in_phases_and_its_chunk_is_never_stale() {
    let mut run = town(json!({}));
    let (id, cell) = site(scene(&run));
    assert_eq!(count(&painted(scene(&run), cell, 5.0), Sprite::CONSTRUCTION_SITE), 1);
    let chunk = chunk(scene(&run), cell);
    let (mut last, mut phases) = (None, Vec::new());
    until(&mut run, |scene| {
        let progress = scene.building(id)?.progress;
        if progress != last {
            let mut ops = chunk.sketch(scene).ops().to_vec();
            ops.retain(|op| matches!(op, Op::Stamp(_, at, _) if chunk.area.contains(*at)));
            let now = (chunk.fingerprint(scene), ops);
            match phases.last() {
                Some((_, ops)) if *ops == now.1 => {}
                Some((print, _)) if *print == now.0 => panic!("stale at {progress:?}"),
                _ => phases.push(now),
            }
        }
        last = progress;
        progress.is_none().then_some(())
    });
    assert!(phases.len() >= 10, "{} phases", phases.len());
    assert_eq!(painted(scene(&run), cell, 5.0).len(), 1, "only the house is left");
}

#[test]
fn a_condemned_building_is_marked_and_its_removal_repaints_only_chunks_nearby() {
    let mut run = town(json!({}));
    let cell = building(scene(&run), "bakery");
    let (id, near) = (scene(&run).building_at(cell).unwrap().id, chunk(scene(&run), cell));
    let far = Chunk { area: near.area.placed(1.0, Vec2::X * 1200.0), ..near };
    let prints = |run: &Run| [near, far].map(|chunk| chunk.fingerprint(scene(run)));
    let before = prints(&run);
    assert!(order(&mut run, json!({ "type": "demolish", "building": id })));
    assert_ne!(prints(&run)[0], before[0]);
    let whole = Chunk { area: near.area.grown(50.0), ..near }.sketch(scene(&run));
    let marks = stamps(&whole, near.area.centre(), 50.0);
    assert_eq!([Sprite::SCAFFOLD, Sprite::ICON_CROSS].map(|sprite| count(&marks, sprite)), [1, 1]);

    assert!(order(&mut run, json!({ "type": "demolish", "building": id, "now": true })));
    let after = prints(&run);
    assert!(after[0] != before[0] && after[1] == before[1]);
}

#[test]
fn a_heap_has_at_most_twelve_tokens_and_an_exact_count() {
    let mut run = town(json!({}));
    let (id, cell) = site(scene(&run));
    let (at, middle) = (scene(&run).grid().col_row(cell), scene(&run).grid().centre(cell));
    for (item, amount) in [("wood", 40), ("stone", 5)] {
        let stack = json!({ "type": "place_items", "item": item, "amount": amount, "at": at });
        assert!(order(&mut run, stack));
    }
    let tokens = |run: &Run| {
        let heaps = life(scene(run), middle, 60.0);
        [Sprite::ITEM_WOOD, Sprite::ITEM_STONE].map(|sprite| count(&heaps, sprite))
    };
    assert_eq!(tokens(&run), [12, 5]);
    let overlay = Frame::still(scene(&run), &over(scene(&run), middle)).overlay();
    let labels = overlay.ops().iter().filter_map(|op| match op {
        Op::Label(label) => Some(&*label.text),
        _ => None,
    });
    assert_eq!(Vec::from_iter(labels), ["40", "5"]);

    assert!(order(&mut run, json!({ "type": "demolish", "building": id, "now": true })));
    assert_eq!((scene(&run).piles().count(), tokens(&run)), (2, [12, 5]));
}

#[test]
fn ground_is_pegged_out_until_it_is_changed() {
    let mut run = town(json!({}));
    let (grid, plaza) = (scene(&run).grid(), scene(&run).settlements().next().unwrap().plaza);
    let dig = |cell| json!({ "type": "terraform", "terrain": "sand", "at": grid.col_row(cell) });
    let cell =
        (plaza.0 + 2..plaza.0 + 9).map(Cell).find(|&cell| order(&mut run, dig(cell))).unwrap();
    let spades = |run: &Run| count(&life(scene(run), grid.centre(cell), 30.0), Sprite::SPADE);
    assert_eq!(spades(&run), 1);
    until(&mut run, |scene| (scene.groundworks().count() == 0).then_some(()));
    assert_eq!(spades(&run), 0);
}

#[test]
fn a_child_is_four_fifths_of_an_adult() {
    let mut run = town(json!({}));
    run.seek(120).unwrap();
    let scene = scene(&run);
    let height = |scale| {
        let person = scene.people().find(|it| it.scale() == scale && it.indoors().is_none());
        body(person.unwrap(), scene).unwrap().stretch().y
    };
    assert!((height(0.8) / height(1.0) - 0.8).abs() < 1e-6);
}

#[test]
fn a_builder_holds_her_load_before_her_and_shows_at_the_site() {
    let mut run = town(json!({}));
    let id = someone(&mut run, |it| {
        it.job() == Some("builder") && it.carrying() == Some("item-wood") && it.pace() > 0.0
    });
    let her = scene(&run).person(id).unwrap();
    let body = body(her, scene(&run)).unwrap();
    assert!([Sprite::PERSON_CARRY_1, Sprite::PERSON_CARRY_2].contains(&body.sprite()));
    assert!(life(scene(&run), her.at(), 20.0).iter().any(|(stamp, offset)| {
        stamp.sprite() == Sprite::ITEM_WOOD && offset.x * body.stretch().x > 5.0 && offset.y < -8.0
    }));

    let (site, cell) = site(scene(&run));
    let mut seen = 0;
    until(&mut run, |scene| {
        let (her, middle) = (scene.person(id)?, scene.grid().centre(cell));
        if scene.tick() % 60 == 0 && her.pose() == Pose::Working && her.at().distance(middle) < 1.5
        {
            let facing = self::body(her, scene).unwrap().stretch().x;
            assert!(facing * (middle.x - her.at().x) >= 0.0, "she has her back to it");
            assert_eq!(count(&life(scene, middle, 5.0), Sprite::CONSTRUCTION_SITE), 0);
            seen += 1;
        }
        scene.building(site)?.progress.is_none().then_some(())
    });
    assert!(seen > 5);
}

#[test]
fn a_couple_indoors_are_hidden_under_one_bubble() {
    let mut run = town(json!({ "needs": { "reproduction": { "start": 19 } } }));
    let id = someone(&mut run, |it| it.indoors().is_some() && it.icon().is_none());
    // Long after a bubble outdoors would have gone.
    run.seek(run.step() + 300).unwrap();
    let scene = scene(&run);
    let house = scene.person(id).unwrap().indoors().unwrap();
    let inside = Vec::from_iter(scene.people().filter(|it| it.indoors() == Some(house)));
    assert_eq!(Vec::from_iter(inside.iter().map(|&it| body(it, scene))), [None, None]);
    let above = floating(scene, scene.position(Subject::Building(house)).unwrap());
    assert_eq!([Sprite::BUBBLE, Sprite::ICON_HEART].map(|sprite| count(&above, sprite)), [1, 1]);
}

#[test]
fn a_meal_from_the_pack_shows_over_her_for_as_long_as_it_lasts() {
    let mut run = town(json!({
        "people": 1, "person": { "age": 30 }, "needs": { "hunger": { "start": 31 } },
        "jobs": { "builder": { "city": 1 } },
        "items": { "wood": { "seconds": 5, "restores": { "hunger": 1 } } },
    }));
    someone(&mut run, |it| it.pose() == Pose::Eating && it.indoors().is_none());
    for _ in 0..2 {
        let her = scene(&run).person(0).unwrap();
        assert_eq!(count(&floating(scene(&run), her.at()), Sprite::ITEM_WOOD), 1);
        assert!(body(her, scene(&run)).is_some());
        run.seek(run.step() + 240).unwrap();
    }
}

#[test]
fn a_stride_changes_every_six_ticks_and_never_between_them() {
    let mut run = town(json!({}));
    let id = someone(&mut run, |it| {
        it.pace() > 0.0 && it.at().distance(it.heading()) > 30.0 * it.pace()
    });
    let strides = Vec::from_iter((0..25).map(|_| {
        run.advance();
        let (scene, her) = (scene(&run), scene(&run).person(id).unwrap());
        let camera = over(scene, her.at());
        let later = Frame { seconds: 0.37, reduced_motion: false, ..Frame::still(scene, &camera) };
        let stride = body(her, scene).unwrap();
        assert_eq!(stamps(&later.life(), camera.stage().centre(), 0.01)[0].0, stride);
        stride.sprite()
    }));
    let runs = Vec::from_iter(strides.chunk_by(|a, b| a == b).map(<[_]>::len));
    assert_eq!(runs[1..4], [6; 3]);
}
