//! A person as she is drawn.

use hexfolk_formula::draw::{below, join};
use hexfolk_terms::Looks;
use hexx::Vec2;

use crate::inspect::one;
use crate::path::Goal;
use crate::read::Reader;
use crate::rules::{Action, Deed, Group, Step};
use crate::spec::Pose;
use crate::state::{Place, real, some};

/// By job, or else by title. They stay apart under the common kinds of colour blindness.
const TUNICS: [u32; 6] = [0xd55e00, 0x882255, 0xf0e442, 0x7a5cc6, 0xcc79a7, 0xe69f00];
/// For those who have earned none, unless the village has a colour.
const HOMESPUN: [u32; 4] = [0x0072b2, 0x56b4e9, 0x3f8f9c, 0xe8e2d0];
const SKINS: [&str; 4] = ["#f2c29b", "#dba273", "#b4784c", "#7f5236"];
const HAIRS: [&str; 4] = ["#5a3826", "#2b2220", "#a8562c", "#d9b25f"];
const GREY: &str = "#d9d6d2";
const PELT: u32 = 0x4f566a;

/// The age from which hair is grey, in years.
const OLD: f64 = 58.0;

/// A living person.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub(crate) reader: Reader<'a>,
    pub(crate) row: usize,
}

/// A taste of a node's fruit.
#[derive(Clone, Copy, Debug)]
pub struct Bite<'a> {
    /// The node's id.
    pub node: u32,
    /// The fruit's sprite.
    pub icon: &'a str,
    /// How many ticks ago it was.
    pub age: u32,
    /// Whether it was not rotten.
    pub sweet: bool,
}

impl<'a> Figure<'a> {
    /// It is never reused.
    pub fn id(self) -> u32 {
        self.reader.state.people.id[self.row]
    }

    /// Where her feet are.
    pub fn at(self) -> Vec2 {
        self.reader.state.people.at(self.row)
    }

    /// The point that she walks to, or faces.
    pub fn heading(self) -> Vec2 {
        let people = &self.reader.state.people;
        let leg = people.heading(self.row);
        if self.pose() == Pose::Walking { leg } else { self.goal().map_or(leg, |goal| goal.middle) }
    }

    /// Hexes a tick; 0 unless she is walking.
    pub fn pace(self) -> f32 {
        let people = &self.reader.state.people;
        if people.heading(self.row) == self.at() { 0.0 } else { people.pace[self.row] }
    }

    /// What her body is doing.
    pub fn pose(self) -> Pose {
        self.reader.state.people.pose[self.row]
    }

    /// The building that she is hidden in, for a step that is done `indoors`.
    pub fn indoors(self) -> Option<u32> {
        let inside = self.pose() != Pose::Walking && self.step()?.indoors;
        if let (true, Place::Building(id)) = (inside, self.place()?) { Some(id) } else { None }
    }

    /// The sprite for her bubble: what she is eating, getting or making, or else her action's. A couple who are together
    /// share the woman's.
    pub fn icon(self) -> Option<&'a str> {
        let (reader, row) = (self.reader, self.row);
        if reader.is_meeting(row)
            && reader.wife(row) != self.id()
            && reader.partner(row).is_some_and(|wife| reader.is_meeting(wife))
        {
            return None;
        }
        match self.step()?.deed {
            Deed::Eat { .. } if self.pose() != Pose::Walking => {
                Some(&reader.rules.items[usize::from(reader.state.people.queue[row][0].item)].icon)
            }
            Deed::Obtain { .. } => Some(
                &reader.rules.items[match self.place()? {
                    Place::Node(node) => reader.node_kind(node).item,
                    Place::Craft(recipe) => {
                        reader.rules.crafts[usize::from(recipe)].outputs.first()?.0
                    }
                    _ => reader.state.people.queue[row][0].item.into(),
                }]
                .icon,
            ),
            Deed::Cut { .. } => {
                Some(&reader.rules.items[usize::from(reader.state.people.queue[row][0].item)].icon)
            }
            Deed::Produce => {
                let recipe = reader
                    .building_kind(some(reader.state.people.workplace[row])?)
                    .recipe
                    .as_ref()?;
                Some(&reader.rules.items[recipe.outputs.first()?.0].icon)
            }
            _ => self.action()?.spec.icon.as_deref(),
        }
    }

    /// How large she is drawn: 0.8 until she is grown.
    pub fn scale(self) -> f32 {
        if self.reader.is_adult(self.row) || self.beast().is_some() { 1.0 } else { 0.8 }
    }

    /// Her job's name.
    pub fn job(self) -> Option<&'a str> {
        Some(
            &self.reader.rules.roster.jobs
                [usize::from(self.reader.state.people.job[self.row].checked_sub(1)?)],
        )
    }

    /// The tick in which she took up her action.
    pub fn since(self) -> u32 {
        self.reader.state.people.decided[self.row]
    }

    /// The icon of the item that she has most of, from one unit up.
    pub fn carrying(self) -> Option<&'a str> {
        let packs = self
            .reader
            .state
            .people
            .pack
            .iter()
            .map(|pack| pack[self.row])
            .zip(&self.reader.rules.items);
        packs
            .filter(|(amount, _)| *amount >= 1.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, item)| &*item.icon)
    }

    /// The sprite of her species, if it is wild.
    pub fn beast(self) -> Option<&'a str> {
        let species = self
            .reader
            .rules
            .species
            .get(usize::from(self.reader.state.people.species[self.row]))?;
        Some(&species.wild.as_ref()?.sprite)
    }

    /// The index of her species.
    pub fn species(self) -> u8 {
        self.reader.state.people.species[self.row]
    }

    /// The sprite that warns of her body's state, if that has one.
    pub fn alert(self) -> Option<&'a str> {
        self.reader.status(self.row)?.alert.as_deref()
    }

    /// Whether any part of her body is damaged.
    pub fn is_injured(self) -> bool {
        self.reader
            .body(self.row)
            .is_some_and(|(_, body)| body.parts.iter().any(|part| part.damage > 0))
    }

    /// Her fat, where 1 is as much as slows her; none if she has a meter for hunger.
    pub fn girth(self) -> Option<f32> {
        let (physique, body) = self.reader.body(self.row)?;
        Some(real(body.fat) as f32 / physique.metabolism.spec.fat.heavy.max(1.0))
    }

    /// Her latest taste of a fruit that might have been rotten.
    pub fn bite(self) -> Option<Bite<'a>> {
        let (reader, lessons) = (self.reader, &self.reader.state.people.lessons[self.row]);
        let bites = lessons.iter().filter_map(|lesson| Some((lesson.bite?, lesson.node)));
        let ((tick, sweet), node) = bites.max()?;
        let icon = &reader.rules.items[reader.node_kind(node).item].icon;
        Some(Bite { node, icon, age: reader.state.tick - tick, sweet })
    }

    /// Her given name, or as in "a wolf".
    pub fn called(self) -> String {
        match self.beast() {
            Some(_) => one(&self.reader.rules.roster.species[usize::from(self.species())]),
            None => self.first_name().to_owned(),
        }
    }

    /// Her given name.
    pub fn first_name(self) -> &'static str {
        self.reader.name_at(self.row).given()
    }

    /// The id of her settlement.
    pub fn settlement(self) -> u32 {
        self.reader.state.people.settlement[self.row]
    }

    /// One of four, by her id.
    fn pick(self, site: u32) -> usize {
        below(join(self.reader.state.keys.names ^ site, self.id()), 4) as usize
    }

    /// As `0xrrggbb`. It is all of her looks that shows from afar.
    pub fn tunic(self) -> u32 {
        let people = &self.reader.state.people;
        match Some(people.job[self.row]).filter(|&job| job > 0).unwrap_or(people.title[self.row]) {
            _ if self.beast().is_some() => PELT,
            0 => self.reader.rules.colour.unwrap_or(HOMESPUN[self.pick(3)]),
            title => TUNICS[usize::from(title - 1) % TUNICS.len()],
        }
    }

    /// Her colours.
    pub fn looks(self) -> Looks {
        let earlier = self.reader.rules.species.iter().take(self.species().into());
        Looks {
            tunic: self.tunic(),
            skin: SKINS[self.pick(1)],
            hair: if self.age() >= OLD { GREY } else { HAIRS[self.pick(2)] },
            long_hair: self.reader.name_at(self.row).sex() == 0,
            hooded: earlier.filter(|species| species.wild.is_none()).count() % 2 == 1,
        }
    }

    /// How well each need is met, from 0 to 1.
    pub fn needs(self) -> impl Iterator<Item = f32> + 'a {
        let stats = self.reader.rules.stats.all.iter().zip(&self.reader.state.people.stats);
        stats
            .filter(|(stat, _)| stat.group == Group::Needs)
            .map(move |(stat, values)| stat.range.level(values[self.row]))
    }

    pub(crate) fn age(self) -> f64 {
        (f64::from(self.reader.state.tick) - self.reader.state.people.born[self.row])
            / self.reader.rules.calendar.year
    }

    pub(crate) fn action(self) -> Option<&'a Action> {
        self.reader.rules.actions.all.get(self.reader.state.people.action[self.row] as usize)
    }

    pub(crate) fn step(self) -> Option<&'a Step> {
        Some(
            &self.action()?.steps
                [usize::from(self.reader.state.people.queue[self.row].first()?.step)],
        )
    }

    fn place(self) -> Option<Place> {
        Some(self.reader.state.people.queue[self.row].first()?.place)
    }

    pub(super) fn goal(self) -> Option<Goal> {
        self.reader.goal(self.place()?)
    }
}
