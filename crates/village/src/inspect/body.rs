//! The Body tab.

use hexfolk_terms::{Anatomy, Organ, Row, Tab, Vessel, figure, heading};

use super::quoted;
use crate::clock::TICKS_PER_SECOND;
use crate::scene::Figure;
use crate::state::{self, Body, MOST_PARTS, Nourishment, real};
use crate::systems::Physique;

impl Figure<'_> {
    /// There is none unless her species could have a body.
    pub(super) fn body_tab(self) -> Option<Tab> {
        let (reader, id, species) =
            (self.reader, self.id(), self.reader.state.people.species[self.row]);
        let physique = reader.rules.physique(species)?;
        let name = &reader.rules.roster.species[usize::from(species)];
        let swap = |model: &str| {
            let patch = format!(
                r#"{{"village":{{"species":{{{}:{{"hunger":"{model}"}}}}}}}}"#,
                quoted(name)
            );
            format!(r#"{{"type":"patch","patch":{patch}}}"#)
        };
        let model = format!("Hunger of every {}", name.replace('_', " "));
        let (Some((_, body)), Some(status)) = (reader.body(self.row), reader.status(self.row))
        else {
            let row = Row::new("A plain meter", "it drains, and food refills it")
                .button("Use a body", swap("body"));
            return Some(Tab::new("Body", vec![(model, vec![row])]));
        };
        let percent = |share: f32| format!("{:.0}%", 100.0 * share);
        let gait = reader.gait(self.row) / reader.rules.species[usize::from(species)].speed;
        let effect = Row::new(
            heading(&status.effect),
            format!("walks at {}, works at {}", percent(gait), percent(status.work)),
        )
        .chart(self.formula("100 * body.work"));
        let mut effects = vec![Row { icon: status.alert.clone(), ..effect }];
        effects.extend(physique.is_heavy(body).then(|| Row::new("Heavy", "fat slows walking")));
        effects.extend(
            body.gaining.then(|| Row::new("Putting on weight", "a surplus has added a fat store")),
        );
        let feed = Row::new("A full stomach", "")
            .button("Feed", format!(r#"{{"type":"feed","person":{id}}}"#));
        let kinds = reader.rules.roster.parts.iter().filter(|_| body.parts.len() < MOST_PARTS);
        let grafts = kinds
            .map(|kind| Row::new(heading(kind), "").button("Add", self.surgery("add_part", kind)));
        let sections = vec![
            ("Effects".to_owned(), effects),
            ("Give".to_owned(), [feed].into_iter().chain(grafts).collect()),
            (model, vec![Row::new("A body", "").button("Use a meter", swap("meter"))]),
        ];
        Some(Tab { anatomy: Some(self.anatomy(physique, body)), ..Tab::new("Body", sections) })
    }

    fn surgery(self, command: &str, part: &str) -> String {
        format!(r#"{{"type":"{command}","person":{},"part":{}}}"#, self.id(), quoted(part))
    }

    fn anatomy(self, physique: Physique<'_>, body: &Body) -> Anatomy {
        let (rules, flows) = (physique.metabolism, physique.pass(&mut { *body }));
        let vessel = |name: &str, held: u64, most: u64, text: String, state: Nourishment| Vessel {
            text,
            level: (held as f32 / most.max(1) as f32).min(1.0),
            state: state.name(),
            formula: format!("sum(people, body.{name}, id = {})", self.id()),
        };
        let store = |name, held, most, state| {
            vessel(name, held, most, format!("{:.1} of {}", real(held), figure(real(most))), state)
        };
        let blood: u64 = body.blood.iter().sum();
        let thin =
            if blood < rules.low / 2 { Nourishment::Malnourished } else { Nourishment::Normal };
        let a_minute = |flow: u64| 60.0 * real(flow) as f32;
        Anatomy {
            state: physique.state(body).name(),
            sentence: self.prognosis(physique, body),
            stomach: store(
                "stomach",
                body.stomach.iter().sum(),
                physique.total(body, |kind| kind.holds),
                physique.stomach_state(body),
            ),
            blood: vessel(
                "blood",
                blood,
                rules.high,
                format!("{:.2}% nutrient", 100.0 * blood as f64 / rules.volume as f64),
                thin,
            ),
            fat: store(
                "fat",
                body.fat,
                physique.total(body, |kind| kind.stores),
                physique.fat_state(body),
            ),
            digesting: a_minute(flows.digested),
            storing: a_minute(flows.absorbed) - a_minute(flows.released),
            burning: a_minute(flows.burnt),
            formulas: ["body.digesting", "body.storing", "body.burning"]
                .map(|flow| self.formula(flow)),
            organs: body.parts.iter().map(|part| self.organ(physique, part)).collect(),
        }
    }

    fn organ(self, physique: Physique<'_>, part: &state::Organ) -> Organ {
        let (name, nutrients) = (
            &self.reader.rules.roster.parts[usize::from(part.kind)],
            &physique.metabolism.spec.nutrients,
        );
        let of = if nutrients.len() > 1 {
            format!(" {}", nutrients[physique.nutrient(part)])
        } else {
            String::new()
        };
        let buttons =
            [("Injure", "injure"), ("Heal", "heal"), ("Remove", "remove_part")].into_iter();
        let buttons = buttons.filter(|(_, command)| *command != "heal" || part.damage > 0);
        Organ {
            label: heading(name),
            text: match physique.demand(part) {
                0 => "needs nothing".to_owned(),
                demand => format!("needs {:.2}{of} a minute", real(60 * demand)),
            },
            damage: real(part.damage.into()) as f32,
            efficiency: real(physique.efficiency(part)) as f32,
            starving: part.starving,
            formulas: ["demand", "100 * damage", "100 * efficiency"]
                .map(|figure| self.formula(&format!("{figure}.{name}"))),
            buttons: buttons
                .map(|(label, command)| (label.to_owned(), self.surgery(command, name)))
                .collect(),
        }
    }

    fn prognosis(self, physique: Physique<'_>, body: &Body) -> String {
        let days = physique.lasts(body) * f64::from(TICKS_PER_SECOND)
            / f64::from(self.reader.rules.calendar.day);
        let span = if days < 1.0 {
            format!("{:.0} hours", 24.0 * days)
        } else {
            format!("{days:.1} days")
        };
        let cause = match physique.state(body) {
            Nourishment::Starving
                if physique.pumped(body) <= physique.metabolism.spec.starving_at.into() =>
            {
                return self
                    .name()
                    .fill("Too little blood is pumped to feed {her} organs, whatever {she} eats.");
            }
            Nourishment::Starving => {
                return self
                    .name()
                    .fill("There is nothing left in {her} blood to feed {her} organs.");
            }
            Nourishment::Malnourished => {
                "{name} has no fat left, and lives on what is in {her} blood."
            }
            Nourishment::Hungry => "{name} is down to the last of {her} fat.",
            Nourishment::Full => "{name} has more than {she} needs.",
            Nourishment::Normal => "Every organ is fed.",
        };
        let wounds = if body.parts.iter().any(|part| part.damage > 0) {
            ", because wounds use them up faster"
        } else {
            ""
        };
        self.name().fill(&format!(
            "{cause} With no more food, {{her}} reserves would last {span}{wounds}."
        ))
    }
}
