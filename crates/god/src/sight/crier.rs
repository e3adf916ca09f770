//! Saying a warning only once.

use super::Warning;

/// Decides which warning is called out. Each is called once, and not again until it has been out
/// of sight for as long as a forecast reaches.
#[derive(Default)]
pub(crate) struct Crier {
    /// Each name with the step at which it was last in sight.
    told: Vec<(String, u32)>,
    pub crying: Option<String>,
}

impl Crier {
    /// Returns whether it has taken up a new cry.
    pub fn hear(&mut self, warnings: &[Warning], step: u32, ahead: u32) -> bool {
        self.told.retain(|(_, seen)| seen.abs_diff(step) <= ahead);
        let famine = warnings.iter().any(|warning| warning.name == "famine");
        let mut cry = None;
        for Warning { name, .. } in warnings {
            match self.told.iter_mut().find(|(told, _)| told == name) {
                Some((_, seen)) => *seen = step,
                None => {
                    self.told.push((name.clone(), step));
                    // Empires fall all the time, and a famine's deaths are the same news.
                    let quiet = name == "fall" || name == "collapse" && famine;
                    cry = cry.or((!quiet).then(|| name.clone()));
                }
            }
        }
        self.crying = cry.clone().or(self.crying.take());
        cry.is_some()
    }
}
