import "./requests.js";
import "./patch.js";
import "./taps.js";
import "./live.js";
import "./shortcuts.js";
import "./helpers.js";
