// Add a result: fills in people and today's date, and steps from total to total.

const form = document.querySelector(".result-form");
const { kind, token, date } = form.elements;
const people = [...form.querySelectorAll(".known-people button")];
const names = [...form.querySelectorAll("[name^=name_]")];
const totalOf = (name) => form.elements[name.name.replace("name_", "total_")];
const spelled = (field) => field.value.trim().toLowerCase();
const seatOf = (person) => names.find((name) => spelled(name) === spelled(person));

function showScale() {
  for (const scale of form.querySelectorAll("[data-kind]")) {
    scale.hidden = scale.dataset.kind !== kind.value;
  }
}

function markPeople() {
  for (const person of people) person.setAttribute("aria-pressed", Boolean(seatOf(person)));
}

function seatOrUnseat({ currentTarget: person }) {
  const taken = seatOf(person);
  const seat = taken ?? names.find((name) => !name.value);
  if (!seat) return;
  seat.value = taken ? "" : person.value;
  if (taken) totalOf(seat).value = "";
  seat.closest("details")?.setAttribute("open", "");
  markPeople();
}

/** Enter saves only once every name has its total. */
function goToNextTotal(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.closest(".result-seat")) return;
  const lacking = names.filter((name) => name.value).map(totalOf);
  const next = lacking.find((total) => !total.value);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

kind.addEventListener("change", showScale);
form.addEventListener("input", markPeople);
form.addEventListener("keydown", goToNextTotal);
for (const person of people) person.addEventListener("click", seatOrUnseat);

// A browser puts the fields back without an event.
addEventListener("pageshow", showScale);
addEventListener("pageshow", markPeople);

// The server cannot know the day here. A date that was typed before Back outranks this default.
if ("today" in form.dataset) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  date.defaultValue = local.toISOString().slice(0, 10);
}

// The token is how the server knows that this page has added a result already.
token.value = history.state?.token ?? token.value;
history.replaceState({ token: token.value }, "");
