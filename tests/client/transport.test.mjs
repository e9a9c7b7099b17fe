import assert from "node:assert/strict";
import { test } from "node:test";
import { ids, openTab, Storage, until } from "./browser.mjs";
import { copy, open, reply, SECRET, Server, stage } from "./stage.mjs";

const { deepEqual, equal } = assert;
const OTHER_SECRET = "6".repeat(32);

function heard(transport, name) {
  const details = [];
  transport.addEventListener(name, ({ detail }) => details.push(detail));
  return details;
}

test("a request names the device and the last move seen, and its sheet is shown", async (t) => {
  const { server, transport, poll } = stage(t, { g: ["a", "b"] });
  const sheets = heard(transport, "sheet");
  server.games.get("g").push({ id: "c" });
  await poll();
  const [{ headers }] = server.requests;
  deepEqual([headers["Scoresheet-Device"], headers["Scoresheet-Seen"]], [SECRET, "b"]);
  deepEqual([ids(sheets[0].copy), sheets[0].own], [["a", "b", "c"], false]);
});

test("a sheet that has been overtaken is not shown, and heals nothing", async (t) => {
  const { server, copies, poll, score, settled } = stage(t);
  let release;
  server.intercept = ({ method }, serve) => {
    const response = serve();
    if (method === "POST") return response;
    return new Promise((resolve) => (release = () => resolve(response)));
  };
  const late = poll();
  const id = score("ones");
  await settled();
  release();
  await late;
  deepEqual([ids(copies.shown), ids(copies.get("g")), server.posts("/restore/")], [[id], [id], []]);
});

for (const [loss, left] of Object.entries({
  "the game": undefined,
  "its last move": [{ id: "a" }],
  "a move before its last": [{ id: "b" }],
})) {
  test(`a server that has lost ${loss} is given the copy, and then the move`, async (t) => {
    const { server, copies, score, settled } = stage(t, { g: ["a", "b"] }, { againMs: 60_000 });
    if (left) server.games.set("g", left);
    else server.games.clear();
    const id = score("ones");
    await settled();
    deepEqual(server.ids("g").sort(), ["a", "b", id].sort());
    deepEqual(ids(copies.get("g")), server.ids("g"));
    const [{ fields }, ...more] = server.posts("/restore/");
    deepEqual([fields.id, fields.table, fields.current, more], ["g", "table", "true", []]);
  });
}

test("what cannot be merged is reported, and offered once", async (t) => {
  const { server, copies, poll } = stage(t, { g: ["a", "clash"] });
  server.games.set("g", [{ id: "a" }, { id: "b" }]);
  server.judge = (move) => move.id === "clash" && { text: "Left out." };
  await poll();
  await poll();
  deepEqual([ids(copies.shown), copies.reports()], [["a", "b"], ["Left out."]]);
  equal(server.posts("/restore/").length, 1);
});

test("a copy that the server refuses is set aside, and the reason is the answer", async (t) => {
  const { server, store, poll } = stage(t, { g: ["a"] });
  server.games.clear();
  server.intercept = ({ path }, serve) =>
    path === "/restore/" ? reply("closed", "Bad.") : serve();
  const { kind, text } = await poll();
  deepEqual([kind, text, ids(store.get("refused:g"))], ["closed", "Bad.", ["a"]]);
  equal((await poll()).kind, "lost");
  equal(server.posts("/restore/").length, 1);
});

test("a copy stays if the server goes away while it is being healed", async (t) => {
  const { server, copies, poll } = stage(t, { g: ["a"] });
  server.games.clear();
  server.intercept = ({ path }, serve) => (path === "/restore/" ? reply("away") : serve());
  deepEqual([(await poll()).kind, ids(copies.get("g"))], ["away", ["a"]]);
});

test("two games are healed one after the other", async (t) => {
  const { server, transport, show } = stage(t, { g: ["a"], h: ["b"] });
  show("h");
  t.mock.method(transport, "sweep", () => {});
  await Promise.all([transport.heal("g"), transport.heal("h")]);
  const order = server.requests.map(({ fields }) => fields.id ?? "device");
  deepEqual(order, ["device", "g", "device", "h"]);
});

test("healing one game brings back the others", async (t) => {
  const { server, show, poll } = stage(t, { g: ["a"], h: ["b"] });
  for (const id of "hg") show(id);
  server.games.clear();
  await poll();
  await until(() => server.ids("h"));
});

test("a deleted game is forgotten", async (t) => {
  const { server, copies, poll } = stage(t, { g: ["a"] });
  server.gone = ["g"];
  deepEqual([(await poll()).kind, copies.get("g")], ["gone", null]);
});

test("a removed device keeps nothing but the reason, even from a late reply", async (t) => {
  const { server, store, transport, poll } = stage(t, { g: ["a"] });
  const removals = heard(transport, "removed");
  const replies = [reply("removed", "Removed."), server.sheet("g")];
  server.intercept = () => replies.shift();
  await Promise.all([poll(), poll()]);
  deepEqual(
    [store.keys(""), store.get("reports"), removals.length],
    [["reports"], ["Removed."], 1],
  );
});

test("a browser's first change gives it its secret, and news is kept", async () => {
  const server = new Server({ g: [] });
  const data = `data-device="${SECRET}" data-companions`;
  server.intercept = () => server.sheet("g", { data, news: ["Hello."] });
  const { copies, transport } = openTab({ storage: new Storage(), fetch: server.fetch });
  await transport.exchange("g", "POST", "/games/g/moves/", {});
  deepEqual(
    [copies.device(), copies.reports()],
    [{ secret: SECRET, companions: true }, ["Hello."]],
  );
});

test("a draft is not kept", async (t) => {
  const server = new Server({ g: [] });
  server.intercept = () => server.sheet("g", { data: "data-draft" });
  const { copies, transport } = open(t, server);
  await transport.exchange("g", "GET", "/games/g/");
  deepEqual(copies.all(), []);
});

test("the cookie brings back a lost secret with no request", async () => {
  const { copies, transport } = openTab({ storage: new Storage(), fetch: assert.fail });
  deepEqual([await transport.arrive(SECRET, false), copies.device().secret], ["ready", SECRET]);
});

for (const [state, knowsDevice] of Object.entries({ mended: true, unknown: false })) {
  test(`a lost cookie takes one request, and the device is then ${state}`, async (t) => {
    const { server, transport } = stage(t);
    server.knowsDevice = knowsDevice;
    deepEqual([await transport.arrive("", false), server.requests.length], [state, 1]);
  });
}

test("a page asks nothing more once another tab has become another device", async (t) => {
  const { server, copies, transport, poll } = stage(t);
  const reloads = heard(transport, "outdated");
  copies.keepDevice(OTHER_SECRET, true);
  deepEqual([(await poll()).kind, reloads.length, server.requests], ["away", 1, []]);
});

test("a slow reply is still a reply, and a trouble until it comes", async (t) => {
  const { transport } = stage(t);
  const tries = [];
  const answered = transport.insist(() => new Promise((resolve) => tries.push(resolve)), "g");
  await until(() => tries.length > 1);
  deepEqual(transport.troubles(), [{ kind: "away", text: "", queue: "g" }]);
  tries[0]({ kind: "same" });
  deepEqual([await answered, transport.troubles()], [{ kind: "same" }, []]);
});

test("a sign that the server is back ends the wait", async (t) => {
  const { server, transport, score, settled } = stage(t, { g: [] }, { againMs: 60_000 });
  server.isAway = true;
  score("ones");
  await until(() => transport.troubles().length);
  server.isAway = false;
  transport.hurry();
  await settled();
});

test("of all copies, only those that differ are fetched or handed in", async (t) => {
  const server = new Server({ same: ["a"], behind: ["a", "b"], ahead: ["a"], old: ["a"] });
  const { copies, transport } = open(t, server);
  for (const id of ["same", "behind", "lost", "deleted"]) copies.adopt(copy(id, ["a"]));
  copies.adopt(copy("ahead", ["a", "b"]));
  copies.adopt(copy("old", ["a"], { fingerprint: undefined })); // as version 1 kept it
  copies.setCurrent("lost");
  server.gone = ["deleted"];
  equal((await transport.handInAll()).taken, 2);
  deepEqual(server.requests[1].query.getAll("id").sort(), ["ahead", "behind", "old"]);
  const handedIn = server.posts("/restore/").map(({ fields }) => fields.id);
  deepEqual(handedIn, ["lost", "ahead"]);
  deepEqual([ids(copies.get("behind")), copies.get("deleted")], [["a", "b"], null]);
  server.requests = [];
  deepEqual([(await transport.handInAll()).taken, server.requests.length], [0, 1]);
});

test("copying all games stops when the storage is full", async (t) => {
  const games = Array.from({ length: 200 }, (_, number) => [`g${number}`, []]);
  const server = new Server(Object.fromEntries(games));
  const { copies, transport } = open(t, server, null, { storage: new Storage(10_000) });
  await transport.copyAll((await transport.handInAll()).held);
  deepEqual(
    [copies.isFleeting("g0"), copies.get("g199"), server.requests.length],
    [false, null, 3],
  );
});
