//! A moment of a run as text. `docs/links.md` gives the format.

mod cargo;
mod notes;
mod read;

use std::fmt;

use hexfolk_terms::Subject;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub use self::notes::Notes;
use crate::command::Stamped;
use crate::dial::Dial;
use crate::fault::Fault;
use crate::scenario::Source;
use crate::setting::Setting;
use crate::size::{LARGEST_FILE, Size};

/// Past this many characters, links get cut short in transit, and one is better sent as a file.
pub const LONGEST_LINK: usize = 8_000;

/// Everything is escaped that a chat program or Markdown might take for the end of a link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'=');

/// All that it takes to open a run at a moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The scenario.
    pub scenario: Source,
    /// With none, it is [`DEFAULT_SEED`](crate::DEFAULT_SEED).
    pub seed: Option<String>,
    /// Changes to the scenario, made before step 0.
    pub settings: Vec<Setting>,
    /// In the order of their steps. Some may lie after `step`.
    pub commands: Vec<Stamped>,
    /// Its title and pinned notes.
    pub notes: Notes,
    /// Where it opens.
    pub step: Option<u32>,
    /// Whether it plays on from there.
    pub play: bool,
    /// What it looks at.
    pub view: View,
    /// What the engine that made it saw at `step`.
    pub stamp: Option<Stamp>,
}

/// The part of a link that leaves the hash alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The point in the middle of the screen, and the width of a hex in CSS pixels.
    pub camera: Option<[f32; 3]>,
    /// What is selected.
    pub select: Option<Subject>,
    /// The formula that the map is coloured by.
    pub overlay: Option<String>,
    /// Whether a globe is shown as a flat map.
    pub flat: bool,
    /// How identities' colours are dealt; 0 leaves each its own.
    pub shuffle: u32,
    /// Formulas that are charted, beside the scenario's own charts.
    pub charts: Vec<String>,
    /// If there are any, they take the place of the scenario's.
    pub dials: Vec<Dial>,
}

/// Lets a link's reader check that she sees what its author did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The engine's [`VERSION`](crate::VERSION).
    pub version: u32,
    /// The state's hash.
    pub hash: u64,
}

impl Link {
    /// Whether it plays once open: it does unless it names a step and lacks `play`.
    pub fn plays(&self) -> bool {
        self.play || self.step.is_none()
    }

    /// Its text, to be handed out: only if that opens again, since a run can outgrow a link's limits.
    pub fn fragment(&self) -> Result<String, Fault> {
        let text = self.to_string();
        match Link::parse(&text) {
            Ok(_) => Ok(text),
            Err(fault) => Err(Fault(format!(
                "this run can be shared only as a save, since a link to it would not open ({fault})"
            ))),
        }
    }

    /// Its scenario, seed, settings and notes.
    pub(crate) fn without_commands(&self) -> Link {
        Link {
            scenario: self.scenario.clone(),
            seed: self.seed.clone(),
            settings: self.settings.clone(),
            notes: self.notes.clone(),
            ..Link::default()
        }
    }

    /// The size of its scenario file and its settings.
    pub(crate) fn rules_size(&self) -> Size {
        let file = if let Source::File(file) = &self.scenario { Some(file) } else { None };
        self.settings.iter().map(|setting| &setting.value).chain(file).map(Size::of).sum()
    }

    pub(crate) fn commands_size(&self) -> Size {
        self.commands.iter().map(|stamped| Size::of(&stamped.command)).sum()
    }

    /// Whether it is well within the limits on a link that is read.
    pub(crate) fn is_sure_to_open(&self) -> bool {
        let Size { values, bytes, .. } =
            [self.rules_size(), self.commands_size()].into_iter().sum();
        // An escape triples a byte, and a number takes up to 24.
        3 * bytes + 24 * values < LARGEST_FILE
    }
}

/// The fragment, without its `#`. The version goes first and the hash last, which is how a link
/// that has been cut short is known.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let mut parts = Vec::from_iter(self.stamp.map(|stamp| format!("v={}", stamp.version)));
        if let Source::BuiltIn(name) = self.scenario {
            parts.push(format!("scenario={name}"));
        }
        parts.extend(self.seed.as_ref().map(|seed| format!("seed={}", escape(seed))));
        parts.extend(self.step.map(|step| format!("step={step}")));
        parts.extend(
            self.settings.iter().map(|setting| format!("set={}", escape(&setting.to_string()))),
        );
        parts.extend(cargo::pack(self).map(|cargo| format!("with={cargo}")));
        parts.extend(
            self.view
                .camera
                .map(|[x, y, width]| format!("camera={x:.2},{y:.2},{:.2}", width.max(0.01))),
        );
        parts.extend(self.view.select.map(|subject| format!("select={subject}")));
        parts.extend(self.view.overlay.as_ref().map(|text| format!("overlay={}", escape(text))));
        parts.extend(self.view.flat.then(|| "flat".to_owned()));
        parts.extend((self.view.shuffle > 0).then(|| format!("shuffle={}", self.view.shuffle)));
        parts.extend(self.view.charts.iter().map(|text| format!("chart={}", escape(text))));
        parts.extend(
            self.view.dials.iter().map(|dial| format!("dial={}", escape(&dial.to_string()))),
        );
        parts.extend(self.notes.title().map(|title| format!("title={}", escape(title))));
        parts.extend(
            self.notes.pinned.iter().map(|(step, text)| format!("note={step}:{}", escape(text))),
        );
        parts.extend(self.play.then(|| "play".to_owned()));
        parts.extend(self.stamp.map(|stamp| format!("hash={:016x}", stamp.hash)));
        f.write_str(&parts.join("&"))
    }
}
