// For a device that knows whose it is: "Your turn" in the tab's title, and as a buzz or a sound.

import { app, copies, game, outbox } from "./client.js";

const NOTES_HZ = [659, 880];
const ownTurn = () => game().dataset.ownTurn;
const signals = () => game().dataset.signals?.split(" ") ?? [];
const title = document.title.split(" · ").slice(ownTurn() ? 1 : 0);
let turn = ownTurn();
let audio = null;

/** A browser lets a page make sounds only from a tap or a key on. */
function wakeAudio() {
  audio ??= new AudioContext();
  return audio.resume();
}

function chime() {
  if (audio?.state !== "running") return;
  for (const [place, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + place * 0.14;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.15, start, 0.01);
    volume.gain.setTargetAtTime(0, start + 0.05, 0.12);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 1);
  }
}

function give(signal) {
  if (signal === "buzz") navigator.vibrate?.([80, 60, 80]);
  else chime();
}

/** Only the server knows whose turn follows a waiting score. */
function showTitle() {
  const isOwn = ownTurn() && !outbox.unsaved(copies.shown.id).length;
  const heading = isOwn ? [game().dataset.yourTurn] : [];
  document.title = [...heading, ...title].join(" · ");
}

app.addEventListener("sheet-shown", ({ detail }) => {
  const isNews = ownTurn() && ownTurn() !== turn && !detail.follow;
  turn = ownTurn();
  if (isNews) signals().forEach(give);
  showTitle();
});
outbox.addEventListener("changed", showTitle);

// The question goes once it is answered, and the keyboard goes on in one's own column.
app.addEventListener("game-changed", ({ target }) => {
  if (!target.closest("#which-one") || !target.querySelector(":focus-visible")) return;
  const column = () =>
    game().querySelector("thead [data-own] button") ?? game().querySelector("td button");
  app.addEventListener("sheet-shown", () => column().focus(), { once: true });
});

for (const name of ["click", "keydown"]) {
  addEventListener(name, () => signals().includes("sound") && wakeAudio());
}

app.addEventListener("change", async ({ target }) => {
  if (target.matches(".who select")) {
    document.getElementById("writing-for").textContent = target.selectedOptions[0].dataset.remark;
  } else if (target.name === "signal" && target.checked) {
    if (target.value === "sound") await wakeAudio();
    give(target.value);
  }
});
