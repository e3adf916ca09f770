//! Those whose title shares news pass theirs to people nearby whose news is older.

use std::cmp::Reverse;

use hexx::Vec2;

use super::{Scratch, Tick};

/// Sorted by square, and in each the freshest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Caller {
    /// Its row and column, in squares as wide as a call is from end to end.
    square: [u32; 2],
    heard: Reverse<u32>,
    row: u32,
}

pub(super) fn call(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    for (title, rule) in (1..).zip(&tick.rules.titles) {
        let Some((period, radius)) = rule.call else { continue };
        for settlement in tick.settlements_due(period) {
            tick.pass_news(settlement, title, radius, scratch);
        }
    }
}

impl Tick<'_> {
    fn pass_news(&mut self, settlement: usize, title: u8, radius: f32, scratch: &mut Scratch) {
        let (people, members) =
            (&mut self.state.people, &self.state.settlements[settlement].members);
        let Scratch { callers, pairs, .. } = scratch;
        let square = |point: Vec2| [point.y, point.x].map(|along| (along / (2.0 * radius)) as u32);
        callers.clear();
        callers.extend(members.iter().filter(|&&row| people.title[row as usize] == title).map(
            |&row| Caller {
                square: square(people.at(row as usize)),
                heard: Reverse(people.heard[row as usize]),
                row,
            },
        ));
        if callers.is_empty() {
            return;
        }
        callers.sort_unstable();

        pairs.clear();
        for &listener in members {
            let (at, mut best) = (people.at(listener as usize), listener);
            let ([top, left], [bottom, right]) = (square(at - radius), square(at + radius));
            for wanted in (top..=bottom).flat_map(|row| (left..=right).map(move |col| [row, col])) {
                let there =
                    callers[callers.partition_point(|caller| caller.square < wanted)..].iter();
                let mut fresher = there.take_while(|caller| {
                    caller.square == wanted && caller.heard.0 > people.heard[best as usize]
                });
                let near = fresher.find(|caller| {
                    people.at(caller.row as usize).distance_squared(at) <= radius * radius
                });
                best = near.map_or(best, |caller| caller.row);
            }
            if best != listener {
                pairs.push((best, listener));
            }
        }
        // The oldest news goes first, so that nobody passes on what she hears in this same call.
        pairs.sort_unstable_by_key(|&(caller, listener)| (people.heard[caller as usize], listener));
        for (caller, listener) in
            pairs.iter().map(|&(caller, listener)| (caller as usize, listener as usize))
        {
            people.heard[listener] = people.heard[caller];
            people.news.iter_mut().for_each(|news| news[listener] = news[caller]);
        }
    }
}
