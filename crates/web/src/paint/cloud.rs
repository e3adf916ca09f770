//! Lays the mist over a frame.

use hexfolk_view::{Frame, Mist};
use hexfolk_village::Vec2;

use super::surface::Surface;
use super::{Lens, Painted};

/// Without a GPU, smoothing costs several times more than copying. So mist is smoothed up to about
/// this many pixels, and enlarged the rest of the way.
const SMOOTH_PIXELS: f32 = 3.3e5;

pub struct Cloud {
    mist: Mist,
    coarse: Surface,
    smooth: Surface,
}

impl Cloud {
    pub fn new() -> Painted<Cloud> {
        let (coarse, smooth) = (Surface::new(Vec2::ONE)?, Surface::new(Vec2::ONE)?);
        Ok(Cloud { mist: Mist::default(), coarse, smooth })
    }

    /// Returns true while it is lifting.
    pub fn draw(&mut self, screen: &Surface, frame: &Frame, lens: Lens) -> Painted<bool> {
        if let Some((pixels, size, area)) = self.mist.picture(frame) {
            self.coarse.put(pixels, size)?;
            let grain = (screen.size().element_product() / SMOOTH_PIXELS).sqrt().ceil();
            self.smooth.resize((screen.size() / grain).ceil());
            self.smooth.clear();
            let to = area.placed(lens.scale / grain, lens.offset / grain);
            self.smooth.copy(&self.coarse, self.coarse.area(), to)?;
            screen.enlarge(&self.smooth)?;
        }
        Ok(self.mist.is_lifting())
    }
}
