//! From a run to a save.

use hexfolk_terms::{Task, pause};
use serde::Serialize;
use serde_json::{Value, json};

use super::envelope::Envelope;
use super::pack::Packer;
use crate::VERSION;
use crate::command::Stamped;
use crate::fault::Fault;
use crate::link::{Link, View};
use crate::moment::Moment;
use crate::run::Run;
use crate::scale::{Scale, either};

impl Run {
    /// This moment with its past, its branches and a view, as the bytes of a file.
    ///
    /// It is refused if it could not be opened again.
    pub fn save(&self, view: View) -> Result<Vec<u8>, Fault> {
        self.saving(view)?.finish()
    }

    /// The same, a slice at a time. It works on a copy, so the run can go on meanwhile.
    pub fn saving(&self, view: View) -> Result<Task<'static, Result<Vec<u8>, Fault>>, Fault> {
        let (inputs, mut branches) = (inputs_of(&self.inputs, view)?, Vec::new());
        for branch in &self.branches {
            let mut json = json!({ "id": branch.id, "horizon": branch.horizon, "from_origin": branch.origin.is_some() });
            json["inputs"] = inputs_of(&branch.inputs, View::default())?;
            branches.push(json);
        }
        let (id, now, origin) = (self.id, self.now.clone(), self.origin.clone());
        let itinerary = self.itinerary.clone();
        Ok(Task::new(async move {
            pause().await;
            let mut save = Writer { packer: Packer::default(), envelope: Envelope::new() };
            save.packer.begin().key("version").plain(&VERSION.into());
            save.packer.key("id").plain(&id.into());
            save.packer.key("inputs").plain(&inputs);
            save.moment("now", &now).await?;
            if let Some(origin) = origin {
                save.packer.key("origin").begin().key("version").plain(&origin.version.into());
                save.moment("moment", &origin.moment).await?;
                save.packer.end();
            } else {
                save.packer.key("origin").plain(&Value::Null);
            }
            save.pack("history", &itinerary.home).await?;
            save.packer.key("lag").plain(&itinerary.lag.into());
            save.pack("visits", &itinerary.stays).await?;
            save.packer.key("branches").plain(&branches.into());
            save.packer.end();
            save.envelope.add(&save.packer.take()).await?;
            save.envelope.seal()
        }))
    }
}

/// The commands stand apart, since a save can hold more of them than a link.
fn inputs_of(inputs: &Link, view: View) -> Result<Value, Fault> {
    let link = Link { view, ..inputs.without_commands() }.to_string();
    Link::parse(&link).map_err(|fault| fault.within("this run cannot be saved"))?;
    let mut json = json!({ "link": link });
    json["commands"] = inputs.commands.iter().map(Stamped::to_json).collect();
    Ok(json)
}

/// Puts a save's JSON in its envelope as it is written.
struct Writer {
    packer: Packer,
    envelope: Envelope,
}

impl Writer {
    async fn pack(&mut self, key: &str, value: &impl Serialize) -> Result<(), Fault> {
        self.packer.key(key);
        while !self.packer.pack_some(value) {
            self.envelope.add(&self.packer.take()).await?;
        }
        Ok(())
    }

    fn moment<'a>(&'a mut self, key: &'a str, moment: &'a Moment) -> Task<'a, Result<(), Fault>> {
        Task::new(async move {
            let packer = self.packer.key(key).begin();
            packer.key("step").plain(&moment.step().into());
            packer.key("applied").plain(&moment.applied.into());
            packer.key("lag").plain(&moment.lag.into());
            packer.key("visits").plain(&moment.visits.into());
            if let Some(visit) = &moment.visit {
                packer.key("visit").begin().key("population").plain(&visit.hosts.id.into());
                packer.key("arrival").plain(&json!(visit.arrival));
                self.moment("world", &visit.home).await?;
                self.packer.end();
            } else {
                packer.key("visit").plain(&Value::Null);
            }
            self.packer.key("scenario").plain(&moment.scenario.json);
            either!(&moment.scale, scale => self.pack("state", scale.state()).await)?;
            self.packer.end();
            Ok(())
        })
    }
}
