//! The town's hard cases, each in a hamlet small enough to follow.

mod building;
mod family;
mod jobs;
mod left_alone;
mod walking;

use hexfolk_engine::{Link, Run, Setting, Source};
use hexfolk_terms::Subject;
use serde_json::{Value, json};

use crate::stage::*;

/// The town's rules on a bare meadow with a centre, a granary and a yard, and one adult Builder on
/// the plaza who stands about when there is nothing to do. `changes` is then merged in.
fn hamlet(changes: Value) -> Run {
    let none = json!({ "count": 0 });
    let village = json!({
        "people": 1, "think_every": 1, "person": { "scatter": 0, "age": 30 }, "family": { "married": 0, "weddings_per_day": 0 },
        "hexes": { "elevation": { "start": 100 } },
        "land": { "terrains": { "pond": { "where": 0 }, "forest": { "where": 0 } } },
        "nodes": { "apples": none, "timber": none, "rocks": none },
        "jobs": { "builder": { "city": 1 } },
        "actions": { "chat": null, "stroll": null, "idle": { "score": 1, "workflow": [{ "do": "wait", "seconds": 5 }] } },
        "buildings": {
            "bakery": { "count": 0, "stores": { "bread": { "decay": 0 } } }, "mill": none, "farm": none, "lumber_camp": none, "quarry": none,
            "house": { "count": 0, "planned": 0 },
            "hut": { "label": "Hut", "sprite": "house", "solid": true, "cost": { "wood": 10 }, "work": 4 },
            "food_depot": { "stores": { "wheat": { "start": 0, "decay": 0 }, "bread": { "start": 0 } } },
            "wood_depot": { "stores": { "wood": { "start": 0, "decay": 0 }, "stone": { "start": 0, "decay": 0 } } },
        },
    });
    let settings = vec![Setting { path: "village".to_owned(), value: changes }];
    Run::open(&Link {
        scenario: Source::File(json!({ "extends": "town", "village": village })),
        settings,
        ..Link::default()
    })
    .unwrap()
}

const GRANARY: u32 = 1;
const YARD: u32 = 2;

fn at([east, south]: [i32; 2]) -> [i32; 2] {
    [PLAZA[0] + east, PLAZA[1] + south]
}

trait Mayor {
    /// Orders a building at an offset from the plaza, and returns its id.
    fn build(&mut self, kind: &str, offset: [i32; 2]) -> u32;
    fn stock(&mut self, building: u32, item: &str, amount: u32);
    fn of_building(&self, building: u32, formula: &str) -> f64;
    fn of_person(&self, person: u32, formula: &str) -> f64;
    fn until_built(&mut self, building: u32);
    /// Paints hexes that are given as offsets from the plaza.
    fn lay(&mut self, terrain: &str, offsets: &[[i32; 2]], radius: u32);
    /// A person's queue as her panel lists it.
    fn queue(&self, person: u32) -> Vec<String>;
}

impl Mayor for Run {
    fn build(&mut self, kind: &str, offset: [i32; 2]) -> u32 {
        self.order(json!({ "type": "build", "kind": kind, "at": at(offset) })).unwrap();
        self.value("max(buildings, id)") as u32
    }

    fn stock(&mut self, building: u32, item: &str, amount: u32) {
        let scene = self.village().scene();
        let at = scene.grid().col_row(scene.building(building).unwrap().cell);
        self.order(json!({ "type": "place_items", "item": item, "amount": amount, "at": at }))
            .unwrap();
    }

    fn of_building(&self, building: u32, formula: &str) -> f64 {
        self.value(&format!("sum(buildings, {formula}, id = {building})"))
    }

    fn of_person(&self, person: u32, formula: &str) -> f64 {
        self.value(&format!("sum(people, {formula}, id = {person})"))
    }

    fn until_built(&mut self, building: u32) {
        self.until(&format!("count(buildings, id = {building} and stage = \"standing\")"));
    }

    fn lay(&mut self, terrain: &str, offsets: &[[i32; 2]], radius: u32) {
        let grid = self.village().scene().grid();
        let along = Vec::from_iter(
            offsets
                .iter()
                .map(|&offset| at(offset))
                .map(|[col, row]| grid.cell(col, row).unwrap().0),
        );
        self.order(json!({ "type": "paint", "property": "terrain", "value": terrain, "along": along, "radius": radius })).unwrap();
    }

    fn queue(&self, person: u32) -> Vec<String> {
        let tabs = self.village().card(Subject::Person(person)).unwrap().tabs;
        let rows = &tabs.iter().find(|tab| tab.name == "Queue").unwrap().sections[0].rows;
        rows.iter()
            .filter(|row| !row.label.starts_with("Walk"))
            .map(|row| format!("{} {}", row.label, row.text).trim().to_owned())
            .collect()
    }
}
