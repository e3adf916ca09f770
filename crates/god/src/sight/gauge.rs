//! Measuring each settlement apart, so that one's plenty does not hide another's want.

use hexfolk_engine::Scale;
use hexfolk_village::Census;

/// One settlement of several, by its id, or with none the whole run.
pub(crate) type Town = Option<u32>;

pub(crate) enum Gauge {
    /// A formula of the whole run.
    Whole(String),
    /// A formula that is summed over each settlement's members of a collection.
    Summed(Census, String),
}

impl Gauge {
    pub fn formula(&self) -> &str {
        let (Gauge::Whole(formula) | Gauge::Summed(_, formula)) = self;
        formula
    }

    /// A formula that does not compile reads nothing.
    pub fn read(&self, scale: &Scale) -> Figures {
        let values = match self {
            Gauge::Whole(formula) => scale.evaluate(formula).ok().map(|value| vec![value]),
            Gauge::Summed(of, formula) => {
                scale.village().and_then(|it| it.census(*of, formula).ok())
            }
        };
        Figures(values.unwrap_or_default())
    }
}

/// What a gauge read: a figure for each settlement, or one for the whole.
#[derive(Clone, Default)]
pub(crate) struct Figures(Vec<f64>);

impl Figures {
    /// For the whole run, it is their sum.
    pub fn of(&self, town: Town) -> f64 {
        match town {
            Some(id) => self.0.get(id as usize).copied().unwrap_or(0.0),
            None => self.0.iter().sum(),
        }
    }

    /// For the whole run, it is their mean.
    pub fn mean(&self, town: Town) -> f64 {
        self.of(town) / town.map_or(self.0.len().max(1), |_| 1) as f64
    }

    /// A lone figure is the whole run's.
    pub fn each(&self) -> impl Iterator<Item = (Town, f64)> {
        (0..).zip(&self.0).map(|(id, &value)| ((self.0.len() > 1).then_some(id), value))
    }
}
