//! Whether a state is one that the rules could have led to. A turn indexes without looking, so a
//! state from outside must pass this before it runs.

use hexfolk_terms::Refusal;

use crate::rules::Rules;
use crate::state::State;

/// No id in a run gets this far, and anything under it can still be added to.
const MOST: u64 = 1 << 62;

impl State {
    pub fn audit(&self, rules: &Rules) -> Result<(), Refusal> {
        let what = if !self.has_sound_hexes(rules) {
            "hexes"
        } else if !self.has_sound_populations(rules) {
            "populations"
        } else if !self.has_sound_identities() {
            "identities"
        } else {
            return Ok(());
        };
        Err(Refusal(format!("its world's {what} do not hold together")))
    }

    fn has_sound_hexes(&self, rules: &Rules) -> bool {
        let count = rules.globe.count();
        let ends = self.voyages.iter().flat_map(|voyage| [voyage.0, voyage.1]);
        [self.terrain.len(), self.hexes.len()] == [count, rules.hexes.len()]
            && self.aftermaths.iter().all(|aftermath| aftermath.0 <= self.turn)
            && self.hexes.iter().all(|column| column.len() == count)
            && self.terrain.iter().all(|&terrain| usize::from(terrain) < rules.terrains.len())
            && ends
                .chain(self.origin)
                .chain(self.aftermaths.iter().map(|aftermath| aftermath.1))
                .all(|cell| (cell as usize) < count)
    }

    fn has_sound_populations(&self, rules: &Rules) -> bool {
        let all = &self.populations;
        let lengths = [
            all.cell.len(),
            all.identity.len(),
            all.capital.len(),
            all.founded.len(),
            all.parent.len(),
        ];
        let mut places = Vec::from_iter(all.cell.iter().zip(&all.identity));
        places.sort_unstable();
        all.values.len() == rules.populations.len()
            && all.values.iter().map(Vec::len).chain(lengths).all(|length| length == all.rows())
            && all.id.iter().chain([&all.next_id, &MOST]).is_sorted_by(|a, b| a < b)
            && all.cell.iter().all(|&cell| (cell as usize) < rules.globe.count())
            && all.identity.iter().all(|&row| (row as usize) < self.identities.len())
            && all.founded.iter().all(|&turn| turn <= self.turn)
            && places.is_sorted_by(|a, b| a < b)
    }

    /// Each has one capital.
    fn has_sound_identities(&self) -> bool {
        let mut capitals = vec![0_u32; self.identities.len()];
        for (&row, &capital) in self.populations.identity.iter().zip(&self.populations.capital) {
            capitals[row as usize] += u32::from(capital);
        }
        let ids = self.identities.iter().map(|identity| identity.id);
        capitals.iter().all(|&count| count == 1)
            && ids.chain([self.next_identity, MOST]).is_sorted_by(|a, b| a < b)
            && self.identities.iter().chain(&self.fallen).all(|it| it.founded <= self.turn)
    }
}
