//! People, and the graves and campfires that they stand among.

use hexfolk_village::{BuildingSight, Figure, Pose, Vec2};

use crate::land::Land;
use crate::sheet::{Part, Sprite, Stamp};
use crate::sketch::{Op, Sketch};
use crate::{Detail, Frame, props, stage};

/// People are drawn a little larger than life, so that they read beside houses.
const SIZE: f32 = 1.3;
/// From a person's feet to just over her head, on the stage.
pub(crate) const HEIGHT: f32 = 25.0 * SIZE;
/// Six frames a second.
const TICKS_PER_FRAME: u32 = 10;
/// A larger crowd than this is drawn as dots.
const MOST_FIGURES: usize = 600;
/// A larger crowd than this is thinned out; its dots would hide each other anyway.
const MOST_DOTS: usize = 2500;

struct Actor {
    at: Vec2,
    stamp: Stamp,
    load: Option<Stamp>,
    /// Whether it shows faintly through whatever hides it.
    sought: bool,
}

pub(crate) fn gather(sketch: &mut Sketch, frame: &Frame, land: &Land, buildings: &[BuildingSight]) {
    let mut actors = Vec::new();
    let mut place = |stamp, at| actors.push(Actor { at, stamp, load: None, sought: false });
    let near = frame.camera.stage().grown(30.0);
    let graves = frame.scene.graves().map(|(_, at)| stage::from_map(at));
    for at in graves.filter(|&at| near.contains(at)).take(MOST_FIGURES) {
        place(Stamp::new(Sprite::GRAVE, 1.1), at);
    }
    for centre in buildings.iter().filter(|building| building.centre) {
        let mut fire = Stamp::new(Sprite::CAMPFIRE, 1.3);
        fire.level = (frame.cycle(0.5, 0.0) * 3.0) as u8;
        place(fire, land.hex(centre.door).centre());
    }

    let people: Vec<_> = frame.people().filter(|person| person.indoors().is_none()).collect();
    let dots = frame.camera.detail() < Detail::Village || people.len() > MOST_FIGURES;
    if !dots {
        actors.extend(people.iter().map(|person| portray(frame, person)));
    }
    actors.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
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

fn portray(frame: &Frame, person: &Figure) -> Actor {
    // Offset by her id, so that a crowd does not march in step.
    let clock = frame.scene.tick().wrapping_add(person.id().wrapping_mul(37)) / TICKS_PER_FRAME;
    let alternate = |frames: u32, first, second| {
        if frame.hurried() || (clock / frames).is_multiple_of(2) { first } else { second }
    };
    let sprite = match person.pose() {
        Pose::Standing => Sprite::PERSON_WALK_2,
        Pose::Walking => alternate(1, Sprite::PERSON_WALK_1, Sprite::PERSON_WALK_2),
        Pose::Working if person.icon().map(Sprite::named) == Some(Sprite::ITEM_WOOD) => {
            alternate(2, Sprite::PERSON_CHOP_1, Sprite::PERSON_CHOP_2)
        }
        Pose::Working => alternate(3, Sprite::PERSON_WORK_1, Sprite::PERSON_WORK_2),
        Pose::Talking => alternate(4, Sprite::PERSON_TALK, Sprite::PERSON_WALK_2),
        Pose::Eating => alternate(2, Sprite::PERSON_TALK, Sprite::PERSON_WORK_1),
        Pose::Resting => Sprite::PERSON_REST,
        Pose::Sleeping => Sprite::PERSON_SLEEP,
    };
    let mut stamp = Stamp::new(sprite, SIZE).dressed(&person.looks());
    let ahead = person.heading().x - person.at().x;
    stamp.mirrored = if ahead == 0.0 { person.id().is_multiple_of(2) } else { ahead < 0.0 };
    let hands_free = matches!(person.pose(), Pose::Standing | Pose::Walking);
    let load = person.carrying().filter(|_| hands_free);
    let load = load.map(|icon| Stamp::new(Sprite::named(icon), 0.7));
    Actor { at: frame.feet(person), stamp, load, sought: true }
}

/// Draws an actor over the chunks, in which every prop is already painted, and then repaints just
/// those parts of props that should hide her.
fn enter(sketch: &mut Sketch, actor: &Actor, land: &Land, detail: Detail) {
    let mut room = actor.stamp.bounds().placed(1.0, actor.at);
    sketch.stamp(actor.stamp, actor.at);
    if let Some(load) = actor.load {
        let hands = actor.at + Vec2::new(6.0, -9.0) * actor.stamp.stretch();
        room = room.union(load.bounds().placed(1.0, hands));
        sketch.stamp(load, hands);
    }
    let mut hidden = false;
    for prop in props::reaching(land, room, detail) {
        if prop.at.y > actor.at.y && prop.body().overlap(room).is_some() {
            sketch.push(Op::Stamp(prop.stamp.only(Part::Body), prop.at, Some(room)));
            hidden = true;
        }
    }
    if hidden && actor.sought {
        sketch.faint_stamp(actor.stamp.only(Part::Body), actor.at, 0.55);
    }
}
