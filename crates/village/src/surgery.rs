//! What the user can do to a body. A refusal names the cause and changes nothing.

use hexfolk_terms::{Path, Refusal};

use crate::state::{MOST_PARTS, fixed, real};
use crate::village::Village;

impl Village {
    /// The row of someone who has a body, and the kind of a part that is named.
    fn patient(&self, person: u32, part: Option<&str>) -> Result<(usize, Option<u8>), Refusal> {
        let (row, name) = self.living(person)?;
        if !self.reader().has_body(row) {
            let species = &self.rules.roster.species[usize::from(self.state.people.species[row])];
            return Err(Refusal(format!(
                "{name} has a meter for hunger and no body; set `village.species.{species}.hunger` to \"body\""
            )));
        }
        let kind = part.map(|part| Path::new("part").find("part", part, &self.rules.roster.parts));
        Ok((row, kind.transpose()?.map(|kind| kind as u8)))
    }

    /// The same, for a part that she must have, with the place of her most damaged one.
    fn ailing(
        &self,
        person: u32,
        part: Option<&str>,
    ) -> Result<(usize, Option<u8>, usize), Refusal> {
        let (row, kind) = self.patient(person, part)?;
        let parts = self.state.people.body[row].parts.into_iter().zip(0..);
        let worst = parts.filter(|(organ, _)| kind.is_none_or(|kind| organ.kind == kind)).max();
        let lacking = || {
            Refusal(format!(
                "{} has no {}",
                self.reader().name_at(row).given(),
                part.unwrap_or("parts")
            ))
        };
        Ok((row, kind, worst.ok_or_else(lacking)?.1))
    }

    pub(crate) fn injure(
        &mut self,
        person: u32,
        part: Option<&str>,
        damage: Option<f64>,
    ) -> Result<(), Refusal> {
        let (row, kind, _) = self.ailing(person, part)?;
        let damage =
            Path::new("injure").number("damage", damage.unwrap_or(0.5) as f32, 0.001..=1.0)?;
        self.split().0.injure(row, kind, damage, None);
        Ok(())
    }

    pub(crate) fn heal(&mut self, person: u32, part: Option<&str>) -> Result<(), Refusal> {
        let (row, kind, _) = self.ailing(person, part)?;
        self.split().0.tend(row, |_, body| {
            let parts =
                body.parts.iter_mut().filter(|part| kind.is_none_or(|kind| part.kind == kind));
            parts.for_each(|part| part.damage = 0);
        });
        Ok(())
    }

    pub(crate) fn add_part(&mut self, person: u32, part: &str) -> Result<(), Refusal> {
        let (row, kind) = self.patient(person, Some(part))?;
        Path::new("add_part").at_most(self.state.people.body[row].parts.len() + 1, MOST_PARTS)?;
        self.split().0.tend(row, |_, body| body.add_part(kind.unwrap_or_default()));
        Ok(())
    }

    pub(crate) fn remove_part(&mut self, person: u32, part: &str) -> Result<(), Refusal> {
        let (row, _, index) = self.ailing(person, Some(part))?;
        self.split().0.tend(row, |physique, body| physique.remove(body, index));
        Ok(())
    }

    /// Fills her stomach with her own nutrient, whatever her appetite, or puts in that much.
    pub(crate) fn feed(&mut self, person: u32, amount: Option<f64>) -> Result<(), Refusal> {
        let (row, _) = self.patient(person, None)?;
        let room = self.reader().body(row).map_or(0, |(physique, body)| {
            physique.total(body, |kind| kind.holds).saturating_sub(body.stomach.iter().sum())
        });
        if room == 0 {
            return Err(Refusal(format!(
                "{} has no room in a stomach",
                self.reader().name_at(row).given()
            )));
        }
        let amount = amount.map(|amount| {
            Path::new("feed").number("amount", amount as f32, 0.0..=real(room) as f32)
        });
        let meal = amount.transpose()?.map_or(room, fixed).min(room);
        self.split().0.tend(row, |physique, body| {
            body.stomach[physique.build.nutrient] += meal;
            body.taken += meal;
        });
        Ok(())
    }
}
