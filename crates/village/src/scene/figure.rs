//! A person as she is drawn.

use hexfolk_formula::draw::{below, join};
use hexfolk_terms::Looks;
use hexx::Vec2;

use crate::path::Goal;
use crate::read::Reader;
use crate::rules::{Action, Group};
use crate::spec::Pose;
use crate::state::Place;

/// By title. They stay apart under the common kinds of colour blindness.
const TUNICS: [&str; 6] = ["#d55e00", "#882255", "#f0e442", "#7a5cc6", "#cc79a7", "#e69f00"];
/// For those who have earned none.
const HOMESPUN: [&str; 4] = ["#0072b2", "#56b4e9", "#3f8f9c", "#e8e2d0"];
const SKINS: [&str; 4] = ["#f2c29b", "#dba273", "#b4784c", "#7f5236"];
const HAIRS: [&str; 4] = ["#5a3826", "#2b2220", "#a8562c", "#d9b25f"];
const GREY: &str = "#d9d6d2";

/// The age from which hair is grey, in years.
const OLD: f64 = 58.0;

/// A living person.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub(crate) reader: Reader<'a>,
    pub(crate) row: usize,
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
        let leg = Vec2::new(people.to_x[self.row], people.to_y[self.row]);
        if self.pose() == Pose::Walking { leg } else { self.goal().map_or(leg, |goal| goal.middle) }
    }

    /// Hexes a tick; 0 unless she is walking.
    pub fn pace(self) -> f32 {
        if self.pose() == Pose::Walking { self.reader.state.people.pace[self.row] } else { 0.0 }
    }

    /// What her body is doing.
    pub fn pose(self) -> Pose {
        self.reader.state.people.pose[self.row]
    }

    /// The building that she is asleep in.
    pub fn indoors(self) -> Option<u32> {
        match self.pose() {
            Pose::Sleeping => self
                .place()
                .and_then(|place| if let Place::Building(id) = place { Some(id) } else { None }),
            _ => None,
        }
    }

    /// The sprite of her action.
    pub fn icon(self) -> Option<&'a str> {
        self.action()?.spec.icon.as_deref()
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

    /// Her given name.
    pub fn first_name(self) -> &'static str {
        self.reader.name(self.id()).given()
    }

    /// The id of her settlement.
    pub fn settlement(self) -> u32 {
        self.reader.state.people.settlement[self.row]
    }

    /// Her colours.
    pub fn looks(self) -> Looks {
        let (state, id) = (self.reader.state, self.id());
        let pick = |from: [&'static str; 4], site| {
            from[below(join(state.keys.names ^ site, id), 4) as usize]
        };
        Looks {
            tunic: match state.people.title[self.row] {
                0 => pick(HOMESPUN, 3),
                title => TUNICS[usize::from(title - 1) % TUNICS.len()],
            },
            skin: pick(SKINS, 1),
            hair: if self.age() >= OLD { GREY } else { pick(HAIRS, 2) },
            long_hair: self.reader.name(id).sex() == 0,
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

    fn place(self) -> Option<Place> {
        Some(self.reader.state.people.queue[self.row].first()?.place)
    }

    pub(super) fn goal(self) -> Option<Goal> {
        self.reader.goal(self.place()?)
    }
}
