//! The globe: its pixels, then its marks.

use hexfolk_terms::Instalment;
use hexfolk_view::{GlobeFrame, GlobePicture, Pixels};
use hexfolk_village::Vec2;

use super::{Lens, Painted, Painter, pen};
use crate::clock;

impl Painter {
    /// Returns true while another frame would look different, though nothing else changed.
    #[inline(never)]
    pub fn draw_globe(&mut self, frame: &GlobeFrame) -> Painted<bool> {
        Instalment::World.enter();
        let Some(picture) = &mut self.globe else {
            (self.globe, self.rough) = (Some(GlobePicture::new(frame)), true);
            return Ok(true);
        };
        let began = clock::now();
        let Pixels { rgba, size, grain, changed } = picture.paint(frame, self.screen.size());
        let took = clock::now() - began;
        if grain == 1.0 {
            self.screen.put(rgba, size)?;
        } else {
            if changed {
                self.enlarger.put(rgba, size)?;
            }
            self.screen.clear();
            self.screen.enlarge(&self.enlarger)?;
        }
        picture.took(took as f32);
        let css = Lens { scale: self.pixel_ratio, offset: Vec2::ZERO };
        pen::draw(&self.screen, &picture.overlay(frame), &mut self.icons, css)?;
        self.rough = picture.is_rough();
        Ok(picture.unfinished())
    }
}
