// Both sets of controls, which an element fetches after its first frame.

import "./app";
import "./figure";
