//! A run with its God, as the page holds them.

use hexfolk_engine::{Command, Link, Run};
use hexfolk_god::{God, Offer, Said, Span, Tidings, Wish};
use hexfolk_terms::Subject;

pub const HOUR: u32 = 300;
pub const DAY: u32 = 24 * HOUR;

/// A tribe whose land bears nothing more.
pub const BARREN: &str =
    "scenario=tribe&set=village.nodes.berries.regrow=0&set=village.nodes.apples.regrow=0";

pub const GLOBE: &str = "scenario=planet&set=world.resolution=2&seed=1";

pub struct Stage {
    pub run: Run,
    pub god: God,
    /// Seconds on the wall's clock.
    pub now: f64,
}

pub fn text(spans: &[Span]) -> String {
    spans.iter().map(|span| &*span.text).collect()
}

pub fn links(spans: &[Span]) -> Vec<Subject> {
    spans.iter().filter_map(|span| span.link).collect()
}

pub fn wish(power: &str, what: &str, target: &str, amount: Option<f64>) -> Wish {
    let [power, what, target] = [power, what, target].map(str::to_owned);
    Wish { power, what, target, amount, ..Wish::default() }
}

impl Stage {
    pub fn open(link: &str) -> Stage {
        let run = Run::open(&Link::parse(&format!("#{link}")).unwrap()).unwrap();
        Stage { run, god: God::default(), now: 0.0 }
    }

    pub fn think(&mut self) {
        while self.god.ponder(&self.run, self.now, &mut |_| true) {}
    }

    pub fn pass(&mut self, steps: u32) {
        self.run.seek(self.run.step() + steps).unwrap();
        self.now += f64::from(steps) / 60.0;
    }

    pub fn send(&mut self, command: &str) {
        self.run.send(Command::parse(command).unwrap()).unwrap();
    }

    pub fn value(&self, formula: &str) -> f64 {
        self.run.evaluate(formula).unwrap()
    }

    pub fn tidings(&self) -> Tidings {
        self.god.tidings(&self.run, None)
    }

    pub fn alarms(&self) -> Vec<String> {
        self.tidings().alarms.into_iter().map(|alarm| alarm.name).collect()
    }

    pub fn last(&self) -> Said {
        self.tidings().talk.pop().unwrap()
    }

    pub fn said(&self) -> String {
        text(&self.last().spans)
    }

    pub fn ask(&mut self, question: &str) -> String {
        self.god.ask(&self.run, question, None);
        self.think();
        self.said()
    }

    /// The proposal with its forecast.
    pub fn offer(&mut self) -> Offer {
        self.think();
        self.tidings().offer.unwrap_or_else(|| panic!("no proposal: {}", self.said()))
    }

    pub fn accept(&mut self) -> String {
        let accepted = self.god.accept(&self.run).unwrap_or_else(|| panic!("{}", self.said()));
        let refusal = self.run.send(accepted.command()).err();
        self.god.report(&self.run, accepted, refusal);
        self.said()
    }

    pub fn grant(&mut self, wish: Wish) -> String {
        self.god.wish(&self.run, "", wish, None);
        self.accept()
    }

    pub fn name(&self, person: u32) -> String {
        self.run.scale().village().unwrap().name_of(person).unwrap()
    }
}
