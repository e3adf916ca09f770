//! Changing the rules of a running world. Columns follow their names.

use std::rc::Rc;

use hexfolk_terms::{Instalment, moves, rearrange};

use crate::rules::Rules;
use crate::world::World;

impl World {
    /// Whether `rules` differ from its own in something that only a new world can show.
    #[inline(never)]
    pub fn needs_founding_for(&self, rules: &Rules) -> bool {
        Instalment::World.enter();
        let (old, new) = (&self.rules.spec, &rules.spec);
        (old.resolution, old.earth, &old.identities, &old.imports)
            != (new.resolution, new.earth, &new.identities, &new.imports)
            || self.rules.roster.terrains != rules.roster.terrains
            || !old
                .terrains
                .agrees(&new.terrains, |a, b| (a.water, &a.place) == (b.water, &b.place))
            || !old.hexes.agrees(&new.hexes, |a, b| a.start == b.start || b.follows)
    }

    /// Goes on under new rules with the same set-up. Additions take their start values, and so does
    /// a hex property that `follows` if anything that it might read has changed.
    #[inline(never)]
    pub fn amend(&mut self, new: Rc<Rules>) {
        Instalment::World.enter();
        let old = std::mem::replace(&mut self.rules, new.clone());
        let (hexes, populations) = (
            moves(&old.roster.hexes, &new.roster.hexes),
            moves(&old.roster.populations, &new.roster.populations),
        );
        let (cells, rows) =
            (Vec::from_iter(0..new.globe.count() as u32), self.state.populations.rows());
        rearrange(&mut self.state.hexes, &hexes, new.hexes.len(), Rc::new(vec![0.0; cells.len()]));
        rearrange(
            &mut self.state.populations.values,
            &populations,
            new.populations.len(),
            vec![0.0; rows],
        );
        self.census.take();

        let mut changed =
            !old.spec.terrains.agrees(&new.spec.terrains, |a, b| a.fertility == b.fertility);
        for (property, rule) in new.hexes.iter().enumerate() {
            let before = old.spec.hexes.get(&rule.legend.name);
            changed |= before.is_some_and(|before| before.start != rule.spec.start);
            if before.is_none() || changed && rule.spec.follows {
                self.start_property(property, &cells);
            }
        }
        let mut turn = self.changing(None);
        for (property, rule) in new
            .populations
            .iter()
            .enumerate()
            .filter(|(property, _)| !populations.contains(&Some(*property)))
        {
            turn.assign(property, &rule.start.1);
        }
        turn.recount();
    }
}
