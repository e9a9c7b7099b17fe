// Collects tapped faces in the page, so quick taps all count, and asks the server what they score.

export function start(form) {
  const count = Number(form.dataset.count);
  const { dice, alike, left } = form.elements;
  const prompt = document.getElementById("placings").cloneNode(true);

  function show() {
    [...form.querySelector(".slots").children].forEach((slot, index) => {
      const face = form.querySelector(`[name=face][value="${dice.value[index]}"]`);
      slot.replaceChildren(...(face?.cloneNode(true).childNodes ?? []));
    });
    // The old choices go at once: they belong to other dice, or to another player.
    const placings = document.getElementById("placings");
    placings.replaceChildren(...prompt.cloneNode(true).childNodes);
    htmx.trigger(form, "htmx:abort");
    if (dice.value.length < count) return;
    const values = Object.fromEntries(new FormData(form));
    const request = { source: form, target: placings, select: "#placings > *", values };
    htmx.ajax("GET", form.action, request).catch(() => {});
  }

  form.addEventListener("change", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, value } = event.submitter;
    if (name === "back") dice.value = alike ? "" : dice.value.slice(0, -1);
    else if (name === "choose") (dice.value = value), (left.value -= 1), form.elements.face[0].focus();
    else if (alike) dice.value = value.repeat(count);
    else if (dice.value.length < count) dice.value += value;
    show();
  });
}
