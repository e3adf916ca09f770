//! A forecast in words: when trouble comes, why and to whom.

use hexfolk_engine::Run;
use hexfolk_terms::{Subject, counted, figure};

use super::forecast::Foreseen;
use super::lore::Sign;
use super::{Forecast, Reading, Town, Warning};
use crate::words::{Words, amount, date, listed, town};

/// A level is given as a reason if it changes by this share.
const NOTABLE: f64 = 0.15;

/// A condition such as the harvest is given as a reason if it is below this share.
const POOR: f64 = 0.5;

const MOST_REASONS: usize = 4;

impl Forecast {
    /// When, why and to whom.
    fn reasons(&self, run: &Run, warning: &Warning) -> Words {
        let (now, then) = (Reading::now(run, &self.lore), &self.readings[warning.reading]);
        let of_food = warning.sign.is_some_and(|(index, _)| self.lore.signs[index].of_food);
        let (mut words, place) = (Words::of(self.headline(run, warning)), warning.town);
        words.about.extend(place.and_then(|id| town(run.scale(), id)));
        if warning.reading == 0 {
            words.text.push('.');
            words.say(self.holdings(&now, place, of_food));
        } else {
            words.text += &format!(" ({}).", date(run, warning.step));
            words.say(self.changes("By then", [&now, then], place, of_food));
        }
        if let Some((index, crisis)) = warning.sign {
            let (sign, worst) =
                (&self.lore.signs[index], self.readings[crisis].shows(index, place));
            self.failures(run, sign, place, crisis).for_each(|failure| words.say(failure));
            if of_food {
                words.say(self.shortfall(run, place, crisis));
            }
            let names = listed(worst.into_iter().flatten().map(|who| words.name(who)));
            if let Some((label, _)) = sign.who.as_ref().filter(|_| !names.is_empty()) {
                words.say(format!("{label}: {names}."));
            }
        } else {
            let ends = self.events.iter().filter(|it| it.is_end() && it.step <= then.step);
            let ends = ends.filter(|it| place.is_none() || it.town(run) == place);
            let latest = Vec::from_iter(ends.rev().take(3));
            latest.into_iter().rev().for_each(|event| words.add(&event.told(run)));
        }
        words
    }

    /// The conditions that are poor at some time up to a crisis, of those that bear on its sign.
    fn failures(
        &self,
        run: &Run,
        sign: &Sign,
        town: Town,
        crisis: usize,
    ) -> impl Iterator<Item = String> {
        let shares = self.lore.shares.iter().enumerate();
        shares.filter(|(_, it)| sign.of_food || sign.when.formula().contains(&it.name)).filter_map(
            move |(index, condition)| {
                let first = self.readings[..=crisis]
                    .iter()
                    .find(|it| it.shares[index].mean(town) < POOR)?;
                let (label, share) = (condition.label(), 100.0 * first.shares[index].mean(town));
                Some(if first.step <= run.step() {
                    format!("The {label} stands at {share:.0}%.")
                } else {
                    format!("The {label} will fall to {share:.0}% by {}.", date(run, first.step))
                })
            },
        )
    }

    /// How the food comes in and goes, up to the famine or through its first day.
    fn shortfall(&self, run: &Run, town: Town, crisis: usize) -> String {
        let (first, then) = (self.first(), &self.readings[crisis]);
        let until = &self.readings[crisis.max(24).min(self.readings.len() - 1)];
        let [made, used] = [0, 1].map(|flow| until.flows[flow] - first.flows[flow]);
        // Only the whole run's flows are counted.
        let flow = (made < used && town.is_none()).then(|| {
            format!("They bring in {:.0}% of the food that they use. ", 100.0 * made / used)
        });
        let when =
            if crisis == 0 { "now".to_owned() } else { format!("by {}", date(run, then.step)) };
        format!(
            "{}{} of {} are starving {when}.",
            flow.unwrap_or_default(),
            figure(then.starving.of(town)),
            figure(then.people.of(town))
        )
    }

    /// The label and the count of each level, or only of those of food.
    fn levels(&self, reading: &Reading, town: Town, of_food: bool) -> Vec<(&'static str, f64)> {
        let levels = self.lore.levels.iter().zip(&reading.levels);
        let levels = levels.filter(|(level, _)| level.of_food || !of_food);
        levels.map(|(level, figures)| (level.label, figures.of(town).round())).collect()
    }

    fn holdings(&self, reading: &Reading, town: Town, of_food: bool) -> String {
        let levels = self.levels(reading, town, of_food).into_iter();
        match listed(levels.map(|(label, value)| format!("{} {label}", amount(value)))) {
            none if none.is_empty() => none,
            some => format!("They have {some}."),
        }
    }

    /// The figures that move between two readings.
    fn changes(&self, opening: &str, ends: [&Reading; 2], town: Town, of_food: bool) -> String {
        let [from, to] = ends.map(|reading| self.levels(reading, town, of_food));
        let levels = from.into_iter().zip(to).map(|((label, a), (_, b))| (label, [a, b]));
        let moved = levels.filter(|(_, [a, b])| (a - b).abs() > NOTABLE * a.abs().max(b.abs()));
        let heads = [("the population", ends.map(|reading| reading.people.of(town)))];
        let phrases = heads.into_iter().chain(moved).filter_map(|(label, [a, b])| {
            let (verb, a, b) =
                (if b < a { "will fall" } else { "will rise" }, amount(a), amount(b));
            (a != b).then(|| format!("{label} {verb} from {a} to {b}"))
        });
        match listed(phrases.take(MOST_REASONS)) {
            none if none.is_empty() => none,
            some => format!("{opening} {some}."),
        }
    }

    /// All that it sees, or only the warning with one key if that still stands.
    pub fn outlook(&self, run: &Run, only: Option<&str>) -> Words {
        let (mut words, mut warnings, last) = (Words::default(), self.warnings(run), self.last());
        if last.step <= run.step() {
            return Words::of("I cannot see ahead yet. Pause, and I will have the time to.");
        }
        let grave = warnings.iter().any(|it| ["famine", "collapse"].contains(&&*it.name));
        if let Some(index) = warnings.iter().position(|warning| Some(&*warning.key()) == only) {
            warnings = vec![warnings.swap_remove(index)];
        }
        warnings.iter().for_each(|warning| words.add(&self.reasons(run, warning)));
        let (now, span) = (Reading::now(run, &self.lore), self.lore.span(last.step - run.step()));
        let span = span.strip_prefix("1 ").unwrap_or(&span);
        if !grave {
            words.say(format!("I see no famine or collapse in the next {span}."));
            if !words.text.contains(&self.changes("By then", [&now, last], None, false)) {
                words.say(self.changes("In that time", [&now, last], None, false));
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
    /// Where the person whom it is about now lives.
    fn town(&self, run: &Run) -> Town {
        let Subject::Person(id) = self.chief? else { return None };
        Some(run.scale().village()?.scene().person(id)?.settlement())
    }

    fn told(&self, run: &Run) -> Words {
        let text = format!("Foreseen for {}: {}", date(run, self.step), self.words.text);
        Words { text, about: self.words.about.clone() }
    }
}
