// Whose turn it is once the waiting scores are saved. The server has listed the coming turns.

import { outbox } from "./client.js";

/** The sentence that says so. It is empty on this player's own turn, and when nobody can know. */
export function turnUnless(player) {
  const turns = document.getElementById("turns");
  const order = turns.dataset.order.split(" ");
  for (const { fields } of outbox.foresee().steps) {
    if (!fields.player || fields.clear || fields.to_player) return "";
    const place = order.indexOf(fields.player);
    const takesTurn = !fields.was; // a correction or a tally says what it expects to find
    if (takesTurn && place >= 0) order.splice(place, 1);
  }
  return order[0] === player ? "" : (turns.getAttribute(`data-says-${order[0]}`) ?? "");
}
