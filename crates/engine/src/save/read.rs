//! From a save to a run.

use std::rc::Rc;

use hexfolk_terms::Instalment;
use hexfolk_village::Village;
use hexfolk_world::World;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::envelope;
use super::unpack::Unpacker;
use crate::command::{Stamped, Whom};
use crate::fault::Fault;
use crate::itinerary::Itinerary;
use crate::json::read;
use crate::link::{Link, View};
use crate::moment::Moment;
use crate::run::{Branch, MOST_BRANCHES, Origin, Run, check_inputs};
use crate::scale::Scale;
use crate::scenario::{Rules, Scenario};
use crate::visit::Visit;
use crate::{LAST_STEP, VERSION};

impl Run {
    /// A saved run at its step, and the view that was saved with it.
    ///
    /// Another version might not replay its past as it went, so there the timeline begins at that step.
    pub fn load(file: &[u8]) -> Result<(Run, View), Fault> {
        Instalment::Panels.require()?;
        Run::read_save(file)
    }

    #[inline(never)]
    fn read_save(file: &[u8]) -> Result<(Run, View), Fault> {
        Instalment::Panels.enter();
        let save = envelope::unseal(file)?;
        let (version, inputs) =
            (part(&save, "version", read)?, part(&save, "inputs", read_inputs)?);
        let moment = |json: &Value| read_moment(json, &inputs.commands);
        let now = part(&save, "now", moment)?;
        let mut itinerary = Itinerary {
            home: part(&save, "history", unpack)?,
            lag: part(&save, "lag", count)?,
            stays: part(&save, "visits", unpack::<Option<_>>)?.unwrap_or_default(),
        };
        let covered = itinerary.covers(&now);
        let origin = if version != VERSION {
            Some(Origin { version, moment: now.clone() })
        } else if let json @ Value::Object(_) = &save["origin"] {
            Some(Origin {
                version: part(json, "version", read)?,
                moment: part(json, "moment", moment)?,
            })
        } else {
            None
        };
        let in_order = |origin: &Origin| {
            origin.moment.step() <= now.step() && origin.moment.applied <= now.applied
        };
        if !covered || !origin.as_ref().is_none_or(in_order) {
            return Err(Fault("the save's steps are out of order".to_owned()));
        }
        if version != VERSION {
            itinerary.cut(now.step());
        }
        let origin = origin.map(Rc::new);
        let mut run = Run::start(&inputs, origin.clone())?;
        run.resume(now, itinerary);
        run.id = part(&save, "id", read)?;
        for json in save["branches"].as_array().into_iter().flatten().take(MOST_BRANCHES) {
            let inputs = part(json, "inputs", read_inputs)?;
            let rooted = version == VERSION && json["from_origin"] == true;
            let shares_past = |origin: &Rc<Origin>| {
                rooted && inputs.commands.starts_with(&run.log()[..origin.moment.applied])
            };
            let origin = origin.clone().filter(shares_past);
            let horizon = part(json, "horizon", read::<u32>)?.min(LAST_STEP);
            run.branches.push(Branch {
                id: part(json, "id", read)?,
                inputs,
                horizon,
                itinerary: None,
                origin,
            });
        }
        if version != VERSION {
            run.warnings.push(format!(
                "This save is from engine version {version}, and this is version {VERSION}. It goes on from \
                 where it was saved, and cannot be rewound past that."
            ));
        }
        Ok((run, inputs.view))
    }
}

fn part<T>(
    json: &Value,
    key: &str,
    read: impl FnOnce(&Value) -> Result<T, Fault>,
) -> Result<T, Fault> {
    read(&json[key]).map_err(|fault| fault.within(format_args!("the save's `{key}`")))
}

fn unpack<T: DeserializeOwned>(json: &Value) -> Result<T, Fault> {
    T::deserialize(Unpacker::Json(json)).map_err(|error| Fault(error.to_string()))
}

/// One that is left out is 0.
fn count(json: &Value) -> Result<u32, Fault> {
    Ok(read::<Option<u32>>(json)?.unwrap_or(0))
}

fn read_inputs(json: &Value) -> Result<Link, Fault> {
    let link = Link::parse(&read::<String>(&json["link"])?)?;
    let inputs =
        Link { commands: Stamped::list(&json["commands"])?, step: None, stamp: None, ..link };
    check_inputs(&inputs)?;
    Ok(inputs)
}

fn read_moment(json: &Value, log: &[Stamped]) -> Result<Moment, Fault> {
    let mut moment = read_one_scale(json, log)?;
    if let json @ Value::Object(_) = &json["visit"] {
        let home = part(json, "world", |json| read_one_scale(json, log))?;
        if home.scale.world().is_none()
            || moment.scale.village().is_none()
            || moment.lag != home.step()
        {
            return Err(Fault("its visit does not fit its world".to_owned()));
        }
        let mut visit = Visit::new(&home, &Whom::Population(part(json, "population", read)?))?;
        visit.arrival = part(json, "arrival", read)?;
        moment.visit = Some(Rc::new(visit));
    }
    Ok(moment)
}

fn read_one_scale(json: &Value, log: &[Stamped]) -> Result<Moment, Fault> {
    let (scenario, state) =
        (Scenario::new(json["scenario"].clone())?, Unpacker::Json(&json["state"]));
    let scale = match &scenario.rules {
        Rules::Village(rules) => Scale::Village(Box::new(Village::restore(rules.clone(), state)?)),
        Rules::World(rules) => Scale::World(Box::new(World::restore(Rc::clone(rules), state)?)),
    };
    let (lag, visits) = (count(&json["lag"])?, count(&json["visits"])?);
    let (applied, step) =
        (read::<u32>(&json["applied"])? as usize, scale.step().saturating_add(lag));
    if applied > log.partition_point(|stamped| stamped.step <= step) || step > LAST_STEP {
        return Err(Fault("its state does not fit its commands".to_owned()));
    }
    Ok(Moment { scale, scenario, applied, lag, visits, visit: None })
}
