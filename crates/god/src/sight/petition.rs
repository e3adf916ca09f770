//! What the people pray for.

use hexfolk_engine::Run;
use hexfolk_terms::{Subject, counted};
use hexfolk_village::Prayer;

use crate::words::{Words, listed};

const NAMED: usize = 3;

/// Everyone who has lately prayed for one thing.
pub(crate) struct Plea {
    /// As in "food".
    pub wish: String,
    /// The latest first.
    pub prayers: Vec<Prayer>,
}

/// The most often made come first.
pub(crate) fn pleas(run: &Run) -> Vec<Plea> {
    let mut pleas: Vec<Plea> = Vec::new();
    for prayer in run.scale().village().map(|it| it.petitions()).into_iter().flatten().rev() {
        match pleas.iter().position(|plea| plea.wish == prayer.wish) {
            Some(index) => {
                let mut plea = pleas.remove(index);
                plea.prayers.push(prayer);
                let place = pleas.partition_point(|it| it.prayers.len() >= plea.prayers.len());
                pleas.insert(place, plea);
            }
            None => pleas.push(Plea { wish: prayer.wish.clone(), prayers: vec![prayer] }),
        }
    }
    pleas
}

impl Plea {
    /// As in "Ada Moss and Bo Reed pray for food."
    pub fn words(&self) -> Words {
        let (mut words, count) = (Words::default(), self.prayers.len());
        let named = self.prayers.iter().take(NAMED);
        let named = named.map(|it| words.name(&(it.name.clone(), Subject::Person(it.person))));
        let others = (count > NAMED).then(|| counted(count - NAMED, "other", "others"));
        let who = listed(named.chain(others));
        words.say(format!(
            "{who} {} for {}.",
            if count == 1 { "prays" } else { "pray" },
            self.wish
        ));
        words
    }
}
