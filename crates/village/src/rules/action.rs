//! Actions, their targets and their workflows, compiled.

use std::array::from_fn;
use std::ops::Range;

use hexfolk_formula::{Formula, Program, Scope, draw};

use super::workflow::{Step, workflows};
use super::{Compiler, HUGE, Path, Refusal, root};
use crate::read::{DEED, Kind};
use crate::spec::{self, Among, Spec, Text};
use crate::state::{MOST_BONDS, MOST_MEMORIES};
use crate::systems::GLANCE;

/// The group of all actions that claim anything, which therefore compete in id order.
pub(crate) const CLAIMANTS: u8 = 0;

#[derive(Debug)]
pub(crate) struct Actions {
    pub all: Vec<Action>,
    pub aims: Vec<Aim>,
    /// Those aims that are fleeting, each with its action.
    pub fleeting: Vec<(usize, u8)>,
    pub commitment: Formula,
    /// Its outputs are the commitment, and then each action's score followed by its bars.
    pub scores: Program<f32>,
    /// For each 32 stats, and each action: which of them it trains, as bits.
    pub training: Vec<[u32; 256]>,
    /// By action: the group that it is planned with, which is its own unless it is [`CLAIMANTS`].
    pub groups: [u8; 256],
}

#[derive(Debug)]
pub(crate) struct Action {
    pub spec: spec::Action,
    /// Keys its noise, by name, so that adding an action leaves the others' luck alone.
    pub key: u32,
    /// By species, whether it is for them, unless it is for all.
    pub species: Option<Vec<bool>>,
    pub score: Formula,
    /// The index of its score among the outputs.
    pub output: usize,
    /// Reasons why it cannot be done, each with its test.
    pub bars: Vec<(String, Formula)>,
    pub aim: Option<usize>,
    pub steps: Vec<Step>,
    /// Its workflows in order of preference, as runs of `steps`.
    pub workflows: Vec<Range<u8>>,
}

/// How an action's target is chosen.
#[derive(Debug)]
pub(crate) struct Aim {
    pub action: u8,
    pub candidates: Candidates,
    /// With none, the first candidate is taken.
    pub rank: Option<Program<f32>>,
    /// Whether the target holds until any errand of hers ends, and is then picked anew.
    pub fleeting: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Candidates {
    /// The nodes of an item that she remembers.
    Memories { item: usize },
    /// Hexes drawn at random: of those that she has seen if there is fog, and else of her territory.
    Hexes { tries: u32 },
    /// The nodes that she remembers, and the recipes for the hand, that give something.
    Sources(Want),
    /// Those whom she has feelings for, and others drawn at random, if they are in sight or `within`.
    Company { wild: bool, tries: u32, within: Option<f32> },
}

/// Units of an item, or with none, points of need in any food.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Want {
    pub item: Option<usize>,
    pub amount: f32,
}

impl Actions {
    pub(super) fn new(spec: &Spec, compiler: &mut Compiler) -> Result<Actions, Refusal> {
        let root = root();
        let (mut all, mut aims, mut output) = (Vec::<Action>::new(), Vec::new(), 1);
        let mut training = vec![[0; 256]; compiler.roster.stats.len().div_ceil(32)];
        for (name, action) in spec.actions.ordered(|action| action.order) {
            let path = root.at("actions").at(name);
            let (mut scope, mut deed, mut bars) = (Kind::People.scope(), DEED, Vec::new());
            if let Some(target) = &action.target {
                [scope, deed] = compiler.lexicon.add_aim(aims.len(), target.among);
                aims.push(aim(&path.at("target"), all.len() as u8, target, spec, scope, compiler)?);
                let reason = match (&target.item, target.among) {
                    (Some(item), _) => format!("{{she}} knows of no {item}"),
                    (_, Among::Sources) => "{she} knows of no food to be had".to_owned(),
                    (_, Among::People) => "nobody is near".to_owned(),
                    (_, Among::Beasts) => "no beast is near".to_owned(),
                    _ => "{she} has nowhere to go".to_owned(),
                };
                bars.push((
                    reason,
                    compiler.formula(&path, &Text("not has(target)".to_owned()), scope)?,
                ));
            }
            path.at("unless").at_most(action.unless.0.len(), 32)?;
            for (reason, test) in action.unless.ordered(|_| None) {
                bars.push((
                    reason.to_owned(),
                    compiler.formula(&path.at("unless").at(reason), test, scope)?,
                ));
            }
            for stat in &action.trains {
                let stat =
                    path.at("trains").find("trait or skill", stat, &compiler.roster.stats)?;
                training[stat / 32][all.len()] |= 1 << (stat % 32);
            }
            let (steps, workflows) = workflows(&path, action, deed, compiler)?;
            let outputs = 1 + bars.len();
            all.push(Action {
                key: draw::key(name),
                species: species(&path, action, spec, &compiler.roster.species)?,
                score: compiler.formula(&path.at("score"), &action.score, scope)?,
                aim: action.target.as_ref().map(|_| aims.len() - 1),
                spec: action.clone(),
                output,
                bars,
                steps,
                workflows,
            });
            output += outputs;
        }
        let commitment =
            compiler.formula(&root.at("commitment"), &spec.commitment, Kind::People.scope())?;
        let formulas = all.iter().flat_map(|action| {
            [&action.score].into_iter().chain(action.bars.iter().map(|bar| &bar.1))
        });
        let scores = compiler.ticking(
            &root.at("actions"),
            [&commitment].into_iter().chain(formulas),
            compiler.one_in(spec.think_every),
        )?;
        let claims = |action: &Action| action.steps.iter().any(Step::claims);
        let groups =
            from_fn(
                |index| if all.get(index).is_none_or(claims) { CLAIMANTS } else { index as u8 + 1 },
            );
        let fleeting = (0..).zip(&aims).filter(|(_, aim)| aim.fleeting);
        let fleeting = fleeting.map(|(index, aim)| (index, aim.action)).collect();
        Ok(Actions { all, aims, fleeting, commitment, scores, training, groups })
    }
}

/// An action is for the species that it lists, or else for all but the wild.
fn species(
    path: &Path,
    action: &spec::Action,
    spec: &Spec,
    names: &[String],
) -> Result<Option<Vec<bool>>, Refusal> {
    let tame = |name: &String| spec.species.get(name).is_none_or(|species| species.wild.is_none());
    let mut allowed =
        Vec::from_iter(names.iter().map(|name| action.species.is_none() && tame(name)));
    for name in action.species.iter().flatten() {
        allowed[path.at("species").find("species", name, names)?] = true;
    }
    Ok(allowed.contains(&false).then_some(allowed))
}

/// What a target's keys mean, and the most candidates that they can list.
fn candidates(
    path: &Path,
    target: &spec::Target,
    spec: &Spec,
    items: &[String],
) -> Result<(Candidates, usize), Refusal> {
    let item =
        target.item.as_ref().map(|item| path.at("item").find("item", item, items)).transpose()?;
    let tries = target.tries.map(|tries| path.whole("tries", tries, 1..=32)).transpose()?;
    let within =
        target.within.map(|within| path.number("within", within, 0.0..=HUGE)).transpose()?;
    let amount =
        target.amount.map(|amount| path.number("amount", amount, 1.0..=10_000.0)).transpose()?;
    Err(path.refuse(match (target.among, item, tries, within, amount) {
        (Among::Memories, Some(item), None, None, None) => {
            return Ok((Candidates::Memories { item }, MOST_MEMORIES));
        }
        (Among::Hexes, None, Some(tries), None, None) => {
            return Ok((Candidates::Hexes { tries }, tries as usize));
        }
        (Among::Sources, _, None, None, _) => {
            let want = Want { item, amount: amount.unwrap_or(1.0) };
            return Ok((Candidates::Sources(want), MOST_MEMORIES + spec.recipes.0.len()));
        }
        (among @ (Among::People | Among::Beasts), None, Some(tries), _, None) => {
            return Ok((
                Candidates::Company { wild: among == Among::Beasts, tries, within },
                tries as usize + MOST_BONDS,
            ));
        }
        (Among::Memories, ..) => "a target among `memories` takes an `item`, and no `tries`",
        (Among::Hexes, ..) => "a target among `hexes` takes `tries`, and no `item`",
        (Among::Sources, ..) => "a target among `sources` takes only an `item` and an `amount`",
        (Among::People | Among::Beasts, ..) => {
            "a target among `people` or `beasts` takes `tries`, and may take `within`"
        }
    }))
}

fn aim(
    path: &Path,
    action: u8,
    target: &spec::Target,
    spec: &Spec,
    scope: Scope,
    compiler: &mut Compiler,
) -> Result<Aim, Refusal> {
    let (candidates, most) = candidates(path, target, spec, &compiler.roster.items)?;
    let fleeting = match candidates {
        Candidates::Memories { .. } => false,
        Candidates::Hexes { .. } => spec.knowledge.fog,
        Candidates::Sources(_) | Candidates::Company { .. } => true,
    };
    let path = path.at("rank");
    let rank = target.rank.as_ref().map(|rank| compiler.formula(&path, rank, scope)).transpose()?;
    // She ranks them again after each decision, and on entering a hex.
    let rows = most as u64 * compiler.one_in(spec.think_every.min(GLANCE));
    let rank = rank.map(|rank| compiler.ticking(&path, [&rank], rows)).transpose()?;
    Ok(Aim { action, candidates, rank, fleeting })
}
