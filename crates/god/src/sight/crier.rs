//! Saying a warning only once.

use super::Warning;

/// Decides which warning is called out. Each is called once, and not again until it has been out
/// of sight for as long as a forecast reaches.
#[derive(Default)]
pub(crate) struct Crier {
    /// Each [key](Warning::key) with the step at which it was last in sight.
    told: Vec<(String, u32)>,
    /// Each name with the step at which it was last called out.
    cried: Vec<(String, u32)>,
    /// A key.
    pub crying: Option<String>,
}

impl Crier {
    /// Returns whether it has taken up a new cry.
    pub fn hear(&mut self, warnings: &[Warning], step: u32, ahead: u32) -> bool {
        for recent in [&mut self.told, &mut self.cried] {
            recent.retain(|(_, at)| at.abs_diff(step) <= ahead);
        }
        let famine = warnings.iter().any(|warning| warning.name == "famine");
        let mut cry = None;
        for warning in warnings {
            let (name, key) = (&warning.name, warning.key());
            if let Some((_, seen)) = self.told.iter_mut().find(|(told, _)| *told == key) {
                *seen = step;
                continue;
            }
            self.told.push((key.clone(), step));
            // Empires fall all the time, and a famine's deaths and its spreading are the same news.
            let spreads = self.cried.iter().any(|(cried, _)| cried == name);
            if cry.is_none() && !(name == "fall" || name == "collapse" && famine || spreads) {
                self.cried.push((name.clone(), step));
                cry = Some(key);
            }
        }
        self.crying = cry.clone().or(self.crying.take());
        cry.is_some()
    }
}
