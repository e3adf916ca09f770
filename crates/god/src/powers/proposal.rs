//! A miracle on offer, with what the forecast says it would do, and afterwards what it did.

use hexfolk_engine::{Command, Course, Run, Scale};
use hexfolk_terms::{Subject, figure, heading};

use super::{Draft, Kind, MOST_WISHES, Miracle, Wish, village, world};
use crate::sight::{Forecast, Lore, Reading};
use crate::view::{Effect, Offer};
use crate::words::{Words, amount, listed};
use crate::{Outcome, Spare};

struct Candidate {
    miracle: Miracle,
    forecast: Forecast,
}

pub(crate) struct Proposal {
    wishes: Vec<Wish>,
    selected: Option<Subject>,
    step: u32,
    course: Course,
    without: Forecast,
    /// One, or for `help` several. It is never empty.
    candidates: Vec<Candidate>,
    /// The rows of the best candidate, once all have been tried.
    effects: Vec<Effect>,
}

impl Forecast {
    /// Lower is better: people first, then time spent in trouble, then time spent starving.
    fn cost(&self) -> (i64, usize, u64) {
        let troubled = self.readings.iter().flat_map(|reading| reading.signs.iter().flatten());
        let starving: f64 = self.readings.iter().map(|reading| reading.starving.of(None)).sum();
        (-self.last().people.of(None).round() as i64, troubled.count(), starving as u64)
    }
}

impl Proposal {
    pub fn new(run: &Run, selected: Option<Subject>, wishes: Vec<Wish>) -> Outcome<Proposal> {
        if wishes.len() > MOST_WISHES {
            return Err(format!("that is {} wishes, and the limit is {MOST_WISHES}", wishes.len()));
        }
        let without = Forecast::new(run, run.future());
        let lore: &Lore = &without.lore;
        let candidate = |wishes: &Vec<Wish>| {
            let (miracle, mut future) = (Draft::work(run, lore, selected, wishes)?, run.future());
            future.apply(&miracle.command()?).map_err(|fault| fault.to_string())?;
            Ok::<_, String>(Candidate { miracle, forecast: Forecast::new(run, future) })
        };
        let (help, named): (Vec<_>, Vec<_>) =
            wishes.iter().cloned().partition(|wish| wish.is(Kind::Help));
        let candidates = if named.is_empty() && !help.is_empty() {
            let remedies = match run.scale() {
                Scale::Village(_) => village::remedies(run, lore, &help[0].target),
                Scale::World(_) => world::remedies(run),
            };
            remedies.iter().filter_map(|wishes| candidate(wishes).ok()).collect()
        } else {
            vec![candidate(&named)?]
        };
        if candidates.is_empty() {
            return Err("these rules offer no remedy that I know of".to_owned());
        }
        let (step, course, effects) = (run.step(), run.course(), Vec::new());
        Ok(Proposal { wishes, selected, step, course, without, candidates, effects })
    }

    /// Whether the run is still at the moment that it was made for.
    pub fn is_fresh(&self, run: &Run) -> bool {
        self.step == run.step() && self.course == run.course()
    }

    /// The same wishes, for the run as it now is.
    pub fn renewed(&self, run: &Run) -> Outcome<Proposal> {
        Proposal::new(run, self.selected, self.wishes.clone())
    }

    pub fn is_tried(&self) -> bool {
        !self.effects.is_empty()
    }

    fn forecasts(&self) -> impl Iterator<Item = &Forecast> {
        [&self.without].into_iter().chain(self.candidates.iter().map(|it| &it.forecast))
    }

    pub fn try_ahead(&mut self, run: &Run, spare: Spare) {
        self.without.extend(spare);
        self.candidates.iter_mut().for_each(|candidate| candidate.forecast.extend(spare));
        if !self.is_tried() && self.forecasts().all(Forecast::is_complete) {
            self.effects = self.compare(run);
        }
    }

    /// Of those that do equally well, the one that leaves most food in store.
    fn best(&self) -> &Candidate {
        let tried = self.candidates.iter().filter(|candidate| candidate.forecast.is_complete());
        tried
            .min_by_key(|it| (it.forecast.cost(), -it.forecast.last().stored(None) as i64))
            .unwrap_or(&self.candidates[0])
    }

    fn compare(&self, run: &Run) -> Vec<Effect> {
        let both = [&self.without, &self.best().forecast];
        let row = |label: &str, cell: &dyn Fn(&Forecast) -> String| {
            let [without, with] = both.map(cell);
            Effect { label: heading(label), without, with }
        };
        let mut rows = vec![row("people", &|it| amount(it.last().people.of(None).round()))];
        if run.scale().village().is_some() {
            rows.push(row("deaths", &|it| {
                figure((it.last().deaths - self.without.first().deaths).into())
            }));
        }
        for warning in both.iter().flat_map(|forecast| forecast.warnings(run)) {
            let when = |forecast: &Forecast| {
                let found = forecast.warnings(run).into_iter().find(|it| it.name == warning.name);
                found.map_or("no".to_owned(), |it| match it.crisis.saturating_sub(self.step) {
                    0 => "now".to_owned(),
                    wait => format!("in {}", forecast.lore.span(wait)),
                })
            };
            if rows.iter().all(|row| row.label != heading(&warning.name)) {
                rows.push(row(&warning.name, &when));
            }
        }
        let levels = self.without.lore.levels.iter().enumerate();
        let levels = levels.map(|(index, level)| {
            row(level.label, &|it| amount(it.last().levels[index].of(None).round()))
        });
        rows.extend(levels.filter(|row| row.with != row.without).take(3));
        rows
    }

    pub fn offer(&self, run: &Run) -> Offer {
        let (best, count) = (self.best(), self.candidates.len());
        let searching = count > 1 && !self.is_tried();
        let verdict = match (count, best.forecast.cost() < self.without.cost()) {
            _ if !self.is_tried() => String::new(),
            (1, _) => String::new(),
            (_, true) => format!("Of {count} remedies that I tried ahead, this does best."),
            (_, false) => format!(
                "None of the {count} remedies that I tried ahead saves anyone or lifts a trouble."
            ),
        };
        Offer {
            says: if searching {
                Words::of(format!("Trying {count} remedies…")).spans()
            } else {
                best.miracle.says.spans()
            },
            verdict,
            span: self.without.lore.span(self.without.lore.ahead),
            effects: self.effects.clone(),
            progress: self.forecasts().map(Forecast::progress).sum::<f32>() / (count + 1) as f32,
            ready: !searching,
            stale: !self.is_fresh(run),
        }
    }

    pub fn accept(self, run: &Run) -> Outcome<Accepted> {
        let miracle = self.best().miracle.clone();
        let before = miracle.checks.iter().map(|(_, it)| run.evaluate(it).unwrap_or(0.0)).collect();
        let without = if self.is_fresh(run) { self.without.readings } else { Vec::new() };
        Ok(Accepted { command: miracle.command()?, miracle, before, without })
    }
}

/// A miracle on its way to the run.
pub struct Accepted {
    command: Command,
    miracle: Miracle,
    /// The values of its checks.
    before: Vec<f64>,
    without: Vec<Reading>,
}

impl Accepted {
    /// What to send.
    pub fn command(&self) -> Command {
        self.command.clone()
    }

    /// What the run shows, now that it has been sent.
    pub(crate) fn report(self, run: &Run) -> (Words, FollowUp) {
        let mut words = self.miracle.says;
        words.text.insert_str(0, &format!("Done, on {}.\n", run.scale().clock()));
        for ((label, formula), before) in self.miracle.checks.iter().zip(self.before) {
            let [before, after] = [before, run.evaluate(formula).unwrap_or(0.0)].map(figure);
            if before != after {
                words.say(format!("{}: {before} before, {after} now.", heading(label)));
            }
        }
        (words, FollowUp { course: run.course(), without: self.without })
    }
}

/// Comes back to a miracle, once two thirds of its forecast have passed.
pub(crate) struct FollowUp {
    pub course: Course,
    without: Vec<Reading>,
}

impl FollowUp {
    pub fn due(&mut self, run: &Run, lore: &Lore) -> Option<Words> {
        let since = run.step().checked_sub(self.without.first()?.step)?;
        if since < lore.ahead / 3 * 2 || self.course != run.course() {
            return None;
        }
        let (now, without) = (Reading::now(run, lore), std::mem::take(&mut self.without));
        let state = |reading: &Reading| {
            let [people, starving] = [&reading.people, &reading.starving].map(|it| it.of(None));
            let starving = (starving > 0.0).then(|| format!("{} starving", figure(starving)));
            listed([format!("{} alive", amount(people.round()))].into_iter().chain(starving))
        };
        let mut words =
            Words::of(format!("{} after the miracle there are {}.", lore.span(since), state(&now)));
        if let Some(then) = without.iter().find(|it| it.step.abs_diff(now.step) <= lore.every / 2) {
            words.say(format!("Without it the forecast had {}.", state(then)));
        }
        Some(words)
    }
}
