import { copyAll, handInAll } from "./recover.js";
import * as store from "./store.js";

const { restore, address } = document.getElementById("past").dataset;
const files = document.getElementById("files");

files.addEventListener("change", () => {
  const size = [...files.files].reduce((sum, file) => sum + file.size, 0);
  files.setCustomValidity(size > Number(files.dataset.most) ? files.dataset.tooLarge : "");
  files.reportValidity();
});

document.getElementById("waiting").hidden = !store.keys("move:").length;

const notice = document.getElementById("recovering");
try {
  // Only once, should a copy be taken again and again without ever being listed.
  const taken = await handInAll(restore, () => (notice.hidden = false));
  if (taken && !location.search.includes("recovered")) location.replace(`${address}?recovered`);
  else await copyAll(restore);
} catch {
  // The server is away; the next visit tries again.
}
notice.hidden = true;
