//! The present moment as a hash, and as the part of a link that follows `#`.

use hexfolk_engine::Link;
use wasm_bindgen::prelude::*;

use super::Player;
use crate::job::Job;

#[wasm_bindgen]
impl Player {
    /// Gives the hash of the whole state, as the command line prints it.
    pub fn hash(&self) -> Job {
        let hashing = self.stage().run.hashing();
        Job::new(async { Ok(hashing.await.into()) })
    }

    /// Gives the fragment. A run can be too large for one.
    pub fn fragment(&self, play: bool) -> Job {
        let stage = self.stage();
        let linking = stage.run.linking(stage.view(), play);
        Job::new(async { Ok(linking.await.fragment().map_err(JsError::from)?.into()) })
    }

    /// The same at once, and so with no hash if a large one has yet to be worked out.
    #[wasm_bindgen(js_name = quickFragment)]
    pub fn quick_fragment(&self, play: bool) -> Result<String, JsError> {
        let stage = self.stage();
        Ok(match stage.run.is_slow_to_hash() && !stage.run.is_hashed() {
            true => Link { play, ..stage.run.unstamped_link(stage.view()) }.fragment()?,
            false => stage.link(play).fragment()?,
        })
    }
}
