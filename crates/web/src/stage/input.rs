//! What pointers and keys do on the map. Places are in CSS px from the canvas's corner.

use hexfolk_engine::Command;
use hexfolk_village::{Cell, Subject, Vec2};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Stage;
use crate::host::Notice;

/// What a tap does.
#[derive(Clone, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Inspect,
    Person,
    /// Places a node of this kind.
    Node(String),
}

/// The CSS cursor that suits what is under the mouse.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Cursor {
    Grab,
    Grabbing,
    Pointer,
    Crosshair,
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
        self.aim = None;
    }

    pub fn press(&mut self, pointer: i32, at: Vec2) {
        self.gesture.press(pointer, at);
    }

    pub fn slide(&mut self, pointer: i32, to: Vec2) -> Cursor {
        if let Some(drag) = self.gesture.slide(pointer, to) {
            self.take_over();
            self.camera.pan(drag.by);
            self.camera.zoom(drag.zoom, drag.about);
        }
        self.aim_at(Some(to));
        if self.gesture.dragging() {
            return Cursor::Grabbing;
        }
        if self.tool != Tool::Inspect {
            return Cursor::Crosshair;
        }
        match hexfolk_view::pick(self.run.village().scene(), &self.camera, to, false) {
            None | Some(Subject::Hex(_)) => Cursor::Grab,
            Some(_) => Cursor::Pointer,
        }
    }

    /// Gives the place of a tap, if that is what this was.
    pub fn release(&mut self, pointer: i32) -> Option<Vec2> {
        self.gesture.release(pointer)
    }

    pub fn aim_at(&mut self, screen: Option<Vec2>) {
        let aim = screen.filter(|_| self.tool != Tool::Inspect).and_then(|at| self.cell_under(at));
        if std::mem::replace(&mut self.aim, aim) != aim {
            self.redraw();
        }
    }

    /// Uses the tool at a place, or for the keyboard in the middle of the picture.
    pub fn tap(&mut self, at: Option<Vec2>, touch: bool) {
        self.take_over();
        let at = at.unwrap_or(self.middle());
        let scene = self.run.village().scene();
        let hex = self.cell_under(at).map(|cell| scene.grid().col_row(cell));
        let placed = match (self.tool.clone(), hex) {
            (Tool::Inspect, _) => {
                return self.select(hexfolk_view::pick(scene, &self.camera, at, touch));
            }
            (_, None) => Err("That is off the edge of the map.".to_owned()),
            (Tool::Person, Some(at)) => self.place(Command::PlacePerson { at }),
            (Tool::Node(kind), Some(at)) => self.place(Command::PlaceNode { kind, at }),
        };
        if let Err(message) = placed {
            self.host.tell(Notice::Error { message });
        }
    }

    fn place(&mut self, command: Command) -> Result<(), String> {
        self.send(command).map_err(|fault| fault.to_string())
    }

    /// Slides the map for the keyboard, whose aim is the middle of the picture.
    pub fn pan(&mut self, by: Vec2) {
        self.take_over();
        self.camera.pan(by);
        self.aim_at(Some(self.middle()));
    }

    pub fn zoom(&mut self, factor: f32, about: Option<Vec2>) {
        self.take_over();
        self.camera.zoom(factor, about.unwrap_or(self.middle()));
    }

    /// Selects the living person with the next id up or down, going round at the ends.
    pub fn select_next(&mut self, backwards: bool) {
        self.take_over();
        let current = match self.selected {
            Some(Subject::Person(person)) => person,
            _ => u32::MAX,
        };
        let distance = |&id: &u32| {
            let ahead = if backwards { current.wrapping_sub(id) } else { id.wrapping_sub(current) };
            ahead.wrapping_sub(1)
        };
        let people = self.run.village().scene().people().map(|figure| figure.id());
        let next = people.min_by_key(distance);
        self.select(next.map(Subject::Person));
    }

    fn cell_under(&self, screen: Vec2) -> Option<Cell> {
        self.run.village().scene().grid().cell_at(self.camera.to_map(screen))
    }
}
