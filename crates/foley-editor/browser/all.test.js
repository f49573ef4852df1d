// One process, so that the tests share a browser and take turns at the sound device.

import "./files.js";
import "./views.js";
