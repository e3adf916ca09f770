//! Finds out why a person or a population acts as it does: the one selected, or someone on screen.

use hexfolk_engine::{Answer, Inquiry, Run};
use hexfolk_view::Camera;
use hexfolk_village::{Figure, Scene, Subject, Vec2, Why};

use crate::clock;

/// Seconds for which the caption stays with one person.
const CAPTION_SECONDS: f64 = 7.0;

/// The share of the picture, about its middle, that is clear of the caption and the controls.
const CLEAR_SHARE: f32 = 0.7;

#[derive(Default)]
pub struct Narrator {
    inquiry: Inquiry,
    /// Kept while the same person's next decision is replayed, so that the words do not blink.
    why: Option<Why>,
    working: bool,
    /// Whom it last looked into, and at which step.
    looked: Option<(Subject, u32)>,
    /// Whom the caption is about, and for how many seconds it has been.
    featured: Option<(u32, f64)>,
}

impl Narrator {
    pub fn why(&self) -> Option<&Why> {
        self.why.as_ref()
    }

    /// Whether it needs another frame.
    pub fn working(&self) -> bool {
        self.working
    }

    /// Whether an explanation of a subject is on its way, even if no frame has begun on it yet.
    pub fn will_explain(&self, run: &Run, subject: Subject) -> bool {
        match self.looked == Some((subject, run.step())) {
            true => self.working,
            false => run.has_decided(subject),
        }
    }

    /// Chooses whom the caption is about. It moves on when her time is up or she leaves the picture.
    pub fn feature(
        &mut self,
        scene: Scene,
        camera: &Camera,
        middle: Vec2,
        seconds: f64,
    ) -> Option<u32> {
        let off_centre = |figure: &Figure| camera.to_screen(figure.at()) - middle;
        let in_view = |figure: &Figure| {
            figure.indoors().is_none() && off_centre(figure).abs().cmplt(middle * CLEAR_SHARE).all()
        };
        if let Some((person, shown)) = &mut self.featured {
            *shown += seconds;
            if *shown < CAPTION_SECONDS && scene.person(*person).as_ref().is_some_and(in_view) {
                return Some(*person);
            }
        }
        let last = self.featured.map(|(person, _)| person);
        // Someone new, on her way somewhere and near the middle makes the best subject.
        let awkwardness = |figure: &Figure| {
            (Some(figure.id()) == last, figure.pace() == 0.0, off_centre(figure).length() as u32)
        };
        let near = scene.people_within(camera.to_map(Vec2::ZERO), camera.to_map(2.0 * middle));
        let person = near.into_iter().filter(in_view).min_by_key(awkwardness).map(Figure::id);
        self.featured = person.map(|person| (person, 0.0));
        person
    }

    /// Works on `subject`'s latest decision for some milliseconds, and says whether there is
    /// something new to show.
    pub fn explain(&mut self, run: &Run, subject: Option<Subject>, allowed: f64) -> bool {
        if subject.is_none() {
            // It holds a copy of the whole run.
            self.inquiry = Inquiry::default();
        }
        let answer = subject.map_or(Answer::Undecided, |subject| {
            self.inquiry.why(run, subject, &mut clock::within(allowed))
        });
        self.looked = subject.map(|subject| (subject, run.step()));
        self.working = matches!(answer, Answer::Working);
        match answer {
            Answer::Ready(why) if self.why.as_ref().map(gist) == Some(gist(why)) => false,
            Answer::Ready(why) => {
                self.why = Some(why.clone());
                true
            }
            Answer::Working => self.why.take_if(|why| Some(why.subject) != subject).is_some(),
            Answer::Undecided => self.why.take().is_some(),
        }
    }
}

/// A decision never changes, but its sentence follows the errand from stage to stage.
fn gist(why: &Why) -> (Subject, u32, &str) {
    (why.subject, why.tick, &why.sentence)
}
