//! Actions, their targets and their workflows, compiled.

use std::array::from_fn;
use std::ops::Range;

use hexfolk_formula::{Formula, Program, Scope, draw};

use super::workflow::{Step, workflows};
use super::{Compiler, Path, Refusal, root};
use crate::read::Kind;
use crate::spec::{self, Among, Spec, Text};
use crate::state::MOST_MEMORIES;

/// The group of all actions that claim anything, which therefore compete in id order.
pub(crate) const CLAIMANTS: u8 = 0;

#[derive(Debug)]
pub(crate) struct Actions {
    pub all: Vec<Action>,
    pub aims: Vec<Aim>,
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Candidates {
    /// The nodes of an item that she remembers.
    Memories { item: usize },
    /// Hexes of her territory, drawn at random.
    Hexes { tries: u32 },
}

impl Actions {
    pub(super) fn new(spec: &Spec, compiler: &mut Compiler) -> Result<Actions, Refusal> {
        let root = root();
        let (mut all, mut aims, mut output) = (Vec::<Action>::new(), Vec::new(), 1);
        let mut training = vec![[0; 256]; compiler.roster.stats.len().div_ceil(32)];
        for (name, action) in spec.actions.ordered(|action| action.order) {
            let path = root.at("actions").at(name);
            let (mut scope, mut bars) = (Kind::People.scope(), Vec::new());
            if let Some(target) = &action.target {
                scope = compiler.lexicon.add_aim(aims.len(), target.among);
                aims.push(aim(&path.at("target"), all.len() as u8, target, scope, compiler)?);
                let reason = match &target.item {
                    Some(item) => format!("{{she}} knows of no {item}"),
                    None => "{she} has nowhere to go".to_owned(),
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
            let (steps, workflows) = workflows(&path, action, compiler)?;
            let outputs = 1 + bars.len();
            all.push(Action {
                key: draw::key(name),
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
        let scores =
            compiler.ticking(&root.at("actions"), [&commitment].into_iter().chain(formulas), 1)?;
        let claims = |action: &Action| action.steps.iter().any(Step::claims);
        let groups =
            from_fn(
                |index| if all.get(index).is_none_or(claims) { CLAIMANTS } else { index as u8 + 1 },
            );
        Ok(Actions { all, aims, commitment, scores, training, groups })
    }
}

fn aim(
    path: &Path,
    action: u8,
    target: &spec::Target,
    scope: Scope,
    compiler: &mut Compiler,
) -> Result<Aim, Refusal> {
    let (candidates, most) = match (target.among, &target.item, target.tries) {
        (Among::Memories, Some(item), None) => (
            Candidates::Memories {
                item: path.at("item").find("item", item, &compiler.roster.items)?,
            },
            MOST_MEMORIES as u32,
        ),
        (Among::Hexes, None, Some(tries)) => {
            (Candidates::Hexes { tries: path.whole("tries", tries, 1..=32)? }, tries)
        }
        (Among::Memories, ..) => {
            return Err(path.refuse("a target among `memories` takes an `item`, and no `tries`"));
        }
        (Among::Hexes, ..) => {
            return Err(path.refuse("a target among `hexes` takes `tries`, and no `item`"));
        }
    };
    let path = path.at("rank");
    let rank = target.rank.as_ref().map(|rank| compiler.formula(&path, rank, scope)).transpose()?;
    let rank = rank.map(|rank| compiler.ticking(&path, [&rank], most.into())).transpose()?;
    Ok(Aim { action, candidates, rank })
}
