//! A forecast in words: when trouble comes, why and to whom.

use hexfolk_engine::Run;
use hexfolk_terms::{counted, figure};

use super::forecast::Foreseen;
use super::lore::Sign;
use super::{Forecast, Reading, Warning, amount};
use crate::words::{Words, date, listed};

/// A level is given as a reason if it changes by this share.
const NOTABLE: f64 = 0.15;

/// A condition such as the harvest is given as a reason if it is below this share.
const POOR: f64 = 0.5;

const MOST_REASONS: usize = 4;

impl Forecast {
    /// When, why and to whom.
    fn reasons(&self, run: &Run, warning: &Warning) -> Words {
        let (now, then) = (Reading::now(run, &self.lore), &self.readings[warning.reading]);
        let mut words = Words::of(self.headline(run, warning) + ".");
        if warning.reading == 0 {
            words.say(self.levels(&now));
        } else {
            words.text = format!("{} ({}).", self.headline(run, warning), date(run, warning.step));
            words.say(self.changes("By then", &now, then));
        }
        if let Some((index, crisis)) = warning.sign {
            let (sign, worst) = (&self.lore.signs[index], &self.readings[crisis].signs[index]);
            self.failures(run, sign, crisis).for_each(|failure| words.say(failure));
            if sign.of_food {
                words.say(self.shortfall(run, crisis));
            }
            let names = listed(worst.iter().flatten().map(|who| words.name(who)));
            if let Some((label, _)) = sign.who.as_ref().filter(|_| !names.is_empty()) {
                words.say(format!("{label}: {names}."));
            }
        }
        if warning.sign.is_none() {
            let ends = self.events.iter().filter(|it| it.is_end() && it.step <= then.step);
            let latest = Vec::from_iter(ends.rev().take(3));
            latest.into_iter().rev().for_each(|event| words.add(&event.told(run)));
        }
        words
    }

    /// The conditions that are poor at some time up to a crisis, of those that bear on its sign.
    fn failures(&self, run: &Run, sign: &Sign, crisis: usize) -> impl Iterator<Item = String> {
        let shares = self.lore.shares.iter().enumerate();
        shares.filter(|(_, it)| sign.of_food || sign.when.contains(&it.name)).filter_map(
            move |(index, condition)| {
                let first = self.readings[..=crisis].iter().find(|it| it.shares[index] < POOR)?;
                let (label, share) = (condition.label(), 100.0 * first.shares[index]);
                Some(if first.step <= run.step() {
                    format!("The {label} stands at {share:.0}%.")
                } else {
                    format!("The {label} will fall to {share:.0}% by {}.", date(run, first.step))
                })
            },
        )
    }

    /// How the food comes in and goes, up to the famine or through its first day.
    fn shortfall(&self, run: &Run, crisis: usize) -> String {
        let (first, then) = (self.first(), &self.readings[crisis]);
        let until = &self.readings[crisis.max(24).min(self.readings.len() - 1)];
        let [made, used] = [1, 2].map(|flow| until.food[flow] - first.food[flow]);
        let flow = (made < used).then(|| {
            format!("They bring in {:.0}% of the food that they use. ", 100.0 * made / used)
        });
        let when =
            if crisis == 0 { "now".to_owned() } else { format!("by {}", date(run, then.step)) };
        format!(
            "{}{} of {} are starving {when}.",
            flow.unwrap_or_default(),
            figure(then.starving),
            figure(then.people)
        )
    }

    fn levels(&self, reading: &Reading) -> String {
        let levels = self.lore.levels.iter().zip(&reading.levels);
        match listed(levels.map(|((label, _), &value)| format!("{} {label}", amount(value)))) {
            none if none.is_empty() => none,
            some => format!("They have {some}."),
        }
    }

    /// The figures that move between two readings.
    fn changes(&self, opening: &str, from: &Reading, to: &Reading) -> String {
        let labels = self.lore.levels.iter().map(|(label, _)| &**label);
        let levels = labels.zip(from.levels.iter().zip(&to.levels));
        let moved = levels.filter(|(_, (a, b))| (*a - *b).abs() > NOTABLE * a.abs().max(b.abs()));
        let heads =
            (from.people != to.people).then_some(("the population", (&from.people, &to.people)));
        let phrases = heads.into_iter().chain(moved).filter_map(|(label, (&a, &b))| {
            let (verb, a, b) =
                (if b < a { "will fall" } else { "will rise" }, amount(a), amount(b));
            (a != b).then(|| format!("{label} {verb} from {a} to {b}"))
        });
        match listed(phrases.take(MOST_REASONS)) {
            none if none.is_empty() => none,
            some => format!("{opening} {some}."),
        }
    }

    /// All that it sees, or only one warning if that still stands.
    pub fn outlook(&self, run: &Run, only: Option<&str>) -> Words {
        let (mut words, mut warnings, last) = (Words::default(), self.warnings(run), self.last());
        if last.step <= run.step() {
            return Words::of("I cannot see ahead yet. Pause, and I will have the time to.");
        }
        let grave = warnings.iter().any(|it| ["famine", "collapse"].contains(&&*it.name));
        if let Some(index) = warnings.iter().position(|warning| Some(&*warning.name) == only) {
            warnings = vec![warnings.swap_remove(index)];
        }
        warnings.iter().for_each(|warning| words.add(&self.reasons(run, warning)));
        let (now, span) = (Reading::now(run, &self.lore), self.lore.span(last.step - run.step()));
        if !grave {
            words.say(format!("I see no famine or collapse in the next {span}."));
            if !words.text.contains(&self.changes("By then", &now, last)) {
                words.say(self.changes("In that time", &now, last));
            }
        }
        if last.deaths > now.deaths {
            let dead = counted((last.deaths - now.deaths) as usize, "person dies", "people die");
            words.say(format!("Left alone, {dead} in the next {span}."));
        }
        let told = |event: &&Foreseen| words.text.contains(&event.words.text);
        let telling =
            self.events.iter().filter(|it| !told(it) && (warnings.is_empty() || it.is_end()));
        let coming: Vec<_> = telling.take(if warnings.is_empty() { 4 } else { 1 }).collect();
        coming.into_iter().for_each(|event| words.add(&event.told(run)));
        words
    }
}

impl Foreseen {
    fn told(&self, run: &Run) -> Words {
        let text = format!("Foreseen for {}: {}", date(run, self.step), self.words.text);
        Words { text, about: self.words.about.clone() }
    }
}
