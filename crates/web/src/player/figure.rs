//! What only a figure asks for: a stretch to play, several subjects at once, and steering by text.

use hexfolk_engine::{Answer, Inquiry, LAST_STEP, Link};
use hexfolk_terms::{Subject, Why};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::clock;
use crate::opening::parse_subject;

/// Subjects side by side, counting the selection.
const MOST_SUBJECTS: usize = 6;

/// Milliseconds of replay that one call may spend on an explanation.
const BUDGET: f64 = 4.0;

/// Those who are shown beside the selection, each with a replay of her own.
pub type Company = Vec<(Subject, Inquiry)>;

/// The latest decision of one of the company.
#[derive(Serialize, Tsify)]
pub struct Aside {
    why: Option<Why>,
    /// Whether it is still being replayed, and should be asked for again.
    working: bool,
}

#[wasm_bindgen]
impl Player {
    /// Takes the element's `until` and `loop`.
    #[wasm_bindgen(js_name = setSpan)]
    pub fn set_span(&self, until: Option<String>, looping: bool) -> Result<(), JsError> {
        let first = self.stage().opened_on + 1;
        let step = |text: String| {
            text.trim().parse().ok().filter(|step| (first..=LAST_STEP).contains(step)).ok_or_else(
                || {
                    JsError::new(&format!(
                        "until: `{text}` is not a step from {first} to {LAST_STEP}"
                    ))
                },
            )
        };
        let until = until.map(step).transpose()?;
        self.change(|stage| (stage.playback.until, stage.playback.looping) = (until, looping));
        if looping && until.is_none() {
            return Err(JsError::new("loop: it needs `until`, the step at which to start again"));
        }
        Ok(())
    }

    /// Says who is shown beside the selection.
    #[wasm_bindgen(js_name = setCompany)]
    pub fn set_company(&self, subjects: Vec<String>) -> Result<(), JsError> {
        if subjects.len() >= MOST_SUBJECTS {
            return Err(JsError::new(&format!("select: it takes up to {MOST_SUBJECTS} subjects")));
        }
        let subjects =
            subjects.iter().map(|it| parse_subject(it)).collect::<Result<Vec<_>, _>>()?;
        self.change(|stage| stage.name(&subjects));
        self.company.replace(subjects.into_iter().map(|it| (it, Inquiry::default())).collect());
        Ok(())
    }

    /// Works for a few milliseconds on why one of the company does what she does.
    pub fn aside(&self, subject: &str) -> Result<Ts<Aside>, JsError> {
        let subject = parse_subject(subject)?;
        let (stage, mut company) = (self.stage(), self.company.borrow_mut());
        let inquiry = company.iter_mut().find(|(known, _)| *known == subject);
        let answer = inquiry.map(|(_, it)| it.why(&stage.run, subject, &mut clock::within(BUDGET)));
        let why = if let Some(Answer::Ready(why)) = answer { Some(why.clone()) } else { None };
        Ok(Aside { why, working: matches!(answer, Some(Answer::Working)) }.into_ts()?)
    }

    /// Pauses and sets off for the step that some parts of a link name, if they name one.
    #[wasm_bindgen(js_name = headFor)]
    pub fn head_for(&self, parts: &str) -> Result<(), JsError> {
        let Some(step) = Link::parse(parts)?.step else { return Ok(()) };
        self.change(|stage| {
            stage.set_playing(false);
            stage.seek(step)
        })
    }

    /// Does the rest of what those parts say.
    pub fn steer(&self, parts: &str) -> Result<(), JsError> {
        let link = Link::parse(parts)?;
        self.change(|stage| stage.steer(link))
    }
}
