// Starts the sheet.

import "./awake.js";
import "./cheer.js";
import { outbox } from "./client.js";
import "./comfort.js";
import "./holder.js";
import "./keys.js";
import * as live from "./live.js";
import { paint } from "./marks.js";
import "./panel.js";
import "./print.js";
import "./scoring.js";
import { arrive } from "./sheet.js";

// As installed.js does on other pages; here it would cost every first load a request.
if (navigator.standalone) import("./file-dialog.js");

if (await arrive()) {
  paint();
  outbox.send();
  live.start();
  // Another tab may close before its moves are sent.
  addEventListener("storage", () => {
    paint();
    setTimeout(() => outbox.send(), 2000);
  });
}
