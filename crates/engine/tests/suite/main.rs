//! The engine and its village, tested from outside as small stories.

mod accounts;
mod amending;
mod bad_input;
mod branches;
mod charts;
mod chronicle;
mod editing;
mod emergence;
mod errands;
mod events;
mod globe;
mod golden;
mod knowledge;
mod links;
mod manual;
mod mind;
mod needs;
mod rules;
mod saves;
mod stage;
mod stops;
mod timeline;
mod town;
mod turns;
