//! Tells taps, drags and pinches apart.

use hexfolk_village::Vec2;

/// How far, in CSS px, a press may wander and still be a tap.
const TAP_SLACK: f32 = 6.0;

/// What the pointers did to the map: slide it, then scale it about a point.
#[derive(Debug, PartialEq)]
pub struct Drag {
    pub by: Vec2,
    pub zoom: f32,
    pub about: Vec2,
}

#[derive(Default)]
pub struct Gesture {
    /// At most two; further fingers are ignored.
    pointers: Vec<(i32, Vec2)>,
    dragging: bool,
}

impl Gesture {
    pub fn dragging(&self) -> bool {
        self.dragging
    }

    pub fn press(&mut self, id: i32, at: Vec2) {
        self.pointers.retain(|&(other, _)| other != id);
        if self.pointers.len() < 2 {
            self.pointers.push((id, at));
        }
        self.dragging = self.pointers.len() == 2;
    }

    pub fn slide(&mut self, id: i32, to: Vec2) -> Option<Drag> {
        let index = self.pointers.iter().position(|&(other, _)| other == id)?;
        let from = self.pointers[index].1;
        if !self.dragging && from.distance(to) < TAP_SLACK {
            return None;
        }
        self.dragging = true;
        self.pointers[index].1 = to;
        Some(match self.pointers.get(1 - index) {
            None => Drag { by: to - from, zoom: 1.0, about: to },
            Some(&(_, other)) => Drag {
                by: (to - from) / 2.0,
                zoom: to.distance(other).max(1.0) / from.distance(other).max(1.0),
                about: to.midpoint(other),
            },
        })
    }

    /// Gives the place of a tap, if that is what this was.
    pub fn release(&mut self, id: i32) -> Option<Vec2> {
        let index = self.pointers.iter().position(|&(other, _)| other == id)?;
        let (_, at) = self.pointers.remove(index);
        let tapped = !self.dragging;
        self.dragging &= !self.pointers.is_empty();
        tapped.then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trembling_press_is_still_a_tap() {
        let mut gesture = Gesture::default();
        gesture.press(1, Vec2::new(50.0, 50.0));
        assert_eq!(gesture.slide(1, Vec2::new(53.0, 51.0)), None);
        assert_eq!(gesture.release(1), Some(Vec2::new(50.0, 50.0)));
    }

    #[test]
    fn a_drag_that_comes_back_is_not_a_tap() {
        let mut gesture = Gesture::default();
        gesture.press(1, Vec2::ZERO);
        assert_eq!(gesture.slide(1, Vec2::X * 20.0).map(|drag| drag.by), Some(Vec2::X * 20.0));
        gesture.slide(1, Vec2::ZERO);
        assert_eq!(gesture.release(1), None);
    }

    #[test]
    fn spreading_two_fingers_zooms_about_their_middle_and_taps_nothing() {
        let mut gesture = Gesture::default();
        gesture.press(1, Vec2::ZERO);
        gesture.press(2, Vec2::X * 100.0);
        let drag = gesture.slide(2, Vec2::X * 200.0);
        assert_eq!(drag, Some(Drag { by: Vec2::X * 50.0, zoom: 2.0, about: Vec2::X * 100.0 }));
        assert_eq!([gesture.release(2), gesture.release(1)], [None, None]);
    }
}
