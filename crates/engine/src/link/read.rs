//! Reading a link, whether it was shared or written by hand.

use hexfolk_formula::closest;
use percent_encoding::percent_decode_str;

use super::{Link, Stamp, cargo};
use crate::chart::MOST_CHARTS;
use crate::dial::Dial;
use crate::fault::{Fault, quoted};
use crate::scenario::{Source, text_of};
use crate::setting::Setting;
use crate::size::LARGEST_FILE;
use crate::{LAST_STEP, VERSION};

const KEYS: [&str; 17] = [
    "scenario", "seed", "step", "set", "play", "with", "camera", "select", "overlay", "flat",
    "shuffle", "chart", "dial", "title", "note", "v", "hash",
];

const HASH_DIGITS: usize = 16;

/// More than all the settings, notes, charts and dials that a link can hold.
const MOST_PARTS: usize = 2_000;

/// What mail and shells put round a link.
const WRAPPINGS: [(char, char); 3] = [('<', '>'), ('"', '"'), ('\'', '\'')];

/// The keys and values of a query or a fragment, still escaped.
fn parts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    // HTML source that is pasted as it stands has `&amp;` between its parts.
    let parts = text
        .split('&')
        .map(|part| part.strip_prefix("amp;").unwrap_or(part))
        .filter(|part| !part.is_empty());
    parts.map(|part| part.split_once('=').unwrap_or((part, "")))
}

impl Link {
    /// Reads a whole address, or only what follows its `#` or `?`.
    pub fn parse(text: &str) -> Result<Link, Fault> {
        if text.len() > LARGEST_FILE {
            return Err(Fault(format!("the link is over the limit of {} MB", LARGEST_FILE >> 20)));
        }
        if parts(text).count() > MOST_PARTS {
            return Err(Fault(format!("a link can have {MOST_PARTS} parts, and no more")));
        }
        let unwrap = |(first, last)| text.trim().strip_prefix(first)?.strip_suffix(last);
        let text = WRAPPINGS.into_iter().find_map(unwrap).unwrap_or(text);
        // Mail wraps long lines, and browsers ignore the breaks too.
        let text = text.trim().replace(['\r', '\n', '\t'], "");
        let (address, fragment) = match text.split_once('=') {
            Some((key, _)) if KEYS.contains(&key) || !text.contains(['?', '#']) => ("", &*text),
            _ => text.split_once('#').unwrap_or((&text, "")),
        };
        let query = address.split_once('?').map_or("", |(_, query)| query);
        // Other sites add their own keys to a query, so there only a near miss is an error.
        let ours = parts(query)
            .filter(|(key, _)| KEYS.contains(key) || key.len() > 3 && closest(key, KEYS).is_some());
        let all: Vec<_> = ours.chain(parts(fragment)).collect();

        let value =
            |wanted: &str| all.iter().rfind(|(key, _)| *key == wanted).map(|&(_, value)| value);
        if value("v").is_some() && value("hash").is_none_or(|hash| hash.len() < HASH_DIGITS) {
            return Err(Fault("this link has been cut short: it should end in `hash=` and 16 characters; copy it again".to_owned()));
        }
        let mut link = Link::default();
        // Only the last `with` counts, as with other parts, and each could unpack to megabytes.
        let cargo = value("with").map(|cargo| ("with", cargo));
        for (key, value) in all.iter().copied().filter(|part| part.0 != "with").chain(cargo) {
            if !KEYS.contains(&key) {
                return Err(Fault::unknown("part", key, &KEYS).within("in the link"));
            }
            link.take(key, value)
                .map_err(|fault| fault.within(format_args!("the link's `{key}`")))?;
        }
        if let (Some(stamp), Some(version)) = (&mut link.stamp, value("v")) {
            stamp.version = version.parse().map_err(|_| {
                Fault(format!("the link's `v`: {} is not a version", quoted(version)))
            })?;
        }
        Ok(link)
    }

    /// Reads a file that holds a link or a scenario.
    pub fn from_file(file: &[u8]) -> Result<Link, Fault> {
        let text = text_of(file)?.trim_start();
        if text.is_empty() {
            return Err(Fault("the file is empty".to_owned()));
        }
        if text.starts_with(['{', '['])
            || !text.lines().next().is_some_and(|line| line.contains('='))
        {
            return Ok(Link { scenario: Source::from_bytes(file)?, ..Link::default() });
        }
        Link::parse(text)
    }

    fn take(&mut self, key: &str, escaped: &str) -> Result<(), Fault> {
        let value = percent_decode_str(escaped)
            .decode_utf8()
            .map_err(|_| Fault("its `%` escapes do not spell text".to_owned()))?;
        let expected = |what: &str| Fault(format!("{} is not {what}", quoted(&value)));
        match key {
            "scenario" => self.scenario = Source::built_in(&value)?,
            "seed" => self.seed = Some(value.to_string()),
            "set" => self.settings.push(Setting::parse(&value)?),
            "with" => cargo::unpack(&value, self)?,
            "play" => self.play = !matches!(&*value, "0" | "false"),
            "select" => self.view.select = Some(value.parse().map_err(Fault)?),
            "overlay" => self.view.overlay = Some(value.to_string()),
            "chart" if self.view.charts.len() == MOST_CHARTS => {
                return Err(Fault(format!("there can be {MOST_CHARTS} charts, and no more")));
            }
            "chart" => self.view.charts.push(value.to_string()),
            "dial" => Dial::add_written(&value, &mut self.view.dials)?,
            "title" => self.notes.set_title(&value)?,
            "note" => self.notes.pin_written(&value)?,
            "flat" => self.view.flat = !matches!(&*value, "0" | "false"),
            "shuffle" => {
                self.view.shuffle = value.parse().map_err(|_| expected("a whole number"))?;
            }
            "step" => {
                let step = value.parse().ok().filter(|&step| step <= LAST_STEP);
                self.step =
                    Some(step.ok_or_else(|| {
                        expected(&format!("a whole number from 0 to {LAST_STEP}"))
                    })?);
            }
            "camera" => {
                let numbers: Option<Vec<f32>> = value
                    .split(',')
                    .map(|n| n.parse().ok().filter(|n: &f32| n.is_finite()))
                    .collect();
                let camera = numbers
                    .and_then(|numbers| <[f32; 3]>::try_from(numbers).ok())
                    .filter(|camera| camera[2] > 0.0);
                self.view.camera = Some(
                    camera.ok_or_else(|| expected("x, y and a hex's width, as in `20,18,64`"))?,
                );
            }
            "hash" => {
                let hash =
                    u64::from_str_radix(&value, 16).ok().filter(|_| value.len() == HASH_DIGITS);
                self.stamp = Some(Stamp {
                    version: VERSION,
                    hash: hash.ok_or_else(|| expected("16 hexadecimal digits"))?,
                });
            }
            _ => {}
        }
        Ok(())
    }
}
