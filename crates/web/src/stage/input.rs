//! What pointers and keys do on the map. Places are in CSS px from the canvas's corner.

use hexfolk_engine::Scale;
use hexfolk_terms::Subject;
use hexfolk_village::Vec2;
use serde::Serialize;
use tsify::Tsify;

use super::Stage;
use crate::host::Notice;
use crate::tool::Tool;

/// A stroke is sampled this often, in CSS px, so that a quick hand leaves no gaps.
const STROKE_SPACING: f32 = 2.0;

/// The CSS cursor that suits what is under the mouse.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Cursor {
    Grab,
    Grabbing,
    Pointer,
    Crosshair,
    NotAllowed,
}

/// A brush that is down. It becomes one command when it lifts.
pub struct Brushing {
    at: Vec2,
    along: Vec<u32>,
}

impl Stage {
    fn take_over(&mut self) {
        self.taken_over = true;
        self.posed = true;
        self.redraw();
    }

    pub fn set_tool(&mut self, tool: Tool) {
        self.taken_over |= tool != Tool::Inspect;
        self.tool = tool;
        self.aim_at(None);
    }

    /// The main button or a first finger holds the brush; any other moves the map.
    pub fn press(&mut self, pointer: i32, at: Vec2, main: bool) {
        self.gesture.press(pointer, at);
        let paints = main && matches!(self.tool, Tool::Brush { .. }) && !self.gesture.dragging();
        self.brushing = paints.then(|| Brushing { at, along: Vec::new() });
        self.aim_at(Some(at));
    }

    pub fn slide(&mut self, pointer: i32, to: Vec2) -> Cursor {
        let drag = self.gesture.slide(pointer, to).filter(|_| self.brushing.is_none());
        if let Some(drag) = &drag {
            self.take_over();
            self.lens.pan(drag.by);
            self.lens.zoom(drag.zoom, drag.about);
        }
        self.aim_at(Some(to));
        if drag.is_some() {
            return Cursor::Grabbing;
        }
        if self.tool != Tool::Inspect {
            let futile = self.tool.is_futile(self.run.scale(), &self.aim);
            return if futile { Cursor::NotAllowed } else { Cursor::Crosshair };
        }
        match self.pick(to, false) {
            None | Some(Subject::Hex(_)) => Cursor::Grab,
            Some(_) => Cursor::Pointer,
        }
    }

    pub fn release(&mut self, pointer: i32, touch: bool) {
        match (self.gesture.release(pointer), self.brushing.take()) {
            (_, Some(Brushing { along, .. })) => {
                self.use_tool(&along);
                self.aim_at(None);
            }
            (Some(at), None) => self.tap(Some(at), touch),
            (None, None) => {}
        }
    }

    /// Ends whatever a pointer was doing, with no effect.
    pub fn leave(&mut self, pointer: i32) {
        self.gesture.release(pointer);
        self.brushing = None;
        self.aim_at(None);
    }

    /// Moves the mark of the tool in hand, and draws out its stroke if it is down.
    fn aim_at(&mut self, screen: Option<Vec2>) {
        let (scale, lens) = (self.run.scale(), &self.lens);
        let target = screen.and_then(|at| self.target(at));
        let aim = match (screen.filter(|_| self.tool != Tool::Inspect), &mut self.brushing) {
            (None, _) => Vec::new(),
            (Some(_), None) => self.tool.reach(scale, target.as_slice()),
            (Some(to), Some(Brushing { at, along })) => {
                let samples = (at.distance(to) / STROKE_SPACING) as u32 + 1;
                for place in (1..=samples).map(|n| at.lerp(to, n as f32 / samples as f32)) {
                    let fresh = lens.cell_at(scale, place).filter(|cell| !along.contains(cell));
                    along.extend(fresh);
                }
                *at = to;
                self.tool.reach(scale, along)
            }
        };
        if self.aim != aim {
            self.aim = aim;
            self.redraw();
        }
    }

    /// Uses the tool at a place, or for the keyboard in the middle of the picture.
    pub fn tap(&mut self, at: Option<Vec2>, touch: bool) {
        self.take_over();
        let at = at.unwrap_or(self.middle());
        if self.tool == Tool::Inspect {
            self.select(self.pick(at, touch));
        } else {
            self.use_tool(self.target(at).as_slice());
        }
    }

    /// The hex that the tool points at. A roof stands over other hexes than its building's own.
    fn target(&self, at: Vec2) -> Option<u32> {
        if self.tool == Tool::Demolish
            && let Some(Subject::Building(id)) = self.pick(at, false)
        {
            return Some(self.run.scale().village()?.scene().building(id)?.cell.0);
        }
        self.lens.cell_at(self.run.scale(), at)
    }

    /// With peoples hidden, their names must not catch the pointer.
    fn pick(&self, at: Vec2, touch: bool) -> Option<Subject> {
        if self.peoples {
            self.lens.pick(self.run.scale(), at, touch)
        } else {
            self.lens.cell_at(self.run.scale(), at).map(Subject::Hex)
        }
    }

    fn use_tool(&mut self, along: &[u32]) {
        let sent = match self.tool.command(self.run.scale(), along) {
            Some(command) => self.send(command).map_err(|fault| fault.to_string()),
            None if self.tool == Tool::Demolish => Err("There is no building there.".to_owned()),
            None => Err("That is off the edge of the map.".to_owned()),
        };
        if let Err(message) = sent {
            self.host.tell(Notice::Error { message });
        }
    }

    /// Slides the map for the keyboard, whose aim is the middle of the picture.
    pub fn pan(&mut self, by: Vec2) {
        self.take_over();
        self.lens.pan(by);
        self.aim_at(Some(self.middle()));
    }

    pub fn zoom(&mut self, factor: f32, about: Option<Vec2>) {
        self.take_over();
        self.lens.zoom(factor, about.unwrap_or(self.middle()));
    }

    /// Selects the living person or identity with the next id up or down, going round at the ends.
    pub fn select_next(&mut self, backwards: bool) {
        self.take_over();
        let current = match self.selected {
            Some(Subject::Person(id)) => id.into(),
            Some(Subject::Identity(id)) => id,
            _ => u64::MAX,
        };
        let distance = |id: u64| {
            let ahead = if backwards { current.wrapping_sub(id) } else { id.wrapping_sub(current) };
            ahead.wrapping_sub(1)
        };
        let next = match self.run.scale() {
            Scale::Village(village) => {
                let ids = village.scene().people().map(|figure| figure.id());
                ids.min_by_key(|&id| distance(id.into())).map(Subject::Person)
            }
            Scale::World(world) => {
                let ids = world.atlas().peoples(0).map(|people| people.id);
                ids.min_by_key(|&id| distance(id)).map(Subject::Identity)
            }
        };
        self.select(next);
    }
}
