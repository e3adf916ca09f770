//! A job is a link between a person and a workplace's slot, or her city.

use crate::read::{Kind, Members, Reader};
use crate::state::NONE;
use crate::systems::{Happening, Scratch, Tick};

impl Reader<'_> {
    #[inline]
    pub fn is_adult(self, row: usize) -> bool {
        self.is_of_age(self.state.people.born[row])
    }

    #[inline(always)]
    pub fn is_of_age(self, born: f64) -> bool {
        f64::from(self.state.tick) - born
            >= f64::from(self.rules.spec.person.adult) * self.rules.calendar.year
    }
}

impl Tick<'_> {
    /// The city's posts are filled first. Nobody who has a job is moved, and nobody goes back by
    /// herself to the kind of job that she was last fired from.
    pub(super) fn fill_vacancies(&mut self, settlement: u32, scratch: &mut Scratch) {
        let rules = self.rules;
        for (job, posts) in
            rules.jobs.iter().enumerate().filter_map(|(index, job)| Some((index, job.posts?)))
        {
            let staff = &self.state.settlements[settlement as usize].staff;
            let held = staff
                .iter()
                .filter_map(|&id| self.state.people.row(id))
                .filter(|&row| usize::from(self.state.people.job[row]) == job + 1)
                .count();
            for _ in held..posts {
                let Some(row) = self.best_applicant(settlement, job, scratch) else { break };
                self.employ(row, job, None);
            }
        }
        for index in 0..self.state.settlements[settlement as usize].workplaces.len() {
            let id = self.state.settlements[settlement as usize].workplaces[index];
            for (slot, &job) in rules.buildings[self.state.buildings[id as usize].kind as usize]
                .slots
                .iter()
                .enumerate()
            {
                if self.state.buildings[id as usize].workers[slot] == NONE
                    && let Some(row) = self.best_applicant(settlement, job, scratch)
                {
                    self.employ(row, job, Some((id, slot)));
                }
            }
        }
    }

    fn best_applicant(&self, settlement: u32, job: usize, scratch: &mut Scratch) -> Option<usize> {
        let (reader, people, suits) =
            (self.reader(), &self.state.people, &self.rules.jobs[job].suits);
        let members =
            self.state.settlements[settlement as usize].members.iter().map(|&row| row as usize);
        let mut free = members
            .filter(|&row| {
                people.job[row] == 0
                    && usize::from(people.fired[row]) != job + 1
                    && reader.is_adult(row)
            })
            .peekable();
        free.peek()?;
        scratch.machine.begin(suits, &reader);
        let fits = free.map(|row| {
            (
                row,
                scratch.machine.run(suits, &Members::of(reader, Kind::People), row..row + 1).get(0)
                    [0],
            )
        });
        fits.fold(
            (None, 0.0),
            |best, (row, fit)| if fit > best.1 { (Some(row), fit) } else { best },
        )
        .0
    }

    /// Gives her a vacant slot of a workplace, or with none a post of her city.
    pub fn employ(&mut self, row: usize, job: usize, slot: Option<(u32, usize)>) {
        self.dismiss(row);
        let (id, state) = (self.state.people.id[row], &mut *self.state);
        state.people.job[row] = job as u8 + 1;
        self.happenings.note(Happening::Hired { person: id, job: job as u8 });
        match slot {
            Some((workplace, slot)) => {
                (state.people.workplace[row], state.buildings[workplace as usize].workers[slot]) =
                    (workplace, id)
            }
            None => state.settlements[state.people.settlement[row] as usize].staff.push(id),
        }
    }

    /// Ends her job, with its indexes and with the errand that she is on.
    pub fn dismiss(&mut self, row: usize) {
        if self.state.people.job[row] == 0 {
            return;
        }
        self.drop_errand(row);
        let (id, state) = (self.state.people.id[row], &mut *self.state);
        let workplace = std::mem::replace(&mut state.people.workplace[row], NONE);
        state.people.job[row] = 0;
        state.settlements[state.people.settlement[row] as usize]
            .staff
            .retain(|&member| member != id);
        let workers = state
            .buildings
            .get_mut(workplace as usize)
            .into_iter()
            .flat_map(|building| &mut building.workers);
        workers.filter(|worker| **worker == id).for_each(|worker| *worker = NONE);
    }
}
