// A page's Copy button. In a dialog, panel.js starts it.

import { start } from "./copy-link.js";

start(document.querySelector("[data-script=copy-link]"));
