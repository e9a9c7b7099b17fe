// Typing the players' names: nothing waits for the server, Enter goes to the next one, and the
// phone's keyboard hides nothing.

const panel = document.getElementById("panel");

function goToNextName(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const names = [...event.currentTarget.querySelectorAll(".seats input[type=text]")];
  if (!names.slice(0, -1).includes(event.target)) return; // so Enter on the last one saves
  event.preventDefault();
  const next = names[names.indexOf(event.target) + 1];
  next.focus();
  next.select();
}

/** Shows a name as it is typed, where the player is listed again. */
function repeatName({ target: field }) {
  for (const repeated of panel.querySelectorAll(`[data-called="${field.name}"]`)) {
    repeated.textContent = field.value || field.placeholder;
  }
}

/** Marks an element that the server has not drawn yet, so that an earlier reply leaves it be. */
function add(element, list) {
  element.dataset.added = "";
  list.append(element);
}

const idOfSeat = (row) => Number(row.id.replace("seat-", ""));

function addSeat(form) {
  const list = form.querySelector(".seats");
  const spare = form.querySelector("#spare-seat");
  if (list.children.length >= Number(spare.dataset.most)) return;
  const id = Math.max(spare.dataset.next, ...[...list.children].map((row) => idOfSeat(row) + 1));
  const drawn = document.createElement("template");
  drawn.innerHTML = spare.innerHTML.replaceAll(spare.dataset.id, id);
  const row = drawn.content.firstElementChild;
  add(row, list);
  htmx.process(row);
  row.querySelector("input").focus();
}

/** A request names the seats on the screen. For Add a player it then only draws them. */
function sendSeats({ currentTarget: form, detail: { parameters } }) {
  parameters.seats = [...form.querySelector(".seats").children].map(idOfSeat).join();
  if (parameters.rearrange === "add") parameters.rearrange = "";
}

/** Ticks the typed name. Returns false if it is for the server to judge. */
function addName(form, { longest, most }) {
  const field = form.querySelector(".new-name input");
  const name = field.value.trim();
  const number = form.querySelectorAll("[name^=known_]").length;
  const isDoubtful = name.length > Number(longest) || field.matches("[aria-invalid]");
  if (isDoubtful || number >= Number(most)) return false;
  if (name) {
    const tick = chipFor(form, name, number).querySelector("input");
    tick.checked = true;
    tick.dispatchEvent(new Event("input", { bubbles: true }));
  }
  field.value = "";
  field.focus();
  return true;
}

function chipFor(form, name, number) {
  const list = form.querySelector("#chips");
  const isSame = (chip) => chip.textContent.trim().toLowerCase() === name.toLowerCase();
  const known = [...form.querySelectorAll(".chips label")].find(isSame);
  if (known) return known.parentNode === list ? known : list.appendChild(known);
  const chip = list.firstElementChild.cloneNode(true);
  chip.id = `chip-plays_${number}`;
  chip.querySelector("input").name = `plays_${number}`;
  chip.querySelector("bdi").textContent = name;
  const carrier = { type: "hidden", name: `known_${number}`, value: name };
  chip.append(Object.assign(document.createElement("input"), carrier));
  add(chip, list);
  return chip;
}

function takeTap(event) {
  const { currentTarget: form, target: button } = event;
  if (button.id === "add-player") addSeat(form);
  if (button.id === "add-name" && addName(form, button.dataset)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** A keyboard covers the page without making it shorter, so the dialog is told what is left. */
function stayAboveKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const isCovered = scale === 1 && innerHeight - height > 1;
  panel.classList.toggle("above-keyboard", isCovered);
  panel.style.setProperty("--in-sight", `${height}px`);
  panel.style.setProperty("--covered", `${innerHeight - height - offsetTop}px`);
  if (isCovered && panel.open) document.activeElement.scrollIntoView({ block: "nearest" });
}

visualViewport.addEventListener("resize", stayAboveKeyboard);
visualViewport.addEventListener("scroll", stayAboveKeyboard);

/** A fold at the foot of a full panel would open out of sight. */
function showFold({ target: fold }) {
  if (fold.open && panel.querySelector("[data-script=names]"))
    fold.scrollIntoView({ block: "nearest" });
}

panel.addEventListener("toggle", showFold, { capture: true });

export function start(form) {
  form.addEventListener("click", takeTap, { capture: true }); // before htmx sends it
  if (form.querySelector(".seats")) {
    form.addEventListener("keydown", goToNextName);
    form.addEventListener("input", repeatName);
    form.addEventListener("htmx:configRequest", sendSeats);
  }
  stayAboveKeyboard();
}
