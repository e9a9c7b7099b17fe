import assert from "node:assert/strict";
import { test } from "node:test";
import { ids, Storage, until } from "./browser.mjs";
import { open, QUESTION, reply, Server, stage } from "./stage.mjs";

const { deepEqual, equal } = assert;
const REFUSAL = { text: "No." };
const TURNS = { queue: "turns-1" };
const askAbout = (box) => (move) => (move.box === box && !move.sure ? QUESTION : null);

test("a move is stored and sent before the page hears of it", (t) => {
  const { server, outbox, storage, score } = stage(t);
  let seen;
  const look = () => [Object.keys(storage).join().includes(":move:"), server.requests.length];
  outbox.addEventListener("changed", () => (seen ??= look()));
  score("ones");
  deepEqual(seen, [true, 1]);
});

test("moves go one at a time and in order, and leave once they are in the copy", async (t) => {
  const { server, copies, score, settled, states } = stage(t, { g: [] }, { againMs: 60_000 });
  const made = ["ones", "twos", "threes"].map((cell) => score(cell));
  equal(server.requests.length, 1);
  await settled();
  deepEqual([server.ids("g"), ids(copies.get("g")), states()], [made, made, []]);
  equal(copies.current().id, "g");
});

test("moves keep their order when the clock goes back", async (t) => {
  const { server, score, settled } = stage(t);
  server.isAway = true;
  const first = score("ones");
  const now = Date.now();
  const clock = t.mock.method(Date, "now", () => now - 3_600_000);
  const second = score("twos");
  clock.mock.restore();
  server.isAway = false;
  await settled();
  deepEqual(server.ids("g"), [first, second]);
});

test("a move says for how long it has waited", async (t) => {
  const { server, score, settled } = stage(t);
  let now = Date.now();
  t.mock.method(Date, "now", () => now);
  server.isAway = true;
  score("ones");
  now += 7_200_000;
  server.isAway = false;
  await settled();
  score("twos");
  await settled();
  const waits = server.posts("/moves/").map(({ headers }) => headers["Scoresheet-Waited"]);
  deepEqual(waits, [7200, 0]);
});

for (const [fault, happen] of Object.entries({
  "a lost reply": (serve) => serve() && Promise.reject(new TypeError("cut")),
  "a swallowed request": () => new Promise(() => {}),
  "a proxy's error page": () => new Response("Bad gateway", { status: 502 }),
  "a Wi-Fi's log-in page": () => new Response("<p>Log in"),
  "a reply that is cut short": () => reply("sheet", '<div id="ga'),
  "a reply of another kind": () => reply("panel"),
  "a full disk": () => reply("fault", "Full.", 503),
})) {
  test(`a move counts once after ${fault}`, async (t) => {
    const { server, score, settled, transport } = stage(t);
    server.intercept = (_, serve) => (server.requests.length > 1 ? serve() : happen(serve));
    const id = score("ones");
    await settled();
    deepEqual(server.ids("g"), [id]);
    await until(() => !transport.troubles().length);
  });
}

test("a waiting move outlives its tab, and two tabs count it once", async (t) => {
  const { server, storage, score, settled } = stage(t, { g: [] }, { againMs: 200 });
  server.isAway = true;
  const id = score("ones");
  server.isAway = false;
  for (const _ of [1, 2]) open(t, server, "g", { storage }).outbox.send();
  await settled();
  deepEqual(server.ids("g"), [id]);
});

test("a move is sent although nothing can be stored", async (t) => {
  const { server, score, settled } = stage(t, { g: [] }, { storage: new Storage(0) });
  const id = score("ones");
  await settled();
  deepEqual(server.ids("g"), [id]);
});

test("a refusal stays, holds nothing up, and gives way to a new try", async (t) => {
  const { server, outbox, score, settled, states } = stage(t);
  server.judge = (move) => move.points === "7" && REFUSAL;
  score("ones", { points: 7 });
  const other = score("twos");
  await settled();
  deepEqual([server.ids("g"), states(), outbox.unsaved("g")], [[other], ["refused"], []]);
  const mended = score("ones", { points: 1 });
  await settled();
  deepEqual([server.ids("g"), states()], [[other, mended], []]);
});

test("later turns wait behind a refused one, whose new try takes its place", async (t) => {
  const { server, score, settled, states } = stage(t);
  server.judge = (move) => move.points === "525" && REFUSAL;
  score("turn-1", { points: 525 }, TURNS);
  const second = score("turn-2", { points: 600 }, TURNS);
  await settled();
  deepEqual(states(), ["refused", "held"]);
  const first = score("turn-1", { points: 550 }, TURNS);
  await settled();
  deepEqual(server.ids("g"), [first, second]);
});

test("a question holds up only what builds on it, until it is answered", async (t) => {
  const { server, outbox, score, settled, states } = stage(t);
  server.judge = askAbout("ones");
  const made = [score("ones", { box: "ones" }), score("ones", { was: 1 }), score("twos")];
  await settled();
  deepEqual([states(), server.ids("g")], [["asked", "held"], [made[2]]]);
  outbox.answer(outbox.entries()[0], { sure: "1" });
  await settled();
  deepEqual(server.ids("g"), [made[2], made[0], made[1]]);
});

test("a question that comes again after its answer is not asked again", async (t) => {
  const { server, outbox, score, settled, states } = stage(t);
  const held = [];
  server.judge = askAbout("ones");
  server.intercept = (_, serve) => new Promise((resolve) => held.push(() => resolve(serve())));
  const id = score("ones", { box: "ones" });
  await until(() => held.length >= 2);
  held[0]();
  await settled();
  outbox.answer(outbox.entries()[0], { sure: "1" });
  held[1]();
  server.intercept = (_, serve) => serve();
  await settled();
  deepEqual([states(), server.ids("g")], [[], [id]]);
});

test("a move that was taken back meanwhile is not asked about", async (t) => {
  const { server, score, undo, settled, states } = stage(t);
  server.judge = askAbout("ones");
  score("ones", { box: "ones" });
  undo();
  await settled();
  deepEqual([states(), server.ids("g")], [[], []]);
});

test("a waiting Undo is foreseen, so the next one takes back the move before", (t) => {
  const saved = ["a", "b", { id: "c" }, { id: "not-c", undo: "c" }, { id: "d", thrown: [1] }];
  const { server, outbox, score, undo } = stage(t, { g: saved });
  server.isAway = true;
  undo("turn-2");
  const again = score("turn-2", {}, TURNS);
  deepEqual([...outbox.foresee().standing.keys()], ["a", again]);
  undo();
  undo("turn-1");
  const undone = outbox.foresee().steps.map((step) => step.undone?.fields.id);
  deepEqual([undone, outbox.toUndo()], [["b", undefined, again, "a"], undefined]);
});

test("a move whose reply was lost is not foreseen twice", async (t) => {
  const { server, outbox, score, poll } = stage(t);
  server.intercept = ({ method }, serve) => [serve(), reply("away")][Number(method === "POST")];
  const id = score("ones");
  await poll();
  deepEqual([outbox.foresee().steps, [...outbox.foresee().standing.keys()]], [[], [id]]);
});

test("Undo takes back an open question, not another player's score", async (t) => {
  const { server, score, undo, poll, settled, states } = stage(t, { g: ["earlier"] });
  server.judge = askAbout("ones");
  score("ones", { box: "ones" });
  await settled();
  server.games.get("g").push({ id: "theirs" });
  await poll();
  undo();
  await settled();
  deepEqual([states(), server.ids("g")], [[], ["earlier", "theirs"]]);
});

test("Undo takes back what was scored here after a question, and then the question", async (t) => {
  const { server, outbox, score, undo, settled, states } = stage(t, { g: ["earlier"] });
  server.judge = askAbout("ones");
  score("ones", { box: "ones" });
  const before = score("twos");
  await settled();
  const after = score("threes");
  await settled();
  for (const id of [after, before]) {
    equal(outbox.toUndo().fields.id, id);
    undo();
    await settled();
  }
  undo();
  deepEqual([states(), [...outbox.foresee().standing.keys()]], [[], ["earlier"]]);
});

test("one game's fault holds up no other, and discarding its moves ends it", async (t) => {
  const { server, outbox, transport, score, show } = stage(
    t,
    { g: [], h: [] },
    { againMs: 60_000 },
  );
  server.intercept = ({ path }, serve) => (path.includes("/g/") ? reply("fault", "Bad.") : serve());
  score("ones");
  show("h");
  const id = score("twos");
  await until(() => !outbox.entries("h").length);
  deepEqual(server.ids("h"), [id]);
  deepEqual(transport.troubles(), [{ kind: "fault", text: "Bad.", queue: "g" }]);
  outbox.discard(...outbox.entries("g"));
  await until(() => !transport.troubles().length);
});

test("that a game is shut is said, until it is open again", async (t) => {
  const { server, outbox, score, settled, states } = stage(t);
  server.judge = () => REFUSAL;
  score("ones");
  await settled();
  server.gone = ["g"];
  score("twos");
  await settled();
  const said = () => outbox.entries().map(({ outcome }) => outcome.text);
  deepEqual([states(), said()], [Array(2).fill("refused"), ["No.", "Deleted."]]);
  outbox.reopen("g");
  deepEqual(said(), ["No."]);
});

test("waiting moves follow a copy that goes to the browser's own book", async (t) => {
  const { server, copies, score, settled } = stage(t, { shared: ["a"] });
  server.games.clear();
  server.intercept = ({ path, fields }, serve) =>
    path === "/restore/" ? server.take("own", fields.document) : serve();
  const made = [score("ones"), score("twos")];
  await settled();
  deepEqual([...server.games.keys(), server.ids("own")], ["own", ["a", ...made]]);
  deepEqual([copies.get("shared"), copies.current().id, copies.shown.id], [null, "own", "own"]);
});

test("what the releases left in storage is sent, and junk is passed over", async (t) => {
  const turn = (id, number, points) => ({
    game: "g",
    url: "/games/g/moves/",
    place: number,
    fields: { id, player: "1", turn: `${number}`, points, was: "" },
  });
  const left = {
    "game:g": { id: "g", token: "t", shared: false, kept: 1, document: { moves: [{ id: "a" }] } },
    "move:1:b": turn("b", 1, "500"),
    "move:2:c": { ...turn("c", 2, "525"), outcome: REFUSAL },
    "move:3:d": { ...turn("d", 3, "600"), ...TURNS },
    "move:4:x": { fields: 3 },
    "move:5:y": null,
  };
  const storage = Object.assign(new Storage(), { "scoresheet:move:6:z": "{broken" });
  for (const [key, value] of Object.entries(left)) {
    storage.setItem(`scoresheet:${key}`, JSON.stringify(value));
  }
  const server = new Server({});
  const { outbox, settled, states } = open(t, server, null, { storage });
  outbox.send();
  await settled();
  deepEqual(server.ids("g"), ["a", "b"]);
  deepEqual(states(), ["refused", "held"]);
});
