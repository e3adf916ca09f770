//! The commands that a village takes as an [`Order`]: their keys, their reading and their words.

use hexfolk_village::Order;
use serde_json::Value;

use crate::command::{Keys, field};
use crate::fault::Fault;

pub(crate) const TYPES: [Keys; 14] = [
    ("place_items", &["item", "amount", "at"], &[]),
    ("build", &["kind", "at"], &[]),
    ("demolish", &["building"], &["now"]),
    ("terraform", &["terrain", "at"], &[]),
    ("hire", &["person"], &["workplace", "job"]),
    ("fire", &["person"], &[]),
    ("injure", &["person"], &["part", "damage"]),
    ("heal", &["person"], &["part"]),
    ("add_part", &["person", "part"], &[]),
    ("remove_part", &["person", "part"], &[]),
    ("feed", &["person"], &["amount"]),
    ("set_condition", &["name", "value"], &[]),
    ("reveal", &["at"], &["radius"]),
    ("omen", &[], &["at"]),
];

/// Reads one of [`TYPES`], whose keys have been checked.
pub(crate) fn read(name: &str, json: &Value) -> Result<Order, Fault> {
    let (person, at) = (|| field(json, "person"), || field(json, "at"));
    Ok(match name {
        "build" => Order::Build { kind: field(json, "kind")?, at: at()? },
        "demolish" => Order::Demolish {
            building: field(json, "building")?,
            now: field::<Option<bool>>(json, "now")? == Some(true),
        },
        "terraform" => Order::Terraform { terrain: field(json, "terrain")?, at: at()? },
        "hire" => Order::Hire {
            person: person()?,
            workplace: field(json, "workplace")?,
            job: field(json, "job")?,
        },
        "fire" => Order::Fire { person: person()? },
        "injure" => Order::Injure {
            person: person()?,
            part: field(json, "part")?,
            damage: field(json, "damage")?,
        },
        "heal" => Order::Heal { person: person()?, part: field(json, "part")? },
        "add_part" => Order::AddPart { person: person()?, part: field(json, "part")? },
        "remove_part" => Order::RemovePart { person: person()?, part: field(json, "part")? },
        "feed" => Order::Feed { person: person()?, amount: field(json, "amount")? },
        "set_condition" => {
            Order::SetCondition { name: field(json, "name")?, value: field(json, "value")? }
        }
        "reveal" => Order::Reveal { at: at()?, radius: field(json, "radius")? },
        "omen" => Order::Omen { at: field(json, "at")? },
        _ => Order::PlaceItems {
            item: field(json, "item")?,
            amount: field(json, "amount")?,
            at: at()?,
        },
    })
}

/// Its `type`.
pub(crate) fn name(order: &Order) -> &'static str {
    match order {
        Order::PlaceItems { .. } => "place_items",
        Order::Build { .. } => "build",
        Order::Demolish { .. } => "demolish",
        Order::Terraform { .. } => "terraform",
        Order::Hire { .. } => "hire",
        Order::Fire { .. } => "fire",
        Order::Injure { .. } => "injure",
        Order::Heal { .. } => "heal",
        Order::AddPart { .. } => "add_part",
        Order::RemovePart { .. } => "remove_part",
        Order::Feed { .. } => "feed",
        Order::SetCondition { .. } => "set_condition",
        Order::Reveal { .. } => "reveal",
        Order::Omen { .. } => "omen",
    }
}

/// A sprite, and a few words.
pub(crate) fn describe(order: &Order) -> (&'static str, String) {
    let (sprite, words, name) = match order {
        Order::PlaceItems { item, .. } => ("icon-store", "Placed ", &**item),
        Order::Build { kind, .. } => ("construction-site", "Ordered a ", &**kind),
        Order::Demolish { .. } => ("icon-hammer", "Ordered a demolition", ""),
        Order::Terraform { terrain, .. } => ("icon-hammer", "Ordered ", &**terrain),
        Order::Hire { .. } => ("person-work", "Hired someone", ""),
        Order::Fire { .. } => ("person-walk-2", "Fired someone", ""),
        Order::Injure { .. } => ("alert-injured", "Injured someone", ""),
        Order::Heal { .. } => ("icon-heart", "Healed someone", ""),
        Order::AddPart { part, .. } => ("icon-heart", "Added a ", &**part),
        Order::RemovePart { part, .. } => ("alert-injured", "Removed a ", &**part),
        Order::Feed { .. } => ("icon-eat", "Fed someone", ""),
        Order::SetCondition { name, .. } => ("icon-pray", "Changed the ", &**name),
        Order::Reveal { .. } => ("icon-eye", "Revealed a place", ""),
        Order::Omen { .. } => ("icon-pray", "Sent an omen", ""),
    };
    (sprite, words.to_owned() + &name.replace('_', " "))
}
