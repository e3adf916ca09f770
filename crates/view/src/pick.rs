//! What a click or a tap means.

use hexfolk_village::{Scene, Subject, Vec2};

use crate::land::Land;
use crate::{Area, Camera, Climate, Detail, props, stage};

/// The subject at a screen point: a person or grave under it, else a building or node, else a
/// person nearby, else the hex. A finger reaches further than a mouse. Off the map it is `None`.
pub fn pick(scene: Scene, camera: &Camera, screen: Vec2, touch: bool) -> Option<Subject> {
    let point = camera.to_stage(screen);
    let chest = Vec2::Y * if camera.detail() >= Detail::Village { 14.0 } else { 0.0 };
    let (touching, near) = (16.0, chest.y + if touch { 22.0 } else { 8.0 } / camera.scale());
    let reach = Area { min: point + chest, max: point + chest }.grown(near.max(touching));
    let outdoors =
        stage::people_in(scene, reach).into_iter().filter(|person| person.indoors().is_none());
    let nearest = outdoors
        .map(|person| (person.id(), person.at()))
        .chain(scene.graves())
        .map(|(id, at)| (id, (stage::from_map(at) - chest).distance(point)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let person = |within: f32| {
        nearest.filter(|&(_, distance)| distance <= within).map(|(id, _)| Subject::Person(id))
    };
    let prop = || {
        let spot = Area { min: point, max: point }.grown(1.0);
        let props = props::reaching(&Land::new(scene, Climate::of(scene)), spot, camera.detail());
        props.iter().rev().filter(|prop| prop.body().contains(point)).find_map(|prop| prop.subject)
    };
    let cell = scene.grid().cell_at(stage::to_map(point));
    person(touching).or_else(prop).or_else(|| person(near)).or_else(|| {
        let cell = cell?;
        let building = scene.building_at(cell).map(|building| Subject::Building(building.id));
        let node = scene.node_at(cell).map(|node| Subject::Node(node.id));
        building.or(node).or(Some(Subject::Hex(cell.0)))
    })
}
