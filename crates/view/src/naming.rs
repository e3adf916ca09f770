//! Names that a figure or an exported picture adds to a village's map.

use hexfolk_village::Vec2;

use crate::bubbles::Claims;
use crate::overlay::{place_names, tag};
use crate::sketch::{Lettering, Sketch};
use crate::{Detail, Frame};

const MOST_NAMES: usize = 120;

/// Who is named, beside the selection.
#[derive(Clone, Debug, Default)]
pub enum Naming {
    /// Nobody.
    #[default]
    Nobody,
    /// These people wear a tag, as the selection does.
    These(Vec<u32>),
    /// The settlements, and as many people as fit.
    Everyone,
}

impl Frame<'_> {
    /// In CSS pixels. It leaves out what this zoom names anyway.
    pub fn names(&self, naming: &Naming) -> Sketch {
        let (mut sketch, camera) = (Sketch::default(), self.camera);
        match naming {
            Naming::These(ids) => {
                for person in ids.iter().filter_map(|&id| self.scene.person(id)) {
                    tag(&mut sketch, self, &person);
                }
            }
            Naming::Everyone if camera.detail() == Detail::Village => {
                place_names(&mut sketch, self);
                let mut claims = Claims::new(MOST_NAMES, Vec2::new(44.0, 14.0));
                for person in self.people().filter(|person| person.indoors().is_none()) {
                    let below = camera.project(self.feet(&person)) + Vec2::Y * 17.0;
                    let unnamed = person.beast().is_none() && self.tagged() != Some(person.id());
                    if unnamed && camera.sees(person.at()) && claims.claim(below) {
                        sketch.label(below, person.first_name(), Lettering::Name);
                    }
                }
            }
            _ => {}
        }
        sketch
    }
}
