//! Eating, and harvesting to eat or to carry. Any item that restores a need is food.

use super::Tick;
use super::pick::{Pick, Picker};
use crate::read::Reader;
use crate::spec::Site;
use crate::state::{Obstacle, Place, Task};

/// A need within this much of full is not worth another unit.
const SATED: f32 = 0.5;

impl Reader<'_> {
    /// What one unit adds, to the need that it does most for.
    #[inline]
    pub fn goodness(self, item: usize) -> f32 {
        self.rules.items[item].goodness
    }
}

impl Picker<'_> {
    /// The food that would satisfy her most, then the most filling, then the nearest.
    pub fn meal(self, site: Site, most: f32) -> Pick {
        let (reader, state, row) = (self.reader, self.reader.state, self.row);
        let mut best = None;
        let mut offer = |place: Place, item: usize, held: f32| {
            let (appetite, units) = (reader.appetite(row, item), held.min(most));
            let nearness = reader.goal(place).map_or(Some(0), |goal| self.nearness(goal.cell));
            let least = if place == Place::Here && reader.rules.items[item].bite == 0 {
                f32::MIN_POSITIVE
            } else {
                1.0
            };
            if let Some(nearness) = nearness.filter(|_| appetite > 0.0 && units >= least) {
                let merit =
                    ((units / appetite).min(1.0), reader.goodness(item), u32::MAX - nearness);
                let claim =
                    if place == Place::Here { 0.0 } else { units.min(appetite.ceil() + 1.0) };
                if best.is_none_or(|(rival, _)| merit > rival) {
                    best = Some((merit, (place, item, claim as u32)));
                }
            }
        };
        let free = |place, item, free: u32| free.saturating_sub(self.planned(place, item)) as f32;
        let edible = |item: usize| !reader.rules.items[item].restores.is_empty();
        match site {
            Site::Depot => reader
                .depots(state.people.settlement[row])
                .filter(|(_, store)| store.offers && edible(store.item))
                .for_each(|(id, store)| {
                    offer(
                        Place::Building(id),
                        store.item,
                        free(
                            Place::Building(id),
                            store.item,
                            self.building(id).stocks[store.item].free(),
                        ),
                    );
                }),
            Site::Node => self
                .settlement()
                .nodes
                .iter()
                .map(|&node| (node, reader.node_kind(node).item))
                .filter(|&(node, item)| edible(item) && self.knows(state.nodes.cell[node as usize]))
                .for_each(|(node, item)| {
                    offer(
                        Place::Node(node),
                        item,
                        free(Place::Node(node), item, state.nodes.free(node)),
                    );
                }),
            _ => state.people.pack.iter().enumerate().for_each(|(item, pack)| {
                offer(Place::Here, item, pack[row] + f32::from(u8::from(self.expects(item))))
            }),
        }
        best.map(|(_, pick)| pick).ok_or(Obstacle::NothingToEat)
    }
}

impl Tick<'_> {
    pub(super) fn harvest(&mut self, row: usize, node: u32, eat: f32, pack: f32) -> bool {
        let (reader, nodes) = (self.reader(), &self.state.nodes);
        let (item, held) = (
            reader.node_kind(node).item,
            (nodes.amount[node as usize] - nodes.claimed[node as usize] as f32).max(0.0),
        );
        let eaten = eat.min(reader.appetite(row, item)).min(held);
        let packed = (pack * reader.zeal(row)).min(reader.room_for(row, item)).min(held - eaten);
        self.change(row, eaten + packed);
        self.feed(row, item, eaten);
        self.state.people.pack[item][row] += packed;
        self.state.made[item] += f64::from(packed);
        let amount = &mut self.state.nodes.amount[node as usize];
        *amount = (*amount - eaten - packed).max(0.0);
        if held - eaten - packed < self.rules.spec.knowledge.spent {
            self.forget(row, node);
            return true;
        }
        let wants_more =
            eat > 0.0 && eaten == eat || pack > 0.0 && packed == pack * self.reader().zeal(row);
        !wants_more || self.state.tick >= self.state.people.until[row]
    }

    /// An item that takes time is eaten a whole unit after another, and any other all at once.
    pub(super) fn eat(&mut self, row: usize, task: Task, most: f32) -> bool {
        let (item, now, reader) = (usize::from(task.item), self.state.tick, self.reader());
        let (bite, appetite) = (self.rules.items[item].bite, reader.appetite(row, item));
        let held = if task.place == Place::Here {
            self.state.people.pack[item][row].min(most)
        } else {
            task.claim.into()
        };
        if bite == 0 {
            self.swallow(row, task, held.min(appetite));
            self.feed(row, item, held.min(appetite));
            return true;
        }
        if now >= self.state.people.until[row] {
            if held < 1.0 || appetite * reader.goodness(item) < SATED {
                return true;
            }
            self.swallow(row, task, 1.0);
            self.book(row, Task { claim: task.claim.min(1), ..task }, false);
            self.state.people.queue[row][0].claim = task.claim.saturating_sub(1);
            self.state.people.until[row] = now + bite;
        }
        self.feed(row, item, 1.0 / bite as f32);
        false
    }

    fn swallow(&mut self, row: usize, task: Task, units: f32) {
        self.change(row, units);
        self.take_from(row, task, units);
        self.state.used[usize::from(task.item)] += f64::from(units);
        self.state.eaten[usize::from(task.item)] += f64::from(units);
    }
}
