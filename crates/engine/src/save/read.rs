//! From a save to a run.

use std::rc::Rc;

use hexfolk_terms::{Instalment, Saved, Task, pause};
use hexfolk_village::Village;
use hexfolk_world::World;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::envelope;
use super::outline::Outline;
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
        Task::new(Run::loading(file)).finish()
    }

    /// The same, a slice at a time.
    pub async fn loading(file: &[u8]) -> Result<(Run, View), Fault> {
        Instalment::Panels.require()?;
        Run::begin_loading(file).await
    }

    #[inline(never)]
    fn begin_loading(file: &[u8]) -> Task<'_, Result<(Run, View), Fault>> {
        Instalment::Panels.enter();
        Task::new(Run::read_save(file))
    }

    async fn read_save(file: &[u8]) -> Result<(Run, View), Fault> {
        let text = envelope::unseal(file).await?;
        let mut save = Outline::of(&text).await.ok_or_else(envelope::altered)?;
        let (now, mut origin) = (save.take("now"), save.take("origin"));
        let (home, stays) = (save.take("history"), save.take("visits"));
        let save = save.json()?;
        let (version, inputs) =
            (part(&save, "version", read)?, part(&save, "inputs", read_inputs)?);
        let now = read_moment(now, &inputs.commands).await.map_err(within("now"))?;
        pause().await;
        let mut itinerary = Itinerary {
            home: unpack(home).map_err(within("history"))?,
            lag: part(&save, "lag", count)?,
            stays: unpack::<Option<_>>(stays).map_err(within("visits"))?.unwrap_or_default(),
        };
        pause().await;
        let covered = itinerary.covers(&now);
        let origin = if version != VERSION {
            Some(Origin { version, moment: now.clone() })
        } else if origin.is_object() {
            let moment = origin.take("moment");
            Some(Origin {
                version: part(&origin.json()?, "version", read)?,
                moment: read_moment(moment, &inputs.commands).await.map_err(within("moment"))?,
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
        let mut run = Run::start(&inputs, origin.clone()).await?;
        run.resume(now, itinerary);
        pause().await;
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
    read(&json[key]).map_err(within(key))
}

fn within(key: &str) -> impl Fn(Fault) -> Fault {
    move |fault| fault.within(format_args!("the save's `{key}`"))
}

fn unpack<T: DeserializeOwned>(saved: Outline) -> Result<T, Fault> {
    saved.read().map_err(Fault)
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

async fn read_moment(mut saved: Outline<'_>, log: &[Stamped]) -> Result<Moment, Fault> {
    let mut visit = saved.take("visit");
    let mut moment = read_one_scale(saved, log).await?;
    if visit.is_object() {
        let home = read_one_scale(visit.take("world"), log).await.map_err(within("world"))?;
        let json = &visit.json()?;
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

fn read_one_scale<'a>(
    mut saved: Outline<'a>,
    log: &'a [Stamped],
) -> Task<'a, Result<Moment, Fault>> {
    Task::new(async move {
        let scenario = Scenario::compiling(saved.take("scenario").json()?).await?;
        let state = saved.take("state");
        let scale = match &scenario.rules {
            Rules::Village(rules) => {
                Scale::Village(Box::new(Village::restore(rules.clone(), state).await?))
            }
            Rules::World(rules) => {
                Scale::World(Box::new(World::restore(Rc::clone(rules), state).await?))
            }
        };
        let json = saved.json()?;
        let (lag, visits) = (count(&json["lag"])?, count(&json["visits"])?);
        let (applied, step) =
            (read::<u32>(&json["applied"])? as usize, scale.step().saturating_add(lag));
        if applied > log.partition_point(|stamped| stamped.step <= step) || step > LAST_STEP {
            return Err(Fault("its state does not fit its commands".to_owned()));
        }
        Ok(Moment { scale, scenario, applied, lag, visits, visit: None })
    })
}
