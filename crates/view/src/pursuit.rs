//! What a camera is flying to or staying on, in a village or on the globe.

use hexfolk_village::{Subject, Vec2};

use crate::stage::smoothstep;

const FLIGHT_SECONDS: f32 = 0.6;

/// Points are in whatever space the camera moves in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pursuit {
    goal: Option<Goal>,
    flight: Flight,
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    Point(Vec2),
    Subject(Subject),
}

impl Pursuit {
    pub fn fly_to(&mut self, point: Vec2) {
        self.goal = Some(Goal::Point(point));
        self.take_off();
    }

    pub fn follow(&mut self, subject: Option<Subject>) {
        if subject != self.following() {
            self.goal = subject.map(Goal::Subject);
            self.take_off();
        }
    }

    pub fn following(&self) -> Option<Subject> {
        match self.goal {
            Some(Goal::Subject(subject)) => Some(subject),
            _ => None,
        }
    }

    /// Glides to the goal afresh, where the camera would otherwise jump.
    pub fn take_off(&mut self) {
        self.flight = Flight::START;
    }

    pub fn end(&mut self) {
        self.goal = None;
    }

    /// Lets `seconds` pass. Gives the goal's point, and the share of the way to it that is left.
    pub fn advance(
        &mut self,
        seconds: f32,
        reduced_motion: bool,
        locate: &dyn Fn(Subject) -> Option<Vec2>,
    ) -> Option<(Vec2, f32)> {
        let target = match self.goal? {
            Goal::Point(point) => point,
            Goal::Subject(subject) => locate(subject)?,
        };
        let left = self.flight.advance(seconds, reduced_motion);
        if left == 0.0 && self.following().is_none() {
            self.end();
        }
        Some((target, left))
    }
}

/// What is left of an eased move, from 1 to 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flight(f32);

impl Flight {
    pub const START: Flight = Flight(1.0);

    /// Returns the share of the remaining way that is still left, so that a moving target is
    /// reached on time.
    pub fn advance(&mut self, seconds: f32, reduced_motion: bool) -> f32 {
        let ahead = smoothstep(0.0, 1.0, self.0);
        self.0 = (self.0 - if reduced_motion { 1.0 } else { seconds / FLIGHT_SECONDS }).max(0.0);
        smoothstep(0.0, 1.0, self.0) / ahead.max(f32::EPSILON)
    }
}
