import "./requests.js";
import "./swaps.js";
import "./dialogs.js";
import "./taps.js";
import "./live.js";
import "./panes.js";
import "./shortcuts.js";
import "./helpers.js";
