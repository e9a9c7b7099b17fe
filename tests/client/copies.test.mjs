import assert from "node:assert/strict";
import { test } from "node:test";
import { Copies, copyOf } from "../../static/js/copies.js";
import { Store } from "../../static/js/store.js";
import { ids, Storage } from "./browser.mjs";
import { copy, SECRET } from "./stage.mjs";

const { deepEqual, equal } = assert;
const ROOM_FOR_TWO = 2.7 * JSON.stringify({ ...copy("a"), kept: Date.now() }).length;

function keeping(storage = new Storage()) {
  const store = new Store(() => storage);
  const stored = () => Object.keys(storage).map((key) => key.replace("scoresheet:", ""));
  return { store, copies: new Copies(store), stored };
}

function tick(t) {
  let now = Date.now();
  t.mock.method(Date, "now", () => ++now);
}

test("a copy is replaced only by one that holds all its moves, in any order", () => {
  const { copies } = keeping();
  const taken = [["a", "b"], ["a"], ["a", "c", "d"], ["c", "b", "a"]];
  const outcomes = taken.map((moves) => copies.adopt(copy("g", moves)));
  deepEqual(outcomes, [true, false, false, true]);
  deepEqual(ids(copies.get("g")), ["c", "b", "a"]);
});

test("a game that is only watched is neither kept nor handed in", () => {
  const { copies, stored } = keeping();
  copies.shown = copyOf({ id: "g", noCopy: "" }, { moves: [] });
  deepEqual([copies.adopt(copies.shown), copies.known("g"), stored()], [false, [], []]);
});

test("the page's copy is handed in too when the stored one has other moves", () => {
  const { copies } = keeping();
  copies.adopt(copy("g", ["a", "b"]));
  copies.shown = copy("g", ["a", "c"]);
  equal(copies.isPageBehind(), true);
  deepEqual(copies.known("g").flatMap(ids), ["a", "b", "a", "c"]);
  copies.shown = copy("g", ["a", "b", "c"]);
  deepEqual(copies.known("g"), [copies.shown]);
});

test("moves that could not be merged are put aside, until the server has them", () => {
  const { store, copies } = keeping();
  const mine = copy("g", ["a", "clash"]);
  copies.adopt(mine);
  copies.takeMerged(mine, copy("g", ["a", "b"]));
  deepEqual([ids(copies.get("g")), store.get("left-out:g")], [["a", "b"], [{ id: "clash" }]]);
  equal(copies.holdsAll(copies.get("g"), mine), true);
  copies.adopt(copy("g", ["a", "b", "clash"]));
  equal(store.get("left-out:g"), null);
});

test("a copy that has grown since it was handed in is not dropped for its merge", () => {
  const { copies } = keeping();
  copies.adopt(copy("g", ["a", "b"]));
  copies.takeMerged(copy("g", ["a"]), copy("own", ["a"]));
  deepEqual([ids(copies.get("g")), ids(copies.get("own"))], [["a", "b"], ["a"]]);
});

test("refused copies are all kept, and none is offered again", () => {
  const { store, copies } = keeping();
  for (const moves of [["a"], ["b"]]) {
    copies.shown = copy("g", moves);
    copies.adopt(copies.shown);
    copies.setAside(copies.shown, "Damaged.");
  }
  deepEqual(store.keys("refused:").map(store.get, store).map(ids), [["a"], ["b"]]);
  deepEqual([copies.known("g"), copies.reports()], [[], ["Damaged."]]);
  equal(copies.isNewest(copy("g")), true);
});

test("in a full storage the game longest untouched gives way", (t) => {
  tick(t);
  const { copies, stored } = keeping(new Storage(ROOM_FOR_TWO));
  for (const id of "abac") copies.adopt(copy(id));
  deepEqual(stored(), ["game:a", "game:c"]);
});

test("a game with a waiting move never gives way, and is not forgotten", (t) => {
  tick(t);
  const { store, copies, stored } = keeping(new Storage(ROOM_FOR_TWO));
  store.set("move:1", { game: "a" });
  for (const id of "abc") copies.adopt(copy(id));
  deepEqual(stored(), ["move:1", "game:a", "game:c"]);
  copies.forgetUnused(["a", "c"]);
  deepEqual(stored(), ["move:1", "game:a"]);
});

test("a copy from the list takes no other's room until it is asked to", (t) => {
  tick(t);
  const { copies, stored } = keeping(new Storage(ROOM_FOR_TWO));
  for (const id of "ab") copies.adopt(copy(id));
  copies.adopt(copy("c"), false);
  deepEqual([stored(), copies.isFleeting("c")], [["game:a", "game:b"], true]);
  copies.makeRoom();
  deepEqual(stored(), ["game:b", "game:c"]);
});

test("the device's secret makes room for itself", (t) => {
  tick(t);
  const { copies, stored } = keeping(new Storage(ROOM_FOR_TWO * 0.8));
  for (const id of "ab") copies.adopt(copy(id));
  copies.keepDevice(SECRET, true);
  deepEqual(stored(), ["game:b", "device"]);
});

test("a blocked storage keeps copies for as long as the page lives", () => {
  const copies = new Copies(new Store(() => assert.fail("blocked")));
  copies.adopt(copy("g", ["a"]));
  deepEqual([copies.all().map(ids), copies.isFleeting("g")], [[["a"]], true]);
});

for (const junk of ["{broken", "null", "[1]", "3", '{"id":"g","document":{}}', '{"secret":"x"}']) {
  test(`${junk} in storage is no copy and no secret`, () => {
    const keys = ["game:g", "current", "device", "left-out:g"];
    const all = Object.fromEntries(keys.map((key) => [`scoresheet:${key}`, junk]));
    const { copies } = keeping(Object.assign(new Storage(), all));
    deepEqual([copies.all(), copies.current(), copies.device()], [[], null, null]);
    equal(copies.adopt(copy("g", ["a"])), true);
  });
}

test("the latest of a kind is a sheet, not a result", (t) => {
  tick(t);
  const { copies } = keeping();
  for (const id of "ab") copies.adopt(copy(id));
  copies.adopt(copy("result", [], { document: { game: "yahtzee", moves: [] } }));
  deepEqual([copies.latestOf("yahtzee").id, copies.latestOf("farkle")], ["b", undefined]);
});

test("a report is made once, and stays until it is dismissed", () => {
  const { copies } = keeping();
  copies.report("One.", "Two.");
  copies.report("One.");
  copies.dismiss("Two.");
  deepEqual(copies.reports(), ["One."]);
});

test("forgetting everything spares what other apps have stored", () => {
  const { copies, stored } = keeping(Object.assign(new Storage(), { theirs: "1" }));
  copies.keepDevice(SECRET, false);
  copies.adopt(copy("g"));
  copies.forgetAll();
  deepEqual(stored(), ["theirs"]);
});
