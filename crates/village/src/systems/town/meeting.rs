//! A couple's try for a child: one meeting, which the woman owns, on one clock and with one draw.

use std::collections::btree_map::Entry;

use hexfolk_formula::draw;

use crate::read::Reader;
use crate::rules::Deed;
use crate::spec::Pose;
use crate::state::{Meeting, Obstacle, Place, Pregnancy, Stage, Task, some};
use crate::systems::Tick;
use crate::systems::pick::{Pick, Picker};

impl Reader<'_> {
    /// The id of the woman in her or his marriage.
    pub fn wife(self, row: usize) -> u32 {
        if self.name_at(row).sex() == 0 {
            self.state.people.id[row]
        } else {
            self.state.people.partner[row]
        }
    }

    /// Whether she is at home and waiting in a meeting.
    pub fn is_meeting(self, row: usize) -> bool {
        let people = &self.state.people;
        let step = |task: &Task| {
            &self.rules.actions.all[people.action[row] as usize].steps[task.step as usize]
        };
        people.pose[row] != Pose::Walking
            && people.queue[row].first().is_some_and(|task| matches!(step(task).deed, Deed::Meet))
    }
}

impl Picker<'_> {
    /// Their home, if they may try and it has room for the largest birth, or is holding that already.
    pub fn meet(self) -> Pick {
        let (reader, state, row) = (self.reader, self.reader.state, self.row);
        let family = reader.rules.family.as_ref().ok_or(Obstacle::NotCalledFor)?;
        let partner = reader.partner(row).filter(|&partner| {
            reader.is_adult(row) && reader.is_adult(partner) && reader.are_compatible(row, partner)
        });
        let partner = partner.ok_or(Obstacle::NoPartner)?;
        let home = some(state.people.home[row]).filter(|&home| {
            home == state.people.home[partner] && self.building(home).stage == Stage::Standing
        });
        let home = home.ok_or(Obstacle::NoSharedHome)?;
        if state.families.pregnancy(reader.wife(row)).is_some() {
            return Err(Obstacle::Expecting);
        }
        if !state.families.meetings.contains_key(&reader.wife(row))
            && reader.free_beds(home) < family.spec.largest_birth.into()
        {
            return Err(Obstacle::NoRoomForChild);
        }
        Ok((Place::Building(home), 0, 1))
    }
}

impl Tick<'_> {
    /// The first of the two to set out reserves the beds, and that summons the other.
    pub(in crate::systems) fn open_meeting(&mut self, row: usize) {
        let (wife, home) = (self.reader().wife(row), self.state.people.home[row]);
        let beds = self.rules.family.as_ref().map_or(0, |family| family.spec.largest_birth);
        if let Entry::Vacant(meeting) = self.state.families.meetings.entry(wife) {
            meeting.insert(Meeting { home, beds, clock: 0 });
            self.state.buildings[home as usize].reserved += beds;
        }
    }

    /// When either of them breaks off, it is off for both.
    pub fn close_meeting(&mut self, row: usize) {
        let Some(meeting) = self.state.families.meetings.remove(&self.reader().wife(row)) else {
            return;
        };
        self.state.buildings[meeting.home as usize].reserved -= meeting.beds;
        let people = &self.state.people;
        let means_to = |&partner: &usize| {
            people.queue[partner].iter().any(|task| {
                matches!(
                    self.rules.actions.all[people.action[partner] as usize].steps
                        [task.step as usize]
                        .deed,
                    Deed::Meet
                )
            })
        };
        if let Some(partner) = self.reader().partner(row).filter(means_to) {
            self.drop_errand(partner);
        }
    }

    /// Waits for both, then fills both needs over the step's time.
    pub(in crate::systems) fn meet(&mut self, row: usize) -> bool {
        let (reader, length) = (self.reader(), self.step(row).ticks);
        let (wife, Some(husband), Some(family)) =
            (reader.wife(row), reader.partner(row), &self.rules.family)
        else {
            return true;
        };
        let waits = wife != self.state.people.id[row] || !reader.is_meeting(husband);
        let Some(meeting) = self.state.families.meetings.get_mut(&wife) else { return true };
        if waits {
            return false;
        }
        let (left, home, beds) =
            (length.saturating_sub(meeting.clock).max(1), meeting.home, meeting.beds);
        meeting.clock += 1;
        for row in [row, husband] {
            let gap = self.rules.stats.all[family.need].range.max
                - self.state.people.stats[family.need][row];
            self.add_to_stat(row, family.need, gap / left as f32);
        }
        if left > 1 {
            return false;
        }

        self.change(row, 0.0);
        let luck =
            draw::unit(draw::join(draw::join(self.state.keys.family, self.state.tick), wife), 2);
        let chances = std::iter::successors(Some(family.spec.conception), |chance| {
            Some(chance * family.spec.twins)
        });
        let children =
            chances.take(beds as usize).take_while(|&chance| luck < chance).count() as u32;
        let (father, surname) = (self.state.people.id[husband], self.state.people.name[husband]);
        self.close_meeting(row);
        self.set_pregnancy(
            wife,
            (children > 0).then_some(Pregnancy {
                father,
                surname,
                due: self.state.tick + family.pregnancy,
                children,
                home,
            }),
        );
        true
    }
}
