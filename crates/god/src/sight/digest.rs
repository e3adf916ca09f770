//! The present in a few lines, for the panel and for a model.

use hexfolk_engine::{Run, Scale};
use hexfolk_terms::{counted, figure};
use hexfolk_village::Village;

use super::{Condition, Lore, leaders, names, pleas};
use crate::words::{Words, amount, clipped, listed, town};

const MOST_LISTED: usize = 8;

pub(crate) fn digest(run: &Run, lore: &Lore) -> Words {
    let scale = run.scale();
    let people = counted(scale.people().round() as usize, "person is", "people are");
    let title = clipped(run.title(), 60);
    let mut words = Words::of(format!("{title}, {}. {people} alive.", scale.clock()));
    match scale {
        Scale::Village(village) => of_village(&mut words, run, village, lore),
        Scale::World(world) => {
            let summary = world.summary(0);
            let peoples = counted(summary.identities as usize, "people holds", "peoples hold");
            words.say(format!("{peoples} {}.", counted(summary.settled as usize, "hex", "hexes")));
            let largest = listed(summary.powers.iter().take(4).map(|power| {
                let name = words.name(&(power.name.clone(), power.subject));
                format!("the {name} ({})", amount(power.size))
            }));
            words.say(line("Largest", largest));
        }
    }
    words
}

fn line(label: &str, list: String) -> String {
    if list.is_empty() { list } else { format!("{label}: {list}.") }
}

fn of_village(words: &mut Words, run: &Run, village: &Village, lore: &Lore) {
    let (summary, value) =
        (village.summary(), |formula: &str| run.evaluate(formula).unwrap_or(0.0));
    words.text +=
        &format!(" Births so far: {}. Deaths: {}.", figure(value("births")), summary.deaths);
    let stores = summary.stores.iter().filter(|store| store.amount >= 1.0).take(2 * MOST_LISTED);
    let stores = listed(stores.map(|it| counted(it.amount as usize, &it.name, &it.plural)));
    words.say(line("In store", if stores.is_empty() { "nothing".to_owned() } else { stores }));
    poorest(words, run.scale(), lore);

    let (all, day) = (Condition::all(run), summary.ticks_per_day);
    let conditions = all.iter().filter_map(|it| it.tell(value(&it.formula()), day));
    let season = summary.season.map(str::to_owned);
    words.say(line("Weather", listed(season.into_iter().chain(conditions.take(MOST_LISTED)))));
    let need = |name: String| {
        format!("{} {}", name.replace('_', " "), amount(value(&format!("mean(people, {name})"))))
    };
    let needs = names(run, "needs").into_iter().take(MOST_LISTED).map(need);
    words.say(line("Needs on average (high is good)", listed(needs)));
    if let Some(diet) = &lore.diet {
        let hungriest = leaders(run.scale(), &diet.emptiness(), 3).unwrap_or_default();
        let hungriest = listed(hungriest.iter().map(|(who, _)| words.name(who)));
        words.say(line("Hungriest", hungriest));
    }
    pleas(run).iter().take(2).for_each(|plea| words.add(&plea.words()));
    let titles = summary.titles.iter().filter(|title| title.amount > 0.0).take(MOST_LISTED);
    let titles = titles.map(|title| format!("{} ({})", title.name, figure(title.amount.into())));
    words.say(line("Titles", listed(titles)));
}

/// Of several settlements, the one with the least food in store for its size.
fn poorest(words: &mut Words, scale: &Scale, lore: &Lore) -> Option<()> {
    let meals = lore.levels.first().filter(|level| level.of_food)?.gauge.read(scale);
    let people = lore.people.read(scale);
    let peopled = people.each().filter(|(_, people)| *people > 0.0);
    let shares = peopled.map(|(town, people)| (town, meals.of(town) / people));
    let (id, share) = shares.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let name = words.name(&town(scale, id?)?);
    words.say(format!("Of the settlements, {name} has least: {} meals a head.", amount(share)));
    Some(())
}
