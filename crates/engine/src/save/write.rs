//! From a run to a save.

use serde_json::{Value, json};

use super::envelope;
use super::pack::{Outcome, Packer};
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
        let (inputs, mut branches) = (inputs_of(&self.inputs, view)?, Vec::new());
        for branch in &self.branches {
            let mut json = json!({ "id": branch.id, "horizon": branch.horizon, "from_origin": branch.origin.is_some() });
            json["inputs"] = inputs_of(&branch.inputs, View::default())?;
            branches.push(json);
        }
        let entries = |save: &mut Packer| {
            save.key("version").pack(&VERSION)?;
            save.key("id").pack(&self.id)?;
            save.key("inputs").plain(&inputs)?;
            save.key("now").moment(&self.now)?;
            match &self.origin {
                Some(origin) => save.key("origin").object(|it| {
                    it.key("version").pack(&origin.version)?;
                    it.key("moment").moment(&origin.moment)
                })?,
                None => save.key("origin").pack(&())?,
            }
            save.key("history").pack(&self.itinerary.home)?;
            save.key("lag").pack(&self.itinerary.lag)?;
            save.key("visits").pack(&self.itinerary.stays)?;
            save.key("branches").plain(&branches.into())
        };
        let json = Packer::whole(|save| save.object(entries));
        json.ok().and_then(|json| envelope::seal(&json)).ok_or_else(envelope::too_large)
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

impl Packer {
    fn moment(&mut self, moment: &Moment) -> Outcome {
        self.object(|it| {
            it.key("step").pack(&moment.step())?;
            it.key("applied").pack(&(moment.applied as u32))?;
            it.key("lag").pack(&moment.lag)?;
            it.key("visits").pack(&moment.visits)?;
            match &moment.visit {
                Some(visit) => it.key("visit").object(|it| {
                    it.key("population").pack(&visit.hosts.id)?;
                    it.key("arrival").plain(&json!(visit.arrival))?;
                    it.key("world").moment(&visit.home)
                })?,
                None => it.key("visit").pack(&())?,
            }
            it.key("scenario").plain(&moment.scenario.json)?;
            either!(&moment.scale, scale => it.key("state").pack(scale.state()))
        })
    }
}
