//! A group of people with a centre, depots and knowledge of its own.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Settlement {
    /// Buildings, by id.
    pub centre: u32,
    pub depots: Vec<u32>,
    pub houses: Vec<u32>,
    /// The rows of its living people, in order.
    pub members: Vec<u32>,
    /// What has been reported at the centre.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub node: u32,
    /// 1 when reported. At 0 the entry goes.
    pub confidence: f32,
}
