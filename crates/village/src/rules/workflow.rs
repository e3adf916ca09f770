//! Workflows, compiled: each verb with the places and keys that it takes.

use std::ops::Range;

use hexfolk_formula::{Program, Scope};

use super::{Compiler, HUGE, LONG, Path, Refusal};
use crate::clock::{TICK, ticks};
use crate::spec::{self, Among, Pose, Site, Verb};
use crate::state::{LONGEST_WORKFLOW, NEVER};

/// By one step.
pub(crate) const MOST_CHANGES: usize = 200;

#[derive(Debug)]
pub(crate) struct Step {
    pub deed: Deed,
    pub site: Site,
    pub pose: Pose,
    /// How long it takes, or for work that goes on tick by tick, how long it may.
    pub ticks: u32,
    pub indoors: bool,
    /// What she is said to be doing on the way there and at it.
    pub says: Option<String>,
    /// A first step's guard, or a branch's test.
    pub test: Option<Program<f32>>,
    /// What it changes, and by how much.
    pub change: Option<(Vec<Change>, Program<f32>)>,
    /// The kind of building that it is done at, if it is done at one by kind.
    pub building: usize,
    /// What she asks for by it, which her settlement keeps as a petition.
    pub asks: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// A stat of her own, and one of whoever the step is done to.
    Own(usize),
    Other(usize),
    Bond,
    Wound,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Wait,
    /// Goes on with one of the action's workflows if its test holds, and another if not.
    Branch {
        then: Option<u8>,
        otherwise: Option<u8>,
    },
    /// Units eaten and packed in a tick.
    Harvest {
        eat: f32,
        pack: f32,
    },
    Deposit,
    Eat {
        amount: f32,
    },
    Report,
    Consult,
    /// With no kind of node, it cuts what her workplace `harvests`.
    Cut {
        kind: Option<usize>,
    },
    Collect {
        item: Option<usize>,
    },
    /// `to` is where the next step delivers it.
    Fetch {
        to: Site,
        amount: f32,
    },
    Deliver,
    Produce,
    Terraform,
    Demolish,
    Clear,
    Install,
    Build,
    Meet,
    /// With no `amount`, she gets as many units as her target is for.
    Obtain {
        amount: Option<u32>,
    },
    Talk,
    Share {
        amount: f32,
    },
}

impl Step {
    /// Whether planning it can take something that another might want.
    pub fn claims(&self) -> bool {
        match self.deed {
            Deed::Eat { .. } => self.site != Site::Here,
            Deed::Wait
            | Deed::Branch { .. }
            | Deed::Harvest { .. }
            | Deed::Deposit
            | Deed::Report
            | Deed::Consult
            | Deed::Obtain { .. }
            | Deed::Talk
            | Deed::Share { .. } => false,
            _ => true,
        }
    }
}

/// Where a verb can be done, of which the first is its default; the keys that only some take; and its pose.
fn grammar(verb: Verb) -> (&'static [Site], &'static [&'static str], Pose) {
    use Site::{Building, Centre, Depot, Here, Home, Node, Pile, Target, Workplace, Works};
    match verb {
        Verb::Wait => (
            &[Here, Target, Home, Centre, Depot, Workplace, Works, Building],
            &["kind"],
            Pose::Standing,
        ),
        Verb::Obtain => (&[Target], &["amount"], Pose::Working),
        Verb::Talk => (&[Target], &[], Pose::Talking),
        Verb::Share => (&[Target], &["amount"], Pose::Talking),
        Verb::Branch => (&[Here], &["then", "else"], Pose::Standing),
        Verb::Harvest => (&[Target], &["eat", "pack"], Pose::Working),
        Verb::Deposit => (&[Depot], &[], Pose::Working),
        Verb::Eat => (&[Here, Depot, Node], &["amount"], Pose::Eating),
        Verb::Report | Verb::Consult => (&[Centre], &[], Pose::Talking),
        Verb::Cut => (&[Node], &["kind"], Pose::Working),
        Verb::Collect => (&[Pile], &["item"], Pose::Working),
        Verb::Fetch => (&[Depot], &["amount"], Pose::Working),
        Verb::Deliver => (&[Works, Workplace], &[], Pose::Working),
        Verb::Produce => (&[Workplace], &[], Pose::Working),
        Verb::Terraform | Verb::Demolish | Verb::Clear | Verb::Install | Verb::Build => {
            (&[Works], &[], Pose::Working)
        }
        Verb::Meet => (&[Home], &[], Pose::Talking),
    }
}

/// An action's steps, and its workflows in order of priority as runs of them.
pub(super) fn workflows(
    path: &Path,
    action: &spec::Action,
    scope: Scope,
    compiler: &mut Compiler,
) -> Result<(Vec<Step>, Vec<Range<u8>>), Refusal> {
    let (mut steps, mut workflows, otherwise) = (Vec::new(), Vec::new(), path.at("otherwise"));
    otherwise.at_most(action.otherwise.len(), 24)?;
    let all = || [&action.workflow].into_iter().chain(&action.otherwise);
    let names =
        Vec::from_iter(all().map(|workflow| {
            workflow.first().and_then(|first| first.name.clone()).unwrap_or_default()
        }));
    for (index, workflow) in all().enumerate() {
        let path = index.checked_sub(1).map_or(path.at("workflow"), |index| otherwise.nth(index));
        if workflow.is_empty() {
            return Err(
                path.refuse("a workflow needs at least one step, such as {\"do\": \"wait\"}")
            );
        }
        path.at_most(workflow.len(), LONGEST_WORKFLOW)?;
        let first = steps.len() as u8;
        for index in 0..workflow.len() {
            check(&path.nth(index), workflow, index, action)?;
            steps.push(step(&path.nth(index), &workflow[index..], &names, scope, compiler)?);
        }
        workflows.push(first..steps.len() as u8);
    }
    Ok((steps, workflows))
}

fn check(
    path: &Path,
    workflow: &[spec::Step],
    index: usize,
    action: &spec::Action,
) -> Result<(), Refusal> {
    let (step, among) = (&workflow[index], action.target.as_ref().map(|target| target.among));
    let ((sites, keys, _), verb) = (grammar(step.verb), format!("{:?}", step.verb).to_lowercase());
    let site = step.at.unwrap_or(sites[0]);
    if !sites.contains(&site) {
        let sites = Vec::from_iter(sites.iter().map(|site| format!("{site:?}").to_lowercase()));
        return Err(path
            .at("at")
            .refuse(format_args!("`{verb}` is done at `{}`", sites.join("` or `"))));
    }
    let given = [
        ("eat", step.eat.is_some()),
        ("pack", step.pack.is_some()),
        ("amount", step.amount.is_some()),
        ("kind", step.kind.is_some()),
        ("item", step.item.is_some()),
        ("then", step.then.is_some()),
        ("else", step.otherwise.is_some()),
    ];
    if let Some((key, _)) = given.iter().find(|(key, given)| *given && !keys.contains(key)) {
        return Err(path.refuse(format_args!("`{verb}` takes no `{key}`")));
    }
    let next = workflow.get(index + 1).map(|next| next.verb);
    let in_company = site == Site::Target && matches!(among, Some(Among::People | Among::Beasts));
    let does_to_another = !step.affect.0.is_empty() || step.bond.is_some() || step.wound.is_some();
    Err(path.refuse(match step.verb {
        _ if site == Site::Target && among.is_none() => "the action has no `target`",
        _ if step.pose == Some(Pose::Walking) => "`walking` is the pose between steps, not of one",
        _ if index > 0 && step.name.is_some() => "only the first step names its workflow",
        _ if does_to_another && !in_company => {
            "`affect`, `bond` and `wound` are for a step at a `target` among `people` or `beasts`"
        }
        Verb::Talk | Verb::Share if among != Some(Among::People) => {
            "it needs a `target` among `people`"
        }
        Verb::Wait if (site == Site::Building) != step.kind.is_some() => {
            "`\"at\": \"building\"` and `kind` go together"
        }
        verb if site == Site::Target
            && (verb == Verb::Obtain) != (among == Some(Among::Sources)) =>
        {
            "`obtain` and a `target` among `sources` go together"
        }
        Verb::Harvest if among != Some(Among::Memories) => {
            "`harvest` needs a `target` among `memories`"
        }
        Verb::Harvest if step.eat.or(step.pack).is_none() => {
            "`harvest` needs an `eat` or a `pack` rate"
        }
        Verb::Fetch if next != Some(Verb::Deliver) => {
            "`fetch` is followed by `deliver`, which says what it is for"
        }
        Verb::Branch if index == 0 || next.is_some() => "`branch` is the last of two or more steps",
        Verb::Branch if step.test.is_none() => "`branch` needs an `if`",
        Verb::Meet if step.seconds.is_none() => "`meet` needs `seconds`",
        verb if verb != Verb::Branch && index > 0 && step.test.is_some() => {
            "only a first step or a `branch` takes an `if`"
        }
        _ => return Ok(()),
    }))
}

/// Compiles the first of `steps`.
fn step(
    path: &Path,
    steps: &[spec::Step],
    workflows: &[String],
    scope: Scope,
    compiler: &mut Compiler,
) -> Result<Step, Refusal> {
    let (step, roster, (sites, _, pose)) = (&steps[0], &compiler.roster, grammar(steps[0].verb));
    let rate =
        |key, rate: Option<f32>| Ok(path.number(key, rate.unwrap_or(0.0), 0.0..=HUGE)? * TICK);
    let amount =
        path.number("amount", step.amount.unwrap_or(u16::MAX.into()), 1.0..=u16::MAX.into())?;
    let find = |key: &str, what: &str, name: &Option<String>, names: &[String]| {
        name.as_ref().map(|name| path.at(key).find(what, name, names)).transpose()
    };
    let edge = |key, name| Ok(find(key, "workflow", name, workflows)?.map(|index| index as u8));
    let deed = match step.verb {
        Verb::Wait => Deed::Wait,
        Verb::Branch => Deed::Branch {
            then: edge("then", &step.then)?,
            otherwise: edge("else", &step.otherwise)?,
        },
        Verb::Harvest => {
            Deed::Harvest { eat: rate("eat", step.eat)?, pack: rate("pack", step.pack)? }
        }
        Verb::Deposit => Deed::Deposit,
        Verb::Eat => Deed::Eat { amount },
        Verb::Report => Deed::Report,
        Verb::Consult => Deed::Consult,
        Verb::Cut => Deed::Cut { kind: find("kind", "kind of node", &step.kind, &roster.nodes)? },
        Verb::Collect => Deed::Collect { item: find("item", "item", &step.item, &roster.items)? },
        Verb::Fetch => Deed::Fetch { to: steps[1].at.unwrap_or(Site::Works), amount },
        Verb::Deliver => Deed::Deliver,
        Verb::Produce => Deed::Produce,
        Verb::Terraform => Deed::Terraform,
        Verb::Demolish => Deed::Demolish,
        Verb::Clear => Deed::Clear,
        Verb::Install => Deed::Install,
        Verb::Build => Deed::Build,
        Verb::Meet => Deed::Meet,
        Verb::Obtain => Deed::Obtain { amount: step.amount.map(|_| amount as u32) },
        Verb::Talk => Deed::Talk,
        Verb::Share => Deed::Share { amount },
    };
    let ticks = match (step.seconds, deed) {
        (Some(seconds), _) => ticks(path.number("seconds", seconds, 0.0..=LONG)?),
        (None, Deed::Wait | Deed::Harvest { .. } | Deed::Build | Deed::Demolish) => NEVER,
        (None, _) => 0,
    };

    let building = step.kind.clone().filter(|_| step.at == Some(Site::Building));
    let building = find("kind", "kind of building", &building, &roster.buildings)?.unwrap_or(0);
    let test =
        step.test.as_ref().map(|test| compiler.formula(&path.at("if"), test, scope)).transpose()?;
    Ok(Step {
        deed,
        site: step.at.unwrap_or(sites[0]),
        pose: step.pose.unwrap_or(pose),
        ticks,
        indoors: step.indoors,
        says: step.says.clone(),
        test: test.map(|test| compiler.ticking(path, [&test], compiler.one_in(1))).transpose()?,
        change: changes(path, step, scope, compiler)?,
        building,
        asks: step.asks.clone(),
    })
}

type Changes = Option<(Vec<Change>, Program<f32>)>;

fn changes(
    path: &Path,
    step: &spec::Step,
    scope: Scope,
    compiler: &mut Compiler,
) -> Result<Changes, Refusal> {
    let (mut changes, mut formulas) = (Vec::new(), Vec::new());
    for (key, stats, whose) in [
        ("change", &step.change, Change::Own as fn(usize) -> Change),
        ("affect", &step.affect, Change::Other),
    ] {
        for (stat, text) in stats.ordered(|_| None) {
            changes.push(whose(path.at(key).find("stat", stat, &compiler.roster.stats)?));
            formulas.push(compiler.formula(&path.at(key).at(stat), text, scope)?);
        }
    }
    for (key, text, change) in
        [("bond", &step.bond, Change::Bond), ("wound", &step.wound, Change::Wound)]
    {
        if let Some(text) = text {
            changes.push(change);
            formulas.push(compiler.formula(&path.at(key), text, scope)?);
        }
    }
    path.at("change").at_most(changes.len(), MOST_CHANGES)?;
    if changes.is_empty() {
        return Ok(None);
    }
    Ok(Some((changes, compiler.ticking(&path.at("change"), &formulas, compiler.one_in(1))?)))
}
