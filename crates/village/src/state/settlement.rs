//! A group of people with a centre, depots and knowledge of its own.

use hexfolk_formula::draw;
use serde::{Deserialize, Serialize};

use super::{Building, Fog, Groundwork, NONE, Pile, Stage, State, Stock};
use crate::grid::Cell;
use crate::rules::Rules;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Settlement {
    /// Buildings, by id.
    pub centre: u32,
    pub buildings: Vec<u32>,
    /// Of those, the ones that stand and have stores, beds and slots; and the sites and the condemned.
    pub depots: Vec<u32>,
    pub houses: Vec<u32>,
    pub workplaces: Vec<u32>,
    pub works: Vec<u32>,
    /// The nodes of its territory.
    pub nodes: Vec<u32>,
    pub piles: Vec<Pile>,
    pub groundworks: Vec<Groundwork>,
    /// The ids of those who hold a job of the city itself.
    pub staff: Vec<u32>,
    /// The rows of its living people, in order.
    pub members: Vec<u32>,
    /// The same for the wild ones of its territory.
    pub beasts: Vec<u32>,
    /// What has been reported at the centre.
    pub entries: Vec<Entry>,
    pub fog: Fog,
    /// By the rules' conditions.
    pub conditions: Vec<f32>,
    /// A bit for each notice that has been given, and has not lapsed.
    pub noticed: u32,
    /// The latest, oldest first.
    pub petitions: Vec<Petition>,
}

impl Settlement {
    pub fn roll(&mut self, wild: bool) -> &mut Vec<u32> {
        if wild { &mut self.beasts } else { &mut self.members }
    }
}

/// What someone has asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Petition {
    pub person: u32,
    pub tick: u32,
    pub wish: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub node: u32,
    /// 1 when reported. At 0 the entry goes.
    pub confidence: f32,
}

impl State {
    pub fn add_node(
        &mut self,
        rules: &Rules,
        settlement: u32,
        kind: usize,
        cell: Cell,
        amount: f32,
    ) {
        let (nodes, id) = (&mut self.nodes, self.land.node[cell]);
        debug_assert_eq!(id, NONE, "a hex has one node");
        self.land.node.set(cell, nodes.kind.len() as u32);
        self.settlements[settlement as usize].nodes.push(nodes.kind.len() as u32);
        let luck = draw::unit(draw::join(self.keys.land, cell.0), 7);
        nodes.sick.push(rules.nodes[kind].spec.blight.is_some_and(|blight| luck < blight.share));
        nodes.settlement.push(settlement);
        nodes.kind.push(kind as u8);
        nodes.cell.push(cell);
        nodes.amount.push(amount);
        nodes.regrow.push(rules.nodes[kind].regrow);
        nodes.capacity.push(rules.nodes[kind].spec.capacity);
        nodes.claimed.push(0);
    }

    /// Adds an empty building or site, and returns its id. The settlement has yet to be indexed.
    pub fn add_building(
        &mut self,
        rules: &Rules,
        settlement: u32,
        kind: usize,
        [cell, door]: [Cell; 2],
        stage: Stage,
    ) -> u32 {
        let id = self.buildings.len() as u32;
        self.buildings.push(Building {
            kind: kind as u8,
            stage,
            condemned: false,
            cell,
            door,
            settlement,
            residents: 0,
            reserved: 0,
            labour: 0,
            hands: 0,
            workers: vec![NONE; rules.buildings[kind].slots.len()],
            stocks: vec![Stock::default(); rules.items.len()],
            lots: Vec::new(),
        });
        self.land.building.set(cell, id);
        self.settlements[settlement as usize].buildings.push(id);
        id
    }

    /// Sorts a settlement's buildings into its lists, after any has changed its stage.
    pub fn index_buildings(&mut self, settlement: u32, rules: &Rules) {
        let Settlement { buildings, depots, houses, workplaces, works, .. } =
            &mut self.settlements[settlement as usize];
        buildings.retain(|&id| self.buildings[id as usize].stage != Stage::Gone);
        [&mut *depots, houses, workplaces, works].into_iter().for_each(Vec::clear);
        for (&id, building) in buildings.iter().map(|id| (id, &self.buildings[*id as usize])) {
            let (kind, stands) =
                (&rules.buildings[building.kind as usize], building.stage == Stage::Standing);
            depots.extend((stands && !kind.stores.is_empty()).then_some(id));
            houses.extend((stands && kind.spec.beds > 0).then_some(id));
            workplaces.extend((stands && !kind.slots.is_empty()).then_some(id));
            works.extend((!stands || building.condemned).then_some(id));
        }
    }
}
