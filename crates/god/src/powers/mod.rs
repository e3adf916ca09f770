//! From a wish to commands. A wish comes from the palette, from plain words or from a model, and
//! all are checked alike, on a copy of the run.

mod palette;
mod proposal;
mod target;
mod village;
mod world;

use hexfolk_engine::{Command, Future, Run, Scale};
use hexfolk_terms::{Path, Subject, figure};
use serde::Deserialize;
use serde_json::{Value, json};

pub use palette::{Amount, GodPower};
pub(crate) use palette::{Kind, palette};
pub use proposal::Accepted;
pub(crate) use proposal::{FollowUp, Proposal};

use crate::Outcome;
use crate::sight::{Lore, entries};
use crate::words::{Words, clipped};

/// Wishes in one proposal.
pub(crate) const MOST_WISHES: usize = 4;

/// One use of a power. Whatever is left out takes its usual value.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Wish {
    /// A [`GodPower::name`].
    pub power: String,
    /// One of its options.
    pub what: String,
    /// A name, `everyone`, `hungriest`, or two coordinates.
    pub target: String,
    /// Within the power's [`Amount`].
    pub amount: Option<f64>,
    /// For a rule, in place of an amount.
    pub formula: String,
}

impl Wish {
    pub(crate) fn of(kind: Kind, what: &str, target: &str, amount: Option<f64>) -> Wish {
        let [power, what, target] = [kind.name(), what, target].map(str::to_owned);
        Wish { power, what, target, amount, formula: String::new() }
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.power.eq_ignore_ascii_case(kind.name())
    }
}

/// Commands that are known to apply.
#[derive(Clone, Default)]
pub(crate) struct Miracle {
    /// A line for each wish.
    pub says: Words,
    commands: Vec<Value>,
    /// Labels and formulas that show what it has done.
    checks: Vec<(String, String)>,
}

impl Miracle {
    fn command(&self) -> Outcome<Command> {
        let says = self.says.text.replace('\n', " ");
        let whole = json!({ "type": "miracle", "says": says, "commands": self.commands });
        Command::from_json(&whole).map_err(|fault| fault.to_string())
    }
}

/// A miracle in the making.
struct Draft<'a> {
    run: &'a Run,
    lore: &'a Lore,
    selected: Option<Subject>,
    /// The run with the commands so far.
    trial: Future,
    miracle: Miracle,
    /// Where in a village it is first seen.
    spot: Option<[i32; 2]>,
}

/// A wish whose power, option and amount have been checked.
struct Checked<'a> {
    what: String,
    target: &'a str,
    amount: Option<f64>,
    /// The amount, or the usual one.
    count: f64,
}

impl<'a> Draft<'a> {
    fn work(
        run: &'a Run,
        lore: &'a Lore,
        selected: Option<Subject>,
        wishes: &[Wish],
    ) -> Outcome<Miracle> {
        let miracle = Miracle::default();
        let mut draft = Draft { run, lore, selected, trial: run.future(), miracle, spot: None };
        let powers = palette(run, lore);
        wishes.iter().try_for_each(|wish| draft.grant(&powers, wish))?;
        if !entries(run, "witness").is_empty() {
            draft.witness()?;
        }
        draft.miracle.command().map(|_| draft.miracle)
    }

    fn grant(&mut self, powers: &[GodPower], wish: &Wish) -> Outcome<()> {
        let names: Vec<_> = powers.iter().map(|power| power.name.to_owned()).collect();
        let found = Path::new("power").find("power", &clipped(&wish.power, 40), &names);
        let power = &powers[found.map_err(|refusal| refusal.0)?];
        if power.kind == Kind::Rule {
            return self.rule(wish);
        }
        let what = match (&*clipped(&wish.what, 40), power.options.first()) {
            (_, None) => String::new(),
            ("", Some(usual)) => usual.clone(),
            (what, _) => {
                let found = Path::new(power.name).find("choice", what, &power.options);
                power.options[found.map_err(|refusal| refusal.0)?].clone()
            }
        };
        let amount = wish.amount.filter(|_| power.amount.is_some());
        if let (Some(amount), Some(Amount { min, max, .. })) = (amount, &power.amount)
            && !(*min..=*max).contains(&amount)
        {
            let [amount, min, max] = [amount, *min, *max].map(figure);
            return Err(format!("{}: {amount} is not between {min} and {max}", power.name));
        }
        let count = amount.or(power.amount.as_ref().and_then(|it| it.usual)).unwrap_or(1.0);
        let wish = Checked { what, target: wish.target.trim(), amount, count };
        match self.run.scale() {
            Scale::Village(village) => self.in_village(village, power.kind, &wish),
            Scale::World(world) => self.in_world(world, power.kind, &wish),
        }
    }

    fn rule(&mut self, wish: &Wish) -> Outcome<()> {
        let (path, key) = (wish.what.trim(), self.run.scale().key());
        let path = if path.starts_with(key) { path.to_owned() } else { format!("{key}.{path}") };
        let old = self.run.setting(&path).filter(|old| !old.is_object());
        let old = old.ok_or_else(|| format!("rule: there is no rule `{}`", clipped(&path, 60)))?;
        let value = match (wish.amount, wish.formula.trim()) {
            (Some(whole), "") if whole.fract() == 0.0 && whole.abs() < 1e15 => json!(whole as i64),
            (Some(number), "") => json!(number),
            (None, "") => return Err(format!("rule: no new value was given for `{path}`")),
            (_, formula) => json!(formula),
        };
        self.miracle
            .says
            .say(format!("Change {path} from {} to {value}.", clipped(&old.to_string(), 80)));
        self.push(json!({ "type": "set", "path": path, "value": value }))
    }

    /// Adds a command, unless the copy refuses it.
    fn push(&mut self, command: Value) -> Outcome<()> {
        let applied = Command::from_json(&command).and_then(|parsed| self.trial.apply(&parsed));
        applied.map_err(|fault| fault.to_string())?;
        self.miracle.commands.push(command);
        Ok(())
    }

    fn check(&mut self, label: impl Into<String>, formula: impl Into<String>) {
        let check = (label.into(), formula.into());
        if !self.miracle.checks.contains(&check) {
            self.miracle.checks.push(check);
        }
    }

    /// A formula's value with the commands so far.
    fn value(&self, formula: &str) -> f64 {
        self.trial.scale().evaluate(formula).unwrap_or(0.0)
    }
}
