//! People, and the graves, campfires, heaps and sails that they stand among.

use hexfolk_village::{BuildingSight, Figure, Pose, Vec2};

use crate::land::Land;
use crate::sheet::{Part, Sprite, Stamp};
use crate::sketch::{Op, Sketch};
use crate::{Area, Detail, Frame, ambient, props, stage, works};

/// People are drawn a little larger than life, so that they read beside houses.
const SIZE: f32 = 1.3;
/// From a person's feet to just over her head, on the stage.
const HEIGHT: f32 = 25.0 * SIZE;
/// Ten frames a second.
const TICKS_PER_FRAME: u32 = 6;
/// A larger crowd than this is drawn as dots.
const MOST_FIGURES: usize = 600;
/// A larger crowd than this is thinned out; its dots would hide each other anyway.
const MOST_DOTS: usize = 2500;

struct Actor {
    /// The `y` of where it stands.
    depth: f32,
    parts: Vec<(Stamp, Vec2)>,
    /// Whether it shows faintly through whatever hides it.
    sought: bool,
}

pub(crate) fn gather(sketch: &mut Sketch, frame: &Frame, land: &Land, buildings: &[BuildingSight]) {
    let mut actors = Vec::new();
    let mut place = |at: Vec2, parts| actors.push(Actor { depth: at.y, parts, sought: false });
    let near = frame.camera.stage().grown(30.0);
    let graves = frame.scene.graves().map(|(_, at)| stage::from_map(at));
    for at in graves.filter(|&at| near.contains(at)).take(MOST_FIGURES) {
        place(at, vec![(Stamp::new(Sprite::GRAVE, 1.1), at)]);
    }
    for centre in buildings.iter().filter(|building| building.centre) {
        let mut fire = Stamp::new(Sprite::CAMPFIRE, 1.3);
        fire.level = (frame.cycle(0.5, 0.0) * 3.0) as u8;
        let at = land.hex(centre.door).centre();
        place(at, vec![(fire, at)]);
    }
    for building in buildings {
        if let Some(sails) = ambient::sails(frame, land, building) {
            place(props::building(land, building).at, vec![sails]);
        }
    }
    if frame.camera.detail() >= Detail::Village {
        works::heaps(frame, buildings).iter().for_each(|heap| place(heap.at, heap.tokens()));
    }

    let people: Vec<_> = frame.people().filter(|person| person.indoors().is_none()).collect();
    let dots = frame.camera.detail() < Detail::Village || people.len() > MOST_FIGURES;
    if !dots {
        actors.extend(people.iter().map(|person| portray(frame, land, person)));
    }
    actors.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    for actor in &actors {
        enter(sketch, actor, land, frame.camera.detail());
    }
    if dots {
        let size = (0.62 / frame.camera.scale()).clamp(1.0, 2.0);
        let every = people.len().div_ceil(MOST_DOTS) as u32;
        for person in people.iter().filter(|person| person.id().is_multiple_of(every)) {
            let dot = Stamp::new(Sprite::PERSON_DOT, size).in_tunic(&person.looks());
            sketch.stamp(dot, frame.feet(person));
        }
    }
}

fn portray(frame: &Frame, land: &Land, person: &Figure) -> Actor {
    // Offset by her id, so that a crowd does not march in step.
    let clock = frame.scene.tick().wrapping_add(person.id().wrapping_mul(37)) / TICKS_PER_FRAME;
    let alternate = |frames: u32, first, second| {
        if frame.hurried() || (clock / frames).is_multiple_of(2) { first } else { second }
    };
    let hands_free = matches!(person.pose(), Pose::Standing | Pose::Walking);
    let load = person.carrying().filter(|_| hands_free);
    let [striding, upright] = match load {
        Some(_) => [Sprite::PERSON_CARRY_1, Sprite::PERSON_CARRY_2],
        None => [Sprite::PERSON_WALK_1, Sprite::PERSON_WALK_2],
    };
    let sprite = match person.pose() {
        Pose::Walking if person.pace() > 0.0 => alternate(1, striding, upright),
        Pose::Standing | Pose::Walking => upright,
        Pose::Working => match person.icon().map(Sprite::named) {
            Some(Sprite::ITEM_WOOD | Sprite::ITEM_STONE | Sprite::ICON_HAMMER) => {
                alternate(3, Sprite::PERSON_CHOP_1, Sprite::PERSON_CHOP_2)
            }
            Some(Sprite::ITEM_FISH) => alternate(8, Sprite::PERSON_FISH_1, Sprite::PERSON_FISH_2),
            _ => alternate(5, Sprite::PERSON_WORK, Sprite::PERSON_WORK_2),
        },
        Pose::Talking => alternate(7, Sprite::PERSON_TALK, Sprite::PERSON_WALK_2),
        Pose::Eating => alternate(3, Sprite::PERSON_TALK, Sprite::PERSON_WORK),
        Pose::Resting => Sprite::PERSON_REST,
        Pose::Sleeping => Sprite::PERSON_SLEEP,
    };
    let mut stamp = Stamp::new(sprite, SIZE).scaled(person.scale()).dressed(&person.looks());
    let ahead = workplace(land, person).unwrap_or(person.heading()).x - person.at().x;
    stamp.mirrored = if ahead == 0.0 { person.id().is_multiple_of(2) } else { ahead < 0.0 };
    let feet = frame.feet(person);
    let mut parts = vec![(stamp, feet)];
    if let Some(icon) = load {
        let mut load = Stamp::new(Sprite::named(icon), 0.9).scaled(person.scale());
        load.mirrored = stamp.mirrored;
        let hands = Vec2::new(7.5, if sprite == striding { -10.4 } else { -11.0 });
        parts.push((load, feet + hands * stamp.stretch()));
    }
    Actor { depth: feet.y, parts, sought: true }
}

/// The middle of the building at whose door she works, so that she does not turn her back on it.
fn workplace(land: &Land, person: &Figure) -> Option<Vec2> {
    let door = (person.pose() == Pose::Working).then(|| land.scene.goal(person.id()))??;
    let mut beside = land.hex(door).neighbours().filter_map(|hex| land.building(hex));
    Some(land.scene.grid().centre(beside.find(|building| building.door == door)?.cell))
}

/// The point just over her head, on the stage.
pub(crate) fn crown(frame: &Frame, person: &Figure) -> Vec2 {
    frame.feet(person) - Vec2::Y * HEIGHT * person.scale()
}

/// Draws an actor over the chunks, in which every prop is already painted, and then repaints just
/// those parts of props that should hide her.
fn enter(sketch: &mut Sketch, actor: &Actor, land: &Land, detail: Detail) {
    let rooms = actor.parts.iter().map(|&(stamp, at)| stamp.bounds().placed(1.0, at));
    let Some(room) = rooms.reduce(Area::union) else { return };
    for &(stamp, at) in &actor.parts {
        sketch.stamp(stamp, at);
    }
    let mut hidden = false;
    for prop in props::reaching(land, room, detail) {
        if !prop.sheer && prop.depth > actor.depth && prop.body().overlap(room).is_some() {
            sketch.push(Op::Stamp(prop.stamp.only(Part::Body), prop.at, Some(room)));
            hidden = true;
        }
    }
    if hidden && actor.sought {
        for &(stamp, at) in &actor.parts {
            sketch.faint_stamp(stamp.only(Part::Body), at, 0.55);
        }
    }
}
