//! What is worth watching in a run. It follows from the rules, and from the scenario's `god`.

use hexfolk_engine::{Run, Scale};
use hexfolk_terms::{counted, figure};
use hexfolk_village::Census;

use super::{Condition, Diet, Gauge, rules};

const DAYS_AHEAD: u32 = 3;
const TURNS_AHEAD: u32 = 100;
const TURNS_A_READING: u32 = 5;

/// A sign must hold for this many readings in a row, so that a late supper is no famine.
const LASTS: usize = 3;

/// Want of beds must last two days, which gives a village the time to build.
const CRAMPED_LASTS: usize = 48;

/// It is a famine when a quarter of a settlement are starving, which is just over this share.
const FAMISHED: f64 = 0.249_999_999;

/// A trouble that a formula shows.
pub(crate) struct Sign {
    pub name: String,
    /// As it nears, and once it has come.
    pub says: [String; 2],
    pub when: Gauge,
    /// Readings in a row for which it must hold.
    pub lasts: usize,
    pub of_food: bool,
    /// What those worst off are called, and a formula that is highest for them.
    pub who: Option<(&'static str, String)>,
}

impl Sign {
    /// A scenario's own formula is a test. A sum is of those afflicted, less the share that may be.
    pub fn holds(&self, value: f64) -> bool {
        match self.when {
            Gauge::Whole(_) => value.abs() > 0.0,
            Gauge::Summed(..) => value > 0.0,
        }
    }
}

/// A count that may be given as a reason.
pub(crate) struct Level {
    pub label: &'static str,
    pub gauge: Gauge,
    pub of_food: bool,
}

pub(crate) struct Lore {
    /// Steps that a forecast looks ahead.
    pub ahead: u32,
    /// Steps between readings: an hour in a village.
    pub every: u32,
    /// None in a village.
    years_per_turn: Option<f64>,
    pub diet: Option<Diet>,
    pub people: Gauge,
    pub levels: Vec<Level>,
    /// The conditions that run from none to full, and keep for a day or more.
    pub shares: Vec<Condition>,
    pub signs: Vec<Sign>,
    /// Why a warning of the scenario's cannot be watched for.
    pub faults: Vec<String>,
}

impl Lore {
    pub fn of(run: &Run) -> Lore {
        let mut lore = match run.scale() {
            Scale::Village(village) => Lore::village(run, village.summary().ticks_per_day),
            Scale::World(world) => Lore::world(run, world.summary(0).years_per_turn),
        };
        for (name, concern) in &run.concerns().warnings.0 {
            lore.signs.retain(|sign| sign.name != *name);
            let who = concern.who.as_ref().map(|who| ("Worst off", who.0.clone()));
            let ranked = who.as_ref().map(|(_, who)| super::leaders(run.scale(), who, 0).err());
            let fault = run.evaluate(&concern.when.0).err().map(|fault| format!("when: {fault}"));
            match fault.or(ranked.flatten().map(|fault| format!("who: {fault}"))) {
                Some(fault) => lore.faults.push(format!("god.warnings.{name}.{fault}")),
                None => lore.signs.push(Sign {
                    name: name.clone(),
                    says: [concern.says.clone(), concern.says.clone()],
                    when: Gauge::Whole(concern.when.0.clone()),
                    lasts: LASTS,
                    of_food: false,
                    who,
                }),
            }
        }
        lore
    }

    fn village(run: &Run, day: u32) -> Lore {
        let (diet, mut levels, mut signs) = (Diet::of(run), Vec::new(), Vec::new());
        if let Some(diet) = &diet {
            let places = [
                ("meals in store", Census::Settlements, "{}"),
                ("meals on the land", Census::Nodes, "amount * (item = \"{}\")"),
            ];
            levels.extend(places.map(|(label, of, each)| Level {
                label,
                gauge: Gauge::Summed(of, diet.meals(each)),
                of_food: true,
            }));
            signs.push(Sign {
                name: "famine".to_owned(),
                says: ["Food runs out", "Food has run out"].map(str::to_owned),
                when: Gauge::Summed(Census::People, format!("({}) - {FAMISHED}", diet.starving())),
                lasts: LASTS,
                of_food: true,
                who: Some(("Hungriest", diet.emptiness())),
            });
        }
        let mut shares = Condition::all(run);
        shares.retain(|condition| condition.is_share() && condition.lasts(day));
        if let Some(birth) = rules(run)["family"]["largest_birth"].as_f64() {
            let wife = "sex = \"female\" and has(partner) and not pregnant and not summoned";
            let cramped =
                format!("{wife} and home.beds - home.residents - home.reserved < {birth}");
            let free = "positive(beds - residents - reserved) * (stage = \"standing\")";
            let gauge = Gauge::Summed(Census::Buildings, free.to_owned());
            levels.push(Level { label: "free beds", gauge, of_food: false });
            signs.push(Sign {
                name: "cramped".to_owned(),
                says: ["Room for births runs out", "There is no room for births"]
                    .map(str::to_owned),
                when: Gauge::Summed(Census::People, format!("({cramped}) - ({wife}) / 2")),
                lasts: CRAMPED_LASTS,
                of_food: false,
                who: Some(("Without a bed for a child", cramped)),
            });
        }
        let ahead = day.saturating_mul(run.concerns().ahead.unwrap_or(DAYS_AHEAD));
        let every = (day / 24).max(1);
        let people = Gauge::Summed(Census::People, "1".to_owned());
        Lore {
            ahead,
            every,
            years_per_turn: None,
            diet,
            people,
            levels,
            shares,
            signs,
            faults: Vec::new(),
        }
    }

    fn world(run: &Run, years_per_turn: f64) -> Lore {
        let whole = |formula: &str| Gauge::Whole(formula.to_owned());
        let levels =
            [("peoples", "count(identities)"), ("settled hexes", "count(hexes, groups > 0)")];
        Lore {
            ahead: run.concerns().ahead.unwrap_or(TURNS_AHEAD).max(TURNS_A_READING),
            every: TURNS_A_READING,
            years_per_turn: Some(years_per_turn),
            diet: None,
            people: whole("sum(populations, size)"),
            levels: levels
                .map(|(label, it)| Level { label, gauge: whole(it), of_food: false })
                .into(),
            shares: Vec::new(),
            signs: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Roughly, as in "5 hours", "2 days" or "350 years".
    pub fn span(&self, steps: u32) -> String {
        let hours = f64::from(steps) / f64::from(self.every);
        match self.years_per_turn {
            Some(years) => format!("{} years", figure((f64::from(steps) * years).round())),
            None if hours < 21.5 => counted(hours.round().max(1.0) as usize, "hour", "hours"),
            None => counted((hours / 24.0).round() as usize, "day", "days"),
        }
    }
}
