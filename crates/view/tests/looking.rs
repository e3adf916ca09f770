//! The camera, picking and drawing, on a real tribe.

use std::rc::Rc;

use hexfolk_engine::{Command, Link, Run};
use hexfolk_view::{
    Area, Camera, Chunk, Climate, Detail, Frame, Lettering, Op, Overview, Tint, pick,
};
use hexfolk_village::{Cell, Look, Scene, Subject, Vec2};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn tribe() -> Run {
    Run::open(&Link::parse("#scenario=tribe&seed=42").unwrap()).unwrap()
}

fn camera(scene: Scene) -> Camera {
    Camera::opening(scene, SCREEN)
}

fn assert_near(a: Vec2, b: Vec2) {
    assert!(a.distance(b) < 0.05, "{a} is not {b}");
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_still() {
    let run = tribe();
    let mut camera = camera(run.scale().village().unwrap().scene());
    let pointer = Vec2::new(700.0, 300.0);
    let point = camera.to_map(pointer);
    for factor in [1.7, 100.0, 0.25] {
        camera.zoom(factor, pointer);
        assert_near(camera.to_screen(point), pointer);
    }
}

#[test]
fn no_pose_loses_the_map() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    for pose in [[1e9, -1e9, 1e9], [f32::NAN, 3.0, 50.0], [3.0, 3.0, f32::NAN], [5.0, 5.0, -1.0]] {
        let mut camera = camera(scene);
        camera.set_pose(pose);
        assert!(
            scene.grid().cells().any(|cell| camera.sees(scene.grid().centre(cell))),
            "{pose:?}"
        );
    }
}

#[test]
fn a_followed_person_stays_in_the_middle_of_what_panels_leave() {
    let mut run = tribe();
    let mut camera = camera(run.scale().village().unwrap().scene());
    camera.set_inset(360.0, 0.0);
    camera.follow(Some(Subject::Person(0)));
    for _ in 0..90 {
        run.advance();
        camera.update(run.scale().village().unwrap().scene(), 1.0 / 60.0, false);
    }
    let her = run.scale().village().unwrap().scene().position(Subject::Person(0)).unwrap();
    assert_near(camera.to_screen(her), Vec2::new(460.0, 360.0));

    camera.pan(Vec2::X);
    assert_eq!(camera.following(), None);
}

#[test]
fn with_reduced_motion_a_flight_is_a_cut() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let (mut gliding, mut cutting, goal) = (camera(scene), camera(scene), Vec2::splat(4.0));
    for (camera, reduced_motion) in [(&mut gliding, false), (&mut cutting, true)] {
        camera.fly_to(goal);
        assert!(camera.update(scene, 0.1, reduced_motion));
    }
    assert_near(cutting.to_screen(goal), SCREEN / 2.0);
    assert!(gliding.to_screen(goal).distance(SCREEN / 2.0) > 100.0);
}

#[test]
fn a_click_on_the_tower_selects_the_town_centre_and_one_off_the_map_nothing() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let camera = camera(scene);
    let cell = scene.settlements().next().unwrap().centre;
    let tower = camera.to_screen(scene.grid().centre(cell)) - Vec2::Y * 85.0 * camera.scale();
    let centre = Subject::Building(scene.building_at(cell).unwrap().id);
    assert_eq!(pick(scene, &camera, tower, false), Some(centre));
    assert_eq!(pick(scene, &camera, camera.to_screen(Vec2::splat(-5.0)), true), None);
}

#[test]
fn a_chunk_never_changes_without_its_fingerprint() {
    let mut run = tribe();
    let view = camera(run.scale().village().unwrap().scene()).stage();
    let climate = Climate::of(run.scale().village().unwrap().scene());
    let chunks: Vec<_> = (0..15)
        .map(|index| {
            let min = view.min + Vec2::new((index % 5) as f32, (index / 5) as f32) * 256.0;
            Chunk {
                area: Area { min, max: min + 256.0 },
                detail: Detail::Village,
                fog: true,
                climate,
            }
        })
        .collect();
    let paint = |scene: Scene| -> Vec<_> {
        chunks.iter().map(|chunk| (chunk.fingerprint(scene), chunk.sketch(scene))).collect()
    };
    let (mut before, mut kept, mut changed) = (paint(run.scale().village().unwrap().scene()), 0, 0);
    for round in 0..60 {
        // Short steps show that it is not restless; long ones reach the first worn paths.
        (0..if round % 4 == 0 { 200 } else { 2 }).for_each(|_| run.advance());
        let after = paint(run.scale().village().unwrap().scene());
        for (old, new) in before.iter().zip(&after) {
            assert!(old.0 != new.0 || old.1 == new.1, "a stale chunk at step {}", run.step());
            *(if old.0 == new.0 { &mut kept } else { &mut changed }) += 1;
        }
        before = after;
    }
    assert!(changed > 0 && kept > changed, "{kept} kept, {changed} changed");
}

#[test]
fn those_within_two_corners_are_found_in_any_band_of_rows() {
    let link = "#scenario=tribe&set=village.people=50&set=village.settlements=4";
    let run = Run::open(&Link::parse(link).unwrap()).unwrap();
    let scene = run.scale().village().unwrap().scene();
    for town in scene.settlements() {
        let [min, max] = [-1.5, 3.0].map(|by| scene.grid().centre(town.plaza) + by);
        let inside = scene.people().filter(|person| person.at().clamp(min, max) == person.at());
        let ids = Vec::from_iter(inside.map(|person| person.id()));
        assert!(!ids.is_empty());
        assert!(scene.people_within(min, max).iter().map(|person| person.id()).eq(ids));
        let [min, max] = [-1.0, 1.0].map(|by| scene.grid().centre(town.centre) + by);
        assert!(scene.settlements_within(min, max).map(|it| it.id).eq([town.id]));
    }
}

#[test]
fn what_moves_reaches_everyone_on_screen_and_leaves_most_of_the_land_alone() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let camera = camera(scene);
    let reach = Frame::still(scene, &camera).life().reach();
    let reached = |point| {
        let at = camera.stage().min + camera.to_screen(point) / camera.scale();
        reach.iter().any(|area| area.contains(at - Vec2::Y * 10.0))
    };
    assert!(scene.people().all(|person| reached(person.at())));
    let hexes = scene.grid().cells().map(|cell| scene.grid().centre(cell));
    let (stirred, still): (Vec<_>, Vec<_>) =
        hexes.filter(|&point| camera.sees(point)).partition(|&point| reached(point));
    assert!(still.len() > 4 * stirred.len());
}

#[test]
fn land_goes_on_beyond_the_map_unless_the_sea_reaches_its_edge() {
    let corner = |setting: &str| {
        let run = Run::open(&Link::parse(&format!("#scenario=tribe{setting}")).unwrap()).unwrap();
        let scene = run.scale().village().unwrap().scene();
        let mut camera = camera(scene);
        camera.zoom(0.01, Vec2::ZERO);
        assert_eq!(scene.grid().cell_at(camera.to_map(Vec2::ZERO)), None);
        let mut overview = Overview::default();
        let [_, green, blue] = overview.ground(&Frame::still(scene, &camera), [160, 90])[..3]
        else {
            panic!("there are no pixels")
        };
        if blue > green { "sea" } else { "land" }
    };
    assert_eq!(corner(""), "sea");
    assert_eq!(corner("&set=village.hexes.elevation.start=60"), "land");
}

#[test]
fn lamps_burn_at_night_and_not_by_day() {
    let mut run = tribe();
    let camera = camera(run.scale().village().unwrap().scene());
    assert!(Frame::still(run.scale().village().unwrap().scene(), &camera).lighting(1.0).is_none());
    while run.scale().village().unwrap().scene().sun() > -0.5 {
        run.advance();
    }
    let frame = Frame::still(run.scale().village().unwrap().scene(), &camera);
    assert!(frame.lighting(1.0).unwrap().glows.len() > 2);
    assert!(frame.lighting(0.0).is_none());
}

#[test]
fn the_selected_person_wears_the_only_name_tag() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let camera = camera(scene);
    let selected = Some(Subject::Person(1));
    let overlay = Frame { selected, captioned: Some(2), ..Frame::still(scene, &camera) }.overlay();
    let tags = overlay.ops().iter().filter_map(|op| match op {
        Op::Label(label) if matches!(label.style, Lettering::Tag(_)) => Some(&label.text),
        _ => None,
    });
    assert_eq!(tags.collect::<Vec<_>>(), [scene.person(1).unwrap().first_name()]);
}

#[test]
fn the_overview_covers_the_screen_and_puts_sand_where_the_camera_does() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let mut camera = camera(scene);
    camera.zoom(0.2, SCREEN / 2.0);
    let mut overview = Overview::default();
    let (pixels, _) = overview.ground(&Frame::still(scene, &camera), [1280, 720]).as_chunks::<4>();
    assert!(pixels.iter().all(|pixel| pixel[3] == 255));
    for cell in scene.grid().cells().filter(|&cell| camera.sees(scene.grid().centre(cell))) {
        let at = camera.to_screen(scene.grid().centre(cell));
        let sandy = pixels[at.y as usize * 1280 + at.x as usize] == [0xf5, 0xe2, 0xad, 255];
        assert_eq!(sandy, matches!(scene.look(cell), Look::Sand));
    }
}

#[test]
fn painted_terrain_is_drawn_anew() {
    let mut run = tribe();
    let camera = camera(run.scale().village().unwrap().scene());
    let climate = Climate::of(run.scale().village().unwrap().scene());
    let chunk = Chunk { area: camera.stage(), detail: Detail::Village, fog: false, climate };
    let mut overview = Overview::default();
    let mut drawn = |run: &Run| {
        let scene = run.scale().village().unwrap().scene();
        let far = overview.with_people(&Frame::still(scene, &camera), [160, 90], 0.0).to_vec();
        (chunk.fingerprint(scene), chunk.sketch(scene), far)
    };
    let before = drawn(&run);
    let plaza = run.scale().village().unwrap().scene().settlements().next().unwrap().plaza.0;
    let stroke = format!(
        r#"{{"type": "paint", "property": "terrain", "along": [{plaza}], "radius": 4, "value": "forest"}}"#
    );
    run.send(Command::parse(&stroke).unwrap()).unwrap();
    let after = drawn(&run);
    assert!(before.0 != after.0 && before.1 != after.1 && before.2 != after.2);
}

#[test]
fn a_tint_and_the_brush_mark_only_their_own_hexes() {
    let run = tribe();
    let scene = run.scale().village().unwrap().scene();
    let (camera, plaza) = (camera(scene), scene.settlements().next().unwrap().plaza);
    let values = scene.grid().cells().map(|cell| if cell == plaza { 5.0 } else { f64::NAN });
    let tint =
        Tint { values: Rc::new(values.collect()), range: [0.0, 10.0], colours: vec![0, 0xfe0000] };
    let brush = [plaza.0, plaza.0 + 1];
    let frame = Frame { tint: Some(&tint), brush: &brush, ..Frame::still(scene, &camera) };

    let mut overview = Overview::default();
    let wash = overview.wash(&frame, [1280, 720]).unwrap().to_vec();
    let pixel = |cell| {
        let at = camera.to_screen(scene.grid().centre(cell));
        wash.as_chunks::<4>().0[at.y as usize * 1280 + at.x as usize]
    };
    assert_eq!([pixel(plaza), pixel(Cell(plaza.0 + 1))], [[127, 0, 0, 209], [0; 4]]);
    assert!(overview.wash(&frame, [1280, 720]).is_none());

    let lines =
        |frame: Frame| frame.overlay().ops().iter().filter(|op| matches!(op, Op::Line(_))).count();
    assert_eq!(lines(frame) - lines(Frame::still(scene, &camera)), 10);
}
