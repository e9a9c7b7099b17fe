// The phones of tests/faults.py: the page's own modules, on a faulty network to the real servers.
// Each line of input is an order in JSON, which a line of output answers.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { ids, openTab, pause, Storage, until } from "./browser.mjs";

const AGAIN_MS = 250;
const PATIENCE_S = 300;
const met = {};

function meet(what) {
  met[what] = (met[what] ?? 0) + 1;
}

/** Returns a function that draws a whole number below its argument. */
function seeded(seed) {
  let count = 0;
  return (limit) =>
    createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % limit;
}

class Phone {
  #confirmed = [];
  #standing = []; // the turns that have not been taken back
  #underWay = new Set();

  constructor({ servers, faults, seed }, { player, secret, id, url, headers }) {
    Object.assign(this, { servers, faults, player, id, url });
    this.draw = seeded(`${seed} ${player}`);
    this.drawForLine = seeded(`${seed} ${player} line`);
    const browser = { storage: new Storage(), fetch: this.#fetch, headers, againMs: AGAIN_MS };
    [this.tab, this.otherTab] = [openTab(browser), openTab(browser)];
    this.tab.copies.keepDevice(secret, false);
  }

  #send(address, options, delay = 0) {
    const sent = pause(delay).then(async () => {
      const response = await fetch(address, options);
      return new Response(response.status === 204 ? null : await response.text(), response);
    });
    const ended = sent.catch(() => meet("no answer")).then(() => this.#underWay.delete(ended));
    this.#underWay.add(ended);
    return sent;
  }

  #fetch = async (path, options) => {
    const fault = this.faults[this.drawForLine(this.faults.length)];
    const address = new URL(path, this.servers[this.drawForLine(this.servers.length)]);
    meet(fault);
    if (path === "/restore/" && options.method === "POST") meet("copy handed in");
    if (fault === "request dropped") throw new TypeError(fault);
    if (fault === "repeated") this.#send(address, options);
    // A delayed request often arrives after the one that was sent in its place.
    const delay = fault === "delayed" ? this.drawForLine(2 * AGAIN_MS) : 0;
    const response = await this.#send(address, options, delay);
    if (fault === "reply dropped") throw new TypeError(fault);
    return response;
  };

  async look() {
    const { copies, transport } = this.tab;
    const reply = await transport.insist(() => transport.exchange(this.id, "GET", this.url));
    assert.equal(reply.kind, "sheet", reply.text);
    copies.shown ??= reply.copy;
  }

  /** Every fifth is an Undo. Like an offline phone, it goes by its own moves alone. */
  #add(number) {
    const { outbox } = this.tab;
    const url = `${this.url}moves/`;
    if (number % 5 === 2) {
      const { id, cell } = this.#standing.pop();
      return outbox.add({ undo: id }, { url, cell, title: "Undo" });
    }
    const [points, turn] = [50 * this.draw(13), this.#standing.length + 1];
    const cell = `turn-${turn}`;
    const id = outbox.add({ player: this.player, points, turn }, { url, cell, queue: "turns" });
    this.#standing.push({ id, cell, points });
    return id;
  }

  /** Makes up to three moves at a time. Now and then another tab sends them too. */
  async play(from, to) {
    const { copies, outbox } = this.tab;
    for (let number = from; number < to; ) {
      const end = Math.min(to, number + 1 + this.draw(3));
      const made = [];
      while (number < end) made.push(this.#add(number++));
      if (this.draw(4) === 0) {
        meet("second tab");
        this.otherTab.outbox.send();
      }
      await until(() => !outbox.ready().length, PATIENCE_S);
      assert.deepEqual([outbox.entries(), copies.reports()], [[], []]);
      this.#confirmed.push(...made);
      const own = ids(copies.get(this.id)).filter((id) => this.#confirmed.includes(id));
      assert.deepEqual(own, this.#confirmed);
    }
  }

  async finish() {
    await until(() => !this.#underWay.size, PATIENCE_S);
    await this.look(); // a restore may have come after its last move
  }

  state() {
    return {
      player: this.player,
      confirmed: this.#confirmed,
      total: this.#standing.reduce((sum, { points }) => sum + points, 0),
      copy: this.tab.copies.get(this.id).document,
    };
  }
}

let phones;
for await (const line of createInterface({ input: process.stdin })) {
  const [order, ...details] = JSON.parse(line);
  if (order === "look") phones = details[1].map((phone) => new Phone(details[0], phone));
  await Promise.all(phones.map((phone) => phone[order](...details)));
  console.log(JSON.stringify({ phones: phones.map((phone) => phone.state()), met }));
}
process.exit();
