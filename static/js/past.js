// Past games: says what the list lacks, and brings the browser's copies and the server into line.

import { arrival } from "./arrive.js";
import { copies, outbox, transport } from "./client.js";
import { isInstalled } from "./installed.js";

const files = document.getElementById("files");
const merged = document.getElementById("merged");
const homeScreen = document.getElementById("home-screen");

if (isInstalled) homeScreen.textContent = homeScreen.dataset.installed;

files.addEventListener("change", () => {
  const size = [...files.files].reduce((sum, file) => sum + file.size, 0);
  files.setCustomValidity(size > Number(files.dataset.most) ? files.dataset.tooLarge : "");
  files.reportValidity();
});

/** Only of scores that going back to the sheet would send, or ask about. */
function warnOfUnsent() {
  const current = copies.current()?.id;
  const isUnsent = ({ state, game }) => state === "ready" || game === current;
  document.getElementById("waiting").hidden = !outbox.unsaved().some(isUnsent);
}

function showReports() {
  merged.hidden = copies.reports().length === 0;
  merged.querySelector("span").textContent = copies.reports().join(" ");
}

merged.querySelector("button").addEventListener("click", () => {
  for (const text of copies.reports()) copies.dismiss(text);
  showReports();
});
addEventListener("storage", warnOfUnsent);
warnOfUnsent();

const arrived = await arrival;
if (arrived) {
  showReports();
  await transport.copyAll(arrived.held);
}
