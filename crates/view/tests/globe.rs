//! The globe's camera, picking and pixels, on real worlds.

use std::collections::BTreeSet;
use std::rc::Rc;

use hexfolk_engine::{Command, Link, Run};
use hexfolk_terms::Subject;
use hexfolk_view::{GlobeCamera, GlobeFrame, GlobePicture, Lettering, Op, Tint, pick_on_globe};
use hexfolk_village::Vec2;
use hexfolk_world::{Atlas, Globe};

const SCREEN: Vec2 = Vec2::new(400.0, 300.0);

fn earth() -> Run {
    Run::open(&Link::parse("#scenario=earth&seed=1&set=world.resolution=2").unwrap()).unwrap()
}

fn atlas(run: &Run) -> Atlas<'_> {
    run.scale().world().unwrap().atlas()
}

fn looking(atlas: Atlas, flat: bool, pose: [f32; 3]) -> GlobeCamera {
    let mut camera = GlobeCamera::opening(atlas, SCREEN);
    camera.set_flat(flat);
    camera.set_pose(pose);
    camera
}

fn send(run: &mut Run, command: &str) {
    run.send(Command::parse(command).unwrap()).unwrap();
}

fn fresh(frame: &GlobeFrame) -> Vec<u8> {
    GlobePicture::default().paint(frame, SCREEN).rgba.to_vec()
}

#[test]
fn a_hex_is_drawn_where_it_is_picked_and_touches_its_neighbours() {
    let run = earth();
    let (atlas, globe) = (atlas(&run), atlas(&run).globe());
    let pentagons = (0..globe.count() as u32).filter(|&cell| globe.neighbours(cell).len() == 5);
    let edges = [(90.0, 0.0), (-90.0, 0.0), (-20.0, 180.0)];
    let edges = edges.map(|(latitude, longitude)| globe.cell_at(latitude, longitude).unwrap());
    for (cell, flat) in pentagons.chain(edges).flat_map(|cell| [(cell, false), (cell, true)]) {
        let [latitude, longitude] = Globe::degrees(globe.centre(cell)).map(|it| it as f32);
        // The flat map spreads a pole's hex over its whole width.
        let scale = if flat && latitude.abs() > 80.0 { 0.0 } else { 900.0 };
        let camera = looking(atlas, flat, [longitude, latitude, scale]);
        let picture = |lit: u32| {
            let values = (0..globe.count() as u32).map(|it| f64::from(it == lit)).collect();
            let tint =
                Tint { values: Rc::new(values), range: [0.0, 1.0], colours: vec![0, 0xff0000] };
            let frame = GlobeFrame::still(atlas, &camera);
            fresh(&GlobeFrame { tint: Some(&tint), peoples: false, ..frame })
        };
        let (lit, dark) = (picture(cell), picture(u32::MAX));
        let reached = (0..lit.len() / 4).filter(|pixel| lit[4 * pixel] != dark[4 * pixel]);
        let (mut touched, width) = (BTreeSet::new(), SCREEN.x as usize);
        for pixel in reached {
            let at = Vec2::new((pixel % width) as f32, (pixel / width) as f32) + 0.5;
            let near = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
            touched.extend(near.iter().filter_map(|&by| camera.cell_at(atlas, at + by)));
        }
        let expected = BTreeSet::from_iter(globe.neighbours(cell).iter().copied().chain([cell]));
        assert_eq!(touched, expected, "at {latitude}, {longitude}; flat: {flat}");
    }
}

#[test]
fn zooming_and_dragging_keep_a_place_under_the_pointer() {
    let run = earth();
    for flat in [false, true] {
        let mut camera = looking(atlas(&run), flat, [175.0, 20.0, 300.0]);
        let point = Globe::point(30.0, -170.0);
        let pointer = camera.to_screen(point).unwrap();
        assert!(pointer.x > SCREEN.x / 2.0, "the date line is no edge");
        camera.zoom(3.0, pointer);
        assert!(camera.to_screen(point).unwrap().distance(pointer) < 0.5);
        let by = Vec2::new(-20.0, 10.0);
        camera.pan(by);
        assert!(camera.to_screen(point).unwrap().distance(pointer + by) < 3.0);
    }
}

#[test]
fn no_pose_loses_the_world() {
    let run = earth();
    for pose in
        [[1e30, -1e30, 1e30], [f32::NAN, 3.0, 50.0], [3.0, 3.0, f32::NAN], [5.0, 95.0, -1.0]]
    {
        for flat in [false, true] {
            let camera = looking(atlas(&run), flat, pose);
            assert!(camera.cell_at(atlas(&run), SCREEN / 2.0).is_some(), "{pose:?}");
            assert!(
                fresh(&GlobeFrame::still(atlas(&run), &camera)).chunks(4).all(|it| it[3] == 255)
            );
        }
    }
}

#[test]
fn a_flight_takes_the_short_way_to_the_middle_of_what_panels_leave() {
    let run = earth();
    let (atlas, globe) = (atlas(&run), atlas(&run).globe());
    let (mut camera, cell) =
        (looking(atlas, false, [170.0, 0.0, 300.0]), globe.cell_at(10.0, -160.0).unwrap());
    camera.set_inset(100.0, 0.0);
    camera.fly_to(atlas, cell);
    while camera.update(atlas, 0.05, false) {
        assert!(camera.pose()[0].abs() > 150.0);
    }
    assert!(camera.to_screen(globe.centre(cell)).unwrap().distance(Vec2::splat(150.0)) < 0.1);
}

#[test]
fn a_kept_picture_follows_every_change_and_equals_a_fresh_one() {
    let mut run = earth();
    let (camera, mut kept) =
        (looking(atlas(&run), false, [30.0, 10.0, 400.0]), GlobePicture::default());
    let sahara = atlas(&run).globe().cell_at(22.0, 20.0).unwrap();
    let paint =
        |what: &str| format!(r#"{{"type": "paint", "along": [{sahara}], "property": {what}}}"#);
    let mut last = kept.paint(&GlobeFrame::still(atlas(&run), &camera), SCREEN).rgba.to_vec();
    let mut check = |frame: GlobeFrame| {
        let now = kept.paint(&frame, SCREEN).rgba.to_vec();
        assert!(now != last && now == fresh(&frame) && !kept.paint(&frame, SCREEN).changed);
        last = now;
    };
    for command in [
        &paint(r#""terrain", "value": "forest""#),
        &paint(r#""elevation", "value": 5000"#),
        r#"{"type": "place_population", "at": [10, 20]}"#,
        r##"{"type": "set", "path": "world.terrains.desert.colour", "value": "#ff0000"}"##,
    ] {
        send(&mut run, command);
        check(GlobeFrame::still(atlas(&run), &camera));
    }
    run.seek(40).unwrap();
    let still = GlobeFrame::still(atlas(&run), &camera);
    let first = Subject::Identity(still.atlas.peoples(0).next().unwrap().id);
    check(still);
    check(GlobeFrame { shuffle: 3, ..still });
    check(GlobeFrame { selected: Some(first), ..still });
    check(GlobeFrame { selected: Some(Subject::Hex(sahara)), ..still });
    check(GlobeFrame { brush: &[sahara, u32::MAX], ..still });
    check(GlobeFrame { peoples: false, ..still });
}

#[test]
fn a_dense_screen_is_coarse_only_at_first_and_while_the_camera_moves() {
    let run = earth();
    let (mut camera, mut picture) =
        (looking(atlas(&run), false, [0.0, 0.0, 400.0]), GlobePicture::default());
    let mut grain = |camera: &GlobeCamera| {
        let grain = picture.paint(&GlobeFrame::still(atlas(&run), camera), SCREEN * 3.0).grain;
        (grain, picture.unfinished())
    };
    assert_eq!(grain(&camera), (3.0, true));
    assert_eq!((0..7).map(|_| grain(&camera)).last(), Some((1.0, false)));
    camera.pan(Vec2::X);
    assert_eq!(grain(&camera), (2.0, true));
    assert_eq!((0..10).map(|_| grain(&camera)).last(), Some((1.0, false)));
}

#[test]
fn a_slow_machine_turns_a_coarser_globe_which_sharpens_only_after_a_rest() {
    let run = earth();
    let (mut camera, mut picture) =
        (looking(atlas(&run), false, [0.0, 0.0, 400.0]), GlobePicture::default());
    let mut grain_after = |pan: f32, milliseconds| {
        let grains = (0..40).map(|_| {
            if pan > 0.0 {
                camera.pan(Vec2::X * pan);
            }
            let grain = picture.paint(&GlobeFrame::still(atlas(&run), &camera), SCREEN * 3.0).grain;
            picture.took(milliseconds);
            grain
        });
        grains.fold(0.0, |_, grain| grain)
    };
    let grains = [(0.0, 90.0), (1.0, 1.0), (1.0, 90.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
        .map(|(pan, milliseconds)| grain_after(pan, milliseconds));
    assert_eq!(grains, [1.0, 2.0, 4.0, 4.0, 1.0, 2.0]);
}

#[test]
fn a_picture_made_in_bands_is_the_one_made_at_once() {
    let (run, screen) = (earth(), SCREEN * 1.6);
    for flat in [false, true] {
        let settled = |picture: &mut GlobePicture, camera: &GlobeCamera| {
            let frame = GlobeFrame::still(atlas(&run), camera);
            (1..).find_map(|frames| {
                let pixels = picture.paint(&frame, screen).rgba.to_vec();
                (!picture.is_rough()).then_some((frames, pixels))
            })
        };
        let (mut kept, camera) =
            (GlobePicture::default(), looking(atlas(&run), flat, [9.0, 0.0, 0.0]));
        settled(&mut kept, &looking(atlas(&run), !flat, [0.0, 0.0, 0.0]));
        let (frames, at_once) = settled(&mut kept, &camera).unwrap();
        assert_eq!(frames, 1);
        assert!(settled(&mut GlobePicture::default(), &camera) == Some((5, at_once)));
    }
}

#[test]
fn crowded_names_keep_apart_and_each_picks_its_people() {
    let mut run = earth();
    for place in 0..12 {
        let at = [12 + place / 4 * 3, 10 + place % 4 * 4];
        send(&mut run, &format!(r#"{{"type": "place_population", "at": {at:?}}}"#));
    }
    let (atlas, camera) = (atlas(&run), looking(atlas(&run), false, [20.0, 15.0, 500.0]));
    let sketch = GlobePicture::default().overlay(&GlobeFrame::still(atlas, &camera));
    let mut named = 0;
    for op in sketch.ops() {
        let Op::Label(label) = op else { continue };
        let Lettering::People(width) = label.style else { continue };
        let people = atlas.peoples(0).find(|people| people.name == label.text).unwrap();
        for corner in [Vec2::new(-width / 2.0, -1.0), Vec2::new(width / 2.0, -21.0)] {
            assert_eq!(
                pick_on_globe(atlas, &camera, label.at + corner),
                Some(Subject::Identity(people.id))
            );
        }
        named += 1;
    }
    assert!((3..13).contains(&named), "{named}");
}

#[test]
fn each_population_in_a_shared_hex_can_be_picked_up_close() {
    let mut run = earth();
    for size in [50, 900, 200] {
        send(
            &mut run,
            &format!(r#"{{"type": "place_population", "at": [20, 10], "size": {size}}}"#),
        );
    }
    let (atlas, globe) = (atlas(&run), atlas(&run).globe());
    let cell = globe.cell_at(20.0, 10.0).unwrap();
    let picked = |scale: f32| {
        let camera = looking(atlas, false, [10.0, 20.0, scale]);
        let (middle, reach) =
            (camera.to_screen(globe.centre(cell)).unwrap(), camera.hex_width() / 5.0);
        let sizes = (0..24).filter_map(|turn| {
            let at = middle + Vec2::from_angle(turn as f32 / 4.0) * reach;
            let picked = pick_on_globe(atlas, &camera, at);
            atlas.residents(cell).find(|it| picked == Some(Subject::Population(it.id)))
        });
        Vec::from_iter(BTreeSet::from_iter(sizes.map(|it| it.size as u32)))
    };
    assert_eq!((picked(200.0), picked(2000.0)), (vec![900], vec![50, 200, 900]));
}

#[test]
fn a_voyage_is_drawn_over_the_sea_from_shore_to_shore() {
    let mut run = earth();
    let (mut voyages, water) = (0, Vec::from_iter(atlas(&run).terrains().map(|(_, water)| water)));
    let seafaring =
        r#"{"type": "set", "path": "world.populations.seamigrate.formula", "value": 12}"#;
    send(&mut run, seafaring);
    while voyages < 100 {
        run.advance();
        assert!(run.step() < 1000, "only {voyages} voyages were made");
        let atlas = atlas(&run);
        for voyage in atlas.voyages() {
            let lane = atlas.lane(voyage.from, voyage.to);
            let [from, between @ .., to] = &lane[..] else { panic!("{voyage:?} has no lane") };
            assert_eq!([*from, *to], [voyage.from, voyage.to]);
            assert!(between.iter().all(|&cell| water[atlas.terrain()[cell as usize] as usize]));
            assert!(lane.array_windows().all(|&[from, to]| atlas.globe().touches(from, to)));
            voyages += 1;
        }
    }
}

#[test]
fn a_disaster_in_a_visit_is_marked_on_the_globe_for_a_while() {
    let mut run = earth();
    let look = |run: &Run| {
        let camera = looking(atlas(run), false, [36.5, 2.0, 900.0]);
        let frame = GlobeFrame::still(atlas(run), &camera);
        let sketch = GlobePicture::default().overlay(&frame);
        let tags = sketch.ops().iter().filter_map(|op| match op {
            Op::Label(label) if matches!(label.style, Lettering::Tag(_)) => {
                Some(label.text.clone())
            }
            _ => None,
        });
        (Vec::from_iter(tags), fresh(&frame))
    };
    // A hex's shade goes by its size against the others'.
    send(&mut run, r#"{"type": "place_population", "at": [10, 20], "size": 400}"#);
    let (tags, before) = look(&run);
    assert!(tags.is_empty());
    send(&mut run, r#"{"type": "visit", "population": 0}"#);
    send(
        &mut run,
        r#"{"type": "set", "path": "village.stats.spared", "value": {"start": 1, "max": 1, "fatal": "plague", "change": "-9 * (id % 4 > 0)"}}"#,
    );
    run.seek(120).unwrap();
    send(&mut run, r#"{"type": "leave"}"#);
    let (tags, after) = look(&run);
    assert!(tags == ["75% fewer"] && after != before, "{tags:?}");
    run.seek(160).unwrap();
    assert!(look(&run).0.is_empty());
}
