//! The present in a few lines, for the panel and for a model.

use hexfolk_engine::{Run, Scale};
use hexfolk_terms::{counted, figure};
use hexfolk_village::Village;

use super::{Lore, amount, leaders, names, pleas};
use crate::words::{Words, clipped, listed};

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
    let stores = summary.stores.iter().take(2 * MOST_LISTED);
    let stores =
        stores.map(|store| format!("{} {}", amount(store.amount.floor().into()), store.name));
    words.say(line("In store", listed(stores)));
    let means = |key: &str, over: &str| {
        let mean =
            |name: String| format!("{name} {}", amount(value(&format!("mean({over}, {name})"))));
        listed(names(run, key).into_iter().take(MOST_LISTED).map(mean))
    };
    words.say(line("Weather", means("conditions", "settlements")));
    words.say(line("Needs on average (high is good)", means("needs", "people")));
    if let Some(diet) = &lore.diet {
        let hungriest = leaders(run.scale(), &diet.emptiness(), 3).unwrap_or_default();
        let hungriest = listed(hungriest.iter().map(|(who, _)| words.name(who)));
        words.say(line("Hungriest", hungriest));
    }
    pleas(run).iter().take(2).for_each(|plea| words.add(&plea.words()));
    let titles = summary.titles.iter().filter(|title| title.amount > 0.0).take(MOST_LISTED);
    words.say(line(
        "Titles",
        listed(titles.map(|title| format!("{} {}", title.name, title.amount))),
    ));
}
