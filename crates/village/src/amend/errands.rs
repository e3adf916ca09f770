//! What becomes of plans when the rules change.

use hexfolk_terms::{moves, rearrange};

use super::renumber::renumber;
use crate::rules::{Action, Candidates, Rules};
use crate::state::{IDLE, NONE};
use crate::village::Village;

fn same_errand(old: &Action, new: &Action) -> bool {
    let (old, new) = (&old.spec, &new.spec);
    (&old.target, &old.workflow, &old.otherwise) == (&new.target, &new.workflow, &new.otherwise)
}

impl Village {
    /// Keeps the plans, setbacks and targets of the actions that are still done the same way.
    pub(super) fn carry_errands(&mut self, old: &Rules, new: &Rules) {
        let mut actions = moves(&old.roster.actions, &new.roster.actions);
        for (place, action) in actions.iter_mut().zip(&old.actions.all) {
            // A task may be after an item that is going.
            let items_stay = old.roster.items.iter().all(|item| new.roster.items.contains(item));
            // And one that obtains an item names a recipe by its index.
            let obtains = action.aim.is_some_and(|aim| {
                matches!(old.actions.aims[aim].candidates, Candidates::Sources(_))
            });
            let items_stay = items_stay && (!obtains || old.crafts == new.crafts);
            *place =
                place.filter(|&place| items_stay && same_errand(action, &new.actions.all[place]));
        }
        let (mut tick, _) = self.split();
        let rows = tick.state.people.rows();
        // All are dropped before any is renumbered, since dropping one plan can call off another.
        for row in 0..rows {
            if actions.get(tick.state.people.action[row] as usize) == Some(&None) {
                tick.drop_errand(row);
            }
        }
        for row in 0..rows {
            let action = &mut tick.state.people.action[row];
            *action =
                actions.get(*action as usize).copied().flatten().map_or(IDLE, |place| place as u8);
            let mut setbacks = tick.state.people.setbacks.copied(row);
            setbacks.retain(|setback| actions[usize::from(setback.action)].is_some());
            setbacks.iter_mut().for_each(|setback| renumber(&mut setback.action, &actions));
            tick.state.people.setbacks.set(row, &setbacks);
        }
        let aims: Vec<_> = old
            .actions
            .aims
            .iter()
            .map(|aim| new.actions.all[actions[aim.action as usize]?].aim)
            .collect();
        let people = &mut tick.state.people;
        rearrange(&mut people.targets, &aims, new.actions.aims.len(), vec![NONE; rows]);
        if aims.iter().flatten().count() < new.actions.aims.len() {
            people.pondering = (0..rows as u32).collect();
        }
    }
}
