//! Makes a village from its rules and a seed: land, then buildings and nodes, then people.

mod founders;
mod settle;

use std::rc::Rc;

use hexfolk_formula::{Machine, Outputs, Program, Real, blocks};
use hexfolk_terms::{Task, pause};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

use crate::path::{Navigation, Paths};
use crate::read::{Kind, Members, Reader};
use crate::rules::{Refusal, Rules};
use crate::state::{Families, Keys, Land, Layer, Nodes, People, State};
use crate::systems::{Happenings, Machines, Tick};

/// Blocks of hexes that are worked out between pauses.
const BLOCKS_IN_A_GO: usize = 16;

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
    Task::new(surveying(state, rules, program)).finish()
}

async fn surveying(state: &State, rules: &Rules, program: &Program<f32>) -> Vec<f32> {
    let mut values = Vec::with_capacity(state.land.grid.area());
    let keep = &mut |_, outputs: Outputs<'_, f32>| {
        values.extend(outputs.get(0).iter().map(|value| value.normal()));
    };
    sweep(Reader { state, rules }, program, keep).await;
    values
}

/// Hands `each` the outputs for every block of hexes, with the first hex's index.
fn sweep<'a>(
    reader: Reader<'a>,
    program: &'a Program<f32>,
    each: &'a mut dyn FnMut(usize, Outputs<'_, f32>),
) -> Task<'a, ()> {
    Task::new(async move {
        let (mut machine, hexes) = (Machine::default(), Members::of(reader, Kind::Hexes));
        machine.begin(program, &reader);
        for (index, rows) in blocks(0..reader.state.land.grid.area()).enumerate() {
            if index % BLOCKS_IN_A_GO == 0 {
                pause().await;
            }
            each(rows.start, machine.run(program, &hexes, rows));
        }
    })
}

/// Properties come first, then terrain, and then anew those that follow from terrain.
async fn shape_land(state: &mut State, rules: &Rules) {
    for follows in [false, true] {
        if follows {
            classify(state, rules).await;
        }
        for (property, rule) in
            rules.hexes.iter().enumerate().filter(|(_, rule)| !follows || rule.spec.follows)
        {
            state.land.properties[property] =
                Layer::of(&surveying(state, rules, &rule.start.1).await);
        }
    }
}

/// A hex takes the first terrain whose `where` is positive there, or else the last.
async fn classify(state: &mut State, rules: &Rules) {
    let last = rules.terrains.len() - 1;
    let mut terrains = vec![last as u8; state.land.grid.area()];
    let choose = &mut |first: usize, fits: Outputs<'_, f32>| {
        for index in (0..last).rev() {
            for (chosen, &fit) in terrains[first..].iter_mut().zip(fits.get(index)) {
                *chosen = if fit > 0.0 { index as u8 } else { *chosen };
            }
        }
    };
    sweep(Reader { state, rules }, &rules.terrain_places, choose).await;
    state.land.terrain = Layer::of(&terrains);
}
