//! Makes a village from its rules and a seed: land, then buildings and nodes, then people.

mod founders;
mod settle;

use std::rc::Rc;

use hexfolk_formula::{Machine, Program, Real};
use hexfolk_terms::pause;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

use crate::path::{Navigation, Paths};
use crate::read::{Kind, Members, Reader};
use crate::rules::{Refusal, Rules};
use crate::state::{Families, Keys, Land, Layer, Nodes, People, State};
use crate::systems::{Happenings, Machines, Tick};

pub(crate) async fn generate(
    rules: &Rules,
    seed: &str,
) -> Result<(State, Rc<Navigation>), Refusal> {
    let mut rng = ChaCha8Rng::seed_from_u64(xxh3_64(seed.as_bytes()));
    let [land, names, formulas, noise, roaming, family] = [(); 6].map(|()| rng.next_u32());
    let columns = |count: usize| vec![Vec::new(); count];
    let (stats, items) = (rules.stats.all.len(), rules.items.len());
    let mut state = State {
        tick: 0,
        keys: Keys { land, names, formulas, noise, roaming, family },
        land: Land::bare(rules.layout.grid, rules.hexes.len()),
        nodes: Nodes::default(),
        buildings: Vec::new(),
        settlements: Vec::new(),
        people: People {
            stats: columns(stats),
            innate: columns(stats),
            pack: columns(items),
            news: columns(items),
            knows: vec![Vec::new(); items],
            targets: vec![Vec::new(); rules.actions.aims.len()],
            ..People::default()
        },
        graves: Default::default(),
        deaths: 0,
        births: 0,
        families: Families::default(),
        next_pile: 0,
        made: vec![0.0; items],
        used: vec![0.0; items],
        eaten: vec![0.0; items],
        spoiled: vec![0.0; items],
        rotten: vec![0.0; items],
        rebuilding: false,
        stranded: Vec::new(),
    };
    shape_land(&mut state, rules).await;
    settle::settle(&mut state, rules).await?;
    let (mut navigation, paths, machines) =
        (Rc::new(Navigation::new(&state, rules)), &mut Paths::default(), &mut Machines::new());
    pause().await;
    let happenings = &mut Happenings::default();
    let mut tick =
        Tick { state: &mut state, rules, navigation: &mut navigation, paths, machines, happenings };
    tick.sow();
    let machine = &mut Machine::default();
    for (index, rule) in rules.conditions.iter().enumerate() {
        tick.set_condition(index, &rule.start.1, machine);
    }
    tick.set_growth(machine);
    tick.add_founders(&mut rng).await;
    Ok((state, navigation))
}

/// A formula's value for every hex.
pub(crate) fn survey(state: &State, rules: &Rules, program: &Program<f32>) -> Vec<f32> {
    let reader = Reader { state, rules };
    Machine::default()
        .column(program, &reader, &Members::of(reader, Kind::Hexes))
        .into_iter()
        .map(Real::normal)
        .collect()
}

/// Properties come first, then terrain, and then anew those that follow from terrain.
async fn shape_land(state: &mut State, rules: &Rules) {
    for follows in [false, true] {
        if follows {
            classify(state, rules);
            pause().await;
        }
        for (property, rule) in
            rules.hexes.iter().enumerate().filter(|(_, rule)| !follows || rule.spec.follows)
        {
            state.land.properties[property] = Layer::of(&survey(state, rules, &rule.start.1));
            pause().await;
        }
    }
}

/// A hex takes the first terrain whose `where` is positive there, or else the last.
fn classify(state: &mut State, rules: &Rules) {
    let (reader, last) = (Reader { state, rules }, rules.terrains.len() - 1);
    let (hexes, mut terrains) =
        (Members::of(reader, Kind::Hexes), vec![last as u8; state.land.grid.area()]);
    Machine::default().sweep(&rules.terrain_places, &reader, &hexes, &mut |first, fits| {
        for index in (0..last).rev() {
            for (chosen, &fit) in terrains[first..].iter_mut().zip(fits.get(index)) {
                *chosen = if fit > 0.0 { index as u8 } else { *chosen };
            }
        }
    });
    state.land.terrain = Layer::of(&terrains);
}
