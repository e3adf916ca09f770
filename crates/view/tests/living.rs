//! What beliefs, bodies, beasts and seasons look like.

use hexfolk_engine::{Command, Link, Run};
use hexfolk_view::{Camera, Chunk, Climate, Detail, Frame, Mist, Op, Sketch, Sprite, Stamp};
use hexfolk_village::{Figure, Pose, Scene, Subject, Vec2};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
const DAY: u32 = 7200;

fn open(link: &str) -> Run {
    Run::open(&Link::parse(&format!("#seed=42&scenario={link}")).unwrap()).unwrap()
}

fn scene(run: &Run) -> Scene<'_> {
    run.scale().village().unwrap().scene()
}

fn send(run: &mut Run, command: &str) {
    run.send(Command::parse(command).unwrap()).unwrap();
}

/// Advances until something is found, for at most twenty days.
fn until<T>(run: &mut Run, find: impl Fn(Scene) -> Option<T>) -> T {
    let found = (0..20 * DAY).find_map(|_| {
        run.advance();
        find(scene(run))
    });
    found.expect("it never happened")
}

fn someone(run: &mut Run, test: impl Fn(Figure) -> bool) -> Figure<'_> {
    let id = until(run, |scene| scene.people().find(|&person| test(person)).map(Figure::id));
    scene(run).person(id).unwrap()
}

fn over(scene: Scene, point: Vec2) -> Camera {
    let mut camera = Camera::opening(scene, SCREEN);
    camera.set_pose([point.x, point.y, 70.0]);
    camera
}

fn stamps(sketch: &Sketch) -> Vec<(Stamp, Vec2)> {
    Vec::from_iter(sketch.ops().iter().filter_map(|op| match *op {
        Op::Stamp(stamp, at, _) => Some((stamp, at)),
        _ => None,
    }))
}

fn shows(sketch: &Sketch, sprite: Sprite) -> bool {
    stamps(sketch).iter().any(|(stamp, _)| stamp.sprite() == sprite)
}

fn labels(sketch: &Sketch) -> Vec<String> {
    Vec::from_iter(sketch.ops().iter().filter_map(|op| match op {
        Op::Label(label) => Some(label.text.clone()),
        _ => None,
    }))
}

/// Her own sprite.
fn body(scene: Scene, id: u32) -> Stamp {
    let camera = over(scene, scene.person(id).unwrap().at());
    let life = Frame { captioned: Some(id), ..Frame::still(scene, &camera) }.life();
    stamps(&life).iter().find(|(_, at)| at.distance(camera.stage().centre()) < 0.01).unwrap().0
}

/// The land round the first settlement.
fn land(scene: Scene, climate: Climate) -> Sketch {
    let area = Camera::opening(scene, SCREEN).stage();
    Chunk { area, detail: Detail::Village, fog: false, climate }.sketch(scene)
}

#[test]
fn someone_alone_is_followed_through_a_mist_that_clears_where_she_goes() {
    let mut run = open("orchard");
    let opening = Camera::opening(scene(&run), SCREEN);
    assert_eq!(opening.following(), Some(Subject::Person(0)));
    let goal = scene(&run).person(0).unwrap().at();
    let goal = someone(&mut run, |her| her.at().distance(goal) > 9.0).at();

    let opacity = |run: &Run, mist: &mut Mist, clock| {
        let camera = over(scene(run), goal);
        let frame = Frame { clock, reduced_motion: false, ..Frame::still(scene(run), &camera) };
        let (pixels, size, area) = mist.picture(&frame).unwrap();
        let at = (camera.stage().centre() - area.min) / area.size() * size;
        pixels[4 * (at.y as usize * size.x as usize + at.x as usize) + 3]
    };
    let mist = &mut Mist::default();
    assert!(opacity(&open("orchard"), mist, 0.0) > 230);
    assert!((1..230).contains(&opacity(&run, mist, 0.35)) && mist.is_lifting());
    assert!(opacity(&run, mist, 1.0) == 0 && !mist.is_lifting());
}

#[test]
fn a_village_is_only_shaded_until_its_belief_is_asked_for() {
    let run = open("village");
    let camera = Camera::opening(scene(&run), SCREEN);
    let frame = Frame::still(scene(&run), &camera);
    assert!(camera.following().is_none() && frame.shaded());
    assert!(Mist::default().picture(&frame).is_none());
    let believed = Frame { belief: true, ..frame };
    assert!(!believed.shaded() && Mist::default().picture(&believed).is_some());
}

#[test]
fn a_rotten_bite_shows_for_a_moment_and_its_score_stays() {
    let mut run = open("orchard");
    let at = someone(&mut run, |her| her.bite().is_some_and(|bite| !bite.sweet)).at();
    let drawn = |run: &Run, belief| {
        let camera = over(scene(run), at);
        Frame { captioned: Some(0), belief, ..Frame::still(scene(run), &camera) }.overlay()
    };
    let words = labels(&drawn(&run, false));
    assert!(words.contains(&"Rotten!".into()) && words.contains(&"0.20".into()), "{words:?}");
    let sickness = [false, true].map(|belief| shows(&drawn(&run, belief), Sprite::ALERT_SICK));
    assert_eq!(sickness, [false, true]);

    someone(&mut run, |her| her.bite().is_some_and(|bite| bite.age > 120));
    let words = labels(&drawn(&run, false));
    assert!(!words.contains(&"Rotten!".into()) && words.contains(&"0.20".into()), "{words:?}");
}

#[test]
fn she_fishes_facing_the_water() {
    let mut run = open("orchard");
    let fishing = |her: Figure| her.pose() == Pose::Working && her.icon() == Some("item-fish");
    let at = someone(&mut run, fishing).at();
    let (camera, her) = (over(scene(&run), at), body(scene(&run), 0));
    assert!([Sprite::PERSON_FISH_1, Sprite::PERSON_FISH_2].contains(&her.sprite()));
    let life = Frame::still(scene(&run), &camera).life();
    let float = life.ops().iter().find_map(|op| match *op {
        Op::Arc(at, radii, _) if radii == Vec2::splat(2.0) => Some(at - camera.stage().centre()),
        _ => None,
    });
    assert!(float.unwrap().x * her.stretch().x > 0.0);
}

#[test]
fn a_fast_thins_her_and_hangs_an_alert_beside_her() {
    let mut run = open("famine");
    run.seek(600).unwrap();
    let id = someone(&mut run, |it| it.id() == 2 && it.indoors().is_none()).id();
    let seen = |run: &Run, alert| {
        let camera = over(scene(run), scene(run).person(id).unwrap().at());
        let overlay = stamps(&Frame::still(scene(run), &camera).overlay());
        overlay.iter().any(|(it, at)| it.sprite() == alert && at.distance(SCREEN / 2.0) < 35.0)
    };
    let fed = body(scene(&run), id).stretch().x.abs();
    assert!(!seen(&run, Sprite::ALERT_INJURED) && !seen(&run, Sprite::ALERT_HUNGRY));
    send(&mut run, r#"{"type": "injure", "person": 2, "part": "arm"}"#);
    assert!(seen(&run, Sprite::ALERT_INJURED));

    someone(&mut run, |it| {
        it.id() == id && it.alert() == Some("alert-hungry") && it.indoors().is_none()
    });
    assert!(body(scene(&run), id).stretch().x.abs() < 0.85 * fed);
    let camera = over(scene(&run), scene(&run).person(id).unwrap().at());
    assert!(shows(&Frame::still(scene(&run), &camera).overlay(), Sprite::ALERT_HUNGRY));
}

#[test]
fn one_of_two_species_wears_hoods() {
    let run = open("famine");
    assert!(scene(&run).people().all(|it| it.looks().hooded == (it.species() == 1)));
    assert!(scene(&run).people().any(|it| it.looks().hooded));
}

#[test]
fn the_watcher_the_wolf_and_the_devout_have_their_own_looks() {
    let mut run = open("village");
    let at = someone(&mut run, |it| it.icon() == Some("icon-watch")).at();
    assert!(shows(&Frame::still(scene(&run), &over(scene(&run), at)).life(), Sprite::TORCH));

    let wolf = someone(&mut run, |it| it.beast().is_some()).id();
    assert!([Sprite::WOLF_1, Sprite::WOLF_2].contains(&body(scene(&run), wolf).sprite()));

    let praying = |it: Figure| it.pose() == Pose::Resting && it.icon() == Some("icon-pray");
    let devout = someone(&mut run, praying).id();
    assert_eq!(body(scene(&run), devout).sprite(), Sprite::PERSON_PRAY);
}

#[test]
fn two_who_stand_on_one_spot_are_drawn_apart() {
    let mut run = open("town");
    let spot = until(&mut run, |scene| {
        let still = || scene.people().filter(|it| it.pace() == 0.0 && it.indoors().is_none());
        let near = |at: Vec2, reach| still().filter(|it| it.at().distance(at) < reach).count();
        still().map(Figure::at).find(|&at| near(at, 0.03) == 2 && near(at, 1.0) == 2)
    });
    let camera = over(scene(&run), spot);
    let drawn = stamps(&Frame::still(scene(&run), &camera).life());
    let beside = |across: f32| {
        let offsets = drawn.iter().map(|(_, at)| (*at - camera.stage().centre()).abs());
        offsets.filter(|offset| offset.distance(Vec2::X * across) < 2.5).count()
    };
    assert!(beside(0.0) > 0 && beside(13.0) > 0);
}

#[test]
fn a_year_goes_from_blossom_to_bare_trees_in_the_snow() {
    let mut run = open("village");
    let trees =
        |sketch: &Sketch| [Sprite::TREE_BLOSSOM, Sprite::TREE_BARE].map(|it| shows(sketch, it));
    let spring = Climate::of(scene(&run));
    assert_eq!(trees(&land(scene(&run), spring)), [true, false]);

    until(&mut run, |scene| (scene.weather().snow == 1.0).then_some(()));
    let (winter, summary) = (Climate::of(scene(&run)), run.scale().village().unwrap().summary());
    assert_eq!((summary.season, summary.weather), (Some("winter"), Some("snow")));
    assert_eq!(trees(&land(scene(&run), winter)), [false, true]);
    assert_eq!(winter.steadied(), spring.steadied());

    let camera = Camera::opening(scene(&run), SCREEN);
    let flakes = |speed| {
        let overlay = Frame { speed, ..Frame::still(scene(&run), &camera) }.overlay();
        overlay.ops().iter().filter(|op| matches!(op, Op::Arc(..))).count()
    };
    assert!(flakes(1.0) > flakes(16.0) + 50);
}

#[test]
fn rain_and_drought_follow_their_conditions() {
    let mut run = open("village");
    let (camera, green) = (Camera::opening(scene(&run), SCREEN), Climate::of(scene(&run)));
    let sky = |run: &Run| {
        let grey = Frame::still(scene(run), &camera).lighting(0.0).is_some();
        (run.scale().village().unwrap().summary().weather, grey)
    };
    assert_eq!(sky(&run), (None, false));
    send(&mut run, r#"{"type": "set_condition", "name": "harvest", "value": 0.1}"#);
    assert_eq!(sky(&run), (Some("drought"), false));
    assert_ne!(land(scene(&run), Climate::of(scene(&run))), land(scene(&run), green));
    send(&mut run, r#"{"type": "set_condition", "name": "rain", "value": 1}"#);
    assert_eq!(sky(&run), (Some("rain"), true));
}

#[test]
fn desert_taiga_and_tropics_grow_their_own_plants() {
    let plants = |temperature: i32, rainfall: i32| {
        let run = open(&format!(
            "village&set=village.hexes.temperature.start={temperature}&set=village.hexes.rainfall.start={rainfall}"
        ));
        let land = land(scene(&run), Climate::of(scene(&run)));
        [Sprite::CACTUS, Sprite::TREE_CONIFER, Sprite::TREE_PALM].map(|plant| shows(&land, plant))
    };
    assert_eq!(plants(28, 100), [true, false, false]);
    assert_eq!(plants(-3, 400), [false, true, false]);
    assert_eq!(plants(27, 2200), [false, false, true]);
}

#[test]
fn a_farmer_is_said_to_harvest_only_once_she_is_there() {
    let mut run = open("town");
    let [walking, working] = [Pose::Walking, Pose::Working].map(|pose| {
        let id = someone(&mut run, |it| it.pose() == pose && it.icon() == Some("item-wheat")).id();
        run.scale().village().unwrap().card(Subject::Person(id)).unwrap().sentence
    });
    assert!(walking.ends_with("way, and will soon be harvesting ripe wheat."), "{walking}");
    assert_eq!(working, "Harvesting ripe wheat.");
}
