//! People, and the graves, campfires, heaps and sails that they stand among.

use hexfolk_village::{BuildingSight, Figure, Look, Pose, Vec2};

use crate::colour::{ACCENT, FOAM};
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
/// How far apart those who stand still are drawn, on the stage, and for how many of them.
const ELBOWS: Vec2 = Vec2::new(13.0, 8.0);
const MOST_SPACED: usize = 150;

struct Actor {
    /// The `y` of where it stands.
    depth: f32,
    parts: Vec<(Stamp, Vec2)>,
    /// How strongly it shows through whatever hides it.
    presence: f32,
    /// Whether she is on a mountain, where no peak hides her.
    aloft: bool,
}

pub(crate) fn gather(sketch: &mut Sketch, frame: &Frame, land: &Land, buildings: &[BuildingSight]) {
    let mut actors = Vec::new();
    let mut place =
        |at: Vec2, parts| actors.push(Actor { depth: at.y, parts, presence: 0.0, aloft: false });
    let near = frame.camera.stage().grown(30.0);
    let graves = frame.scene.graves().map(|(_, at)| stage::from_map(at));
    for at in graves.filter(|&at| near.contains(at)).take(MOST_FIGURES) {
        place(at, vec![(Stamp::new(Sprite::GRAVE, 1.1), at)]);
    }
    for at in buildings.iter().filter_map(|building| props::campfire(land, building)) {
        let mut fire = Stamp::new(Sprite::CAMPFIRE, 1.3);
        fire.level = (frame.cycle(0.5, 0.0) * 3.0) as u8;
        place(at, vec![(fire, at)]);
    }
    let close = frame.camera.detail() >= Detail::Village;
    for building in buildings {
        let prop = || props::building(land, building);
        // In a time-lapse its chunk may be days behind, and its sails, lamps and smoke would float.
        if frame.racing() && close && works::phase(building).is_none() {
            place(prop().at, vec![(prop().stamp.only(Part::Body), prop().at)]);
        }
        if let Some(sails) = ambient::sails(frame, land, building) {
            place(prop().at, vec![sails]);
        }
    }
    if close {
        works::heaps(frame, buildings).iter().for_each(|heap| place(heap.at, heap.tokens()));
    }

    let people: Vec<_> = frame.people().filter(|person| person.indoors().is_none()).collect();
    let dots = !close || people.len() > MOST_FIGURES;
    let spots = if dots { Vec::new() } else { elbow_room(frame, &people) };
    let placed = || people.iter().zip(spots.iter().copied());
    actors.extend(placed().map(|(person, feet)| portray(frame, land, person, feet)));
    actors.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    for actor in &actors {
        enter(sketch, actor, land, frame.camera.detail());
    }
    placed().for_each(|(person, feet)| cast(sketch, frame, land, person, feet));
    if dots {
        let size = (0.62 / frame.camera.scale()).clamp(1.0, 2.0);
        let every = people.len().div_ceil(MOST_DOTS) as u32;
        for person in people.iter().filter(|person| person.id().is_multiple_of(every)) {
            let dot = Stamp::new(Sprite::PERSON_DOT, size).in_tunic(person.tunic());
            sketch.stamp(dot, frame.feet(person));
        }
    }
}

/// Whether she bears a torch.
pub(crate) fn keeps_watch(person: &Figure) -> bool {
    person.icon().map(Sprite::named) == Some(Sprite::ICON_WATCH)
}

/// What she holds before her.
fn load(person: &Figure) -> Option<Sprite> {
    let hands_free = matches!(person.pose(), Pose::Standing | Pose::Walking);
    let held = keeps_watch(person).then_some(Sprite::TORCH);
    held.or(person.carrying().map(Sprite::named)).filter(|_| hands_free && person.beast().is_none())
}

/// Where each of these people is drawn. Someone who would stand on another's spot steps aside.
fn elbow_room(frame: &Frame, people: &[Figure]) -> Vec<Vec2> {
    let tagged = people.iter().filter(|person| Some(person.id()) == frame.tagged());
    let mut taken = Vec::from_iter(tagged.map(|person| frame.feet(person)));
    Vec::from_iter(people.iter().map(|person| {
        let mut feet = frame.feet(person);
        if person.pace() == 0.0 && Some(person.id()) != frame.tagged() && taken.len() < MOST_SPACED
        {
            if let Some(other) = taken.iter().find(|&&at| (at - feet).abs().cmplt(ELBOWS).all()) {
                feet.x = other.x + ELBOWS.x.copysign(feet.x - other.x);
            }
            taken.push(feet);
        }
        feet
    }))
}

/// Her body as it is at this moment.
pub(crate) fn figure(frame: &Frame, land: &Land, person: &Figure) -> Stamp {
    // Offset by her id, so that a crowd does not march in step.
    let clock = frame.scene.tick().wrapping_add(person.id().wrapping_mul(37)) / TICKS_PER_FRAME;
    let alternate = |frames: u32, first, second| {
        if frame.hurried() || (clock / frames).is_multiple_of(2) { first } else { second }
    };
    let [striding, upright] = match (person.beast(), load(person)) {
        (Some(beast), _) => [1, 2].map(|frame| match Sprite::named(&format!("{beast}-{frame}")) {
            Sprite::UNKNOWN => Sprite::named(beast),
            sprite => sprite,
        }),
        (_, Some(_)) => [Sprite::PERSON_CARRY_1, Sprite::PERSON_CARRY_2],
        _ => [Sprite::PERSON_WALK_1, Sprite::PERSON_WALK_2],
    };
    let sprite = match person.pose() {
        Pose::Walking if person.pace() > 0.0 => alternate(1, striding, upright),
        Pose::Standing | Pose::Walking => upright,
        _ if person.beast().is_some() => upright,
        Pose::Resting if person.icon().map(Sprite::named) == Some(Sprite::ICON_PRAY) => {
            Sprite::PERSON_PRAY
        }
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
    stamp.breadth = person.girth().map_or(10, |girth| (7.5 + 4.0 * girth).min(13.0) as u8);
    let water = || fishing(land, person).map(stage::to_map);
    let ahead =
        workplace(land, person).or_else(water).unwrap_or(person.heading()).x - person.at().x;
    // In a time-lapse she would only flicker from side to side.
    let either = ahead == 0.0 || frame.racing();
    stamp.mirrored = if either { person.id().is_multiple_of(2) } else { ahead < 0.0 };
    stamp
}

fn portray(frame: &Frame, land: &Land, person: &Figure, feet: Vec2) -> Actor {
    let stamp = figure(frame, land, person);
    let mut parts = vec![(stamp, feet)];
    if let Some(held) = load(person) {
        let mut load = Stamp::new(held, 0.9).scaled(person.scale());
        load.mirrored = stamp.mirrored;
        let hands =
            Vec2::new(7.5, if stamp.sprite == Sprite::PERSON_CARRY_1 { -10.4 } else { -11.0 });
        parts.push((load, feet + hands * stamp.stretch()));
    }
    let presence = if Some(person.id()) == frame.tagged() { 0.95 } else { 0.62 };
    let ground = land.scene.grid().cell_at(person.at()).map(|cell| land.scene.look(cell));
    Actor { depth: feet.y, parts, presence, aloft: matches!(ground, Some(Look::Mountain)) }
}

/// The water that she is fishing in, on the stage.
fn fishing(land: &Land, person: &Figure) -> Option<Vec2> {
    let fishes = person.pose() == Pose::Working
        && person.icon().map(Sprite::named) == Some(Sprite::ITEM_FISH);
    let node = land.scene.node_at(fishes.then(|| land.scene.goal(person.id()))??)?;
    Some(props::spot(land, &node))
}

/// A line from the tip of her pole to a float.
fn cast(sketch: &mut Sketch, frame: &Frame, land: &Land, person: &Figure, feet: Vec2) {
    let Some(water) = fishing(land, person) else { return };
    let stamp = figure(frame, land, person);
    let dip = Vec2::Y * if stamp.sprite == Sprite::PERSON_FISH_2 { 2.0 } else { 0.0 };
    let tip = feet + (Vec2::new(22.0, -23.0) + dip) * stamp.stretch();
    let float = water.move_towards(feet, 15.0) + dip;
    sketch.begin().curve(tip, Vec2::new(tip.x, float.y), float).stroke(FOAM, 0.8);
    sketch.begin().disc(float, 2.0).fill(ACCENT);
}

/// The middle of the building at whose door she works or prays, so that she does not turn her back on it.
fn workplace(land: &Land, person: &Figure) -> Option<Vec2> {
    let door = matches!(person.pose(), Pose::Working | Pose::Resting)
        .then(|| land.scene.goal(person.id()))??;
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
        let climbed = actor.aloft && prop.stamp.sprite == Sprite::MOUNTAIN;
        if !prop.sheer
            && !climbed
            && prop.depth > actor.depth
            && prop.body().overlap(room).is_some()
        {
            sketch.push(Op::Stamp(prop.stamp.only(Part::Body), prop.at, Some(room)));
            hidden = true;
        }
    }
    if hidden && actor.presence > 0.0 {
        for &(stamp, at) in &actor.parts {
            sketch.faint_stamp(stamp.only(Part::Body), at, actor.presence);
        }
    }
}
