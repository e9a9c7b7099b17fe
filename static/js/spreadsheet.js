// The page of a spreadsheet: a changed choice is read at once, and the page stays where it was.

const PLACE = "scoresheet:spreadsheet";
const form = document.querySelector(".spreadsheet");
const readAgain = document.getElementById("read-again");
const scrollers = () => [document.scrollingElement, ...form.querySelectorAll(".own-cells, .tabs ul")];

// Arrow keys change a closed list at every step, so from the keyboard it waits for "Read again".
let isByKeyboard = false;
addEventListener("keydown", () => (isByKeyboard = true));
addEventListener("pointerdown", () => (isByKeyboard = false));

function remember(control) {
  const offsets = scrollers().map((each) => [each.scrollLeft, each.scrollTop]);
  const top = control.getBoundingClientRect().top;
  sessionStorage.setItem(PLACE, JSON.stringify({ id: control.id, top, offsets }));
}

form.addEventListener("change", ({ target }) => {
  if (!target.matches("select, [type=checkbox]") || isByKeyboard) return;
  readAgain.formAction = target.closest(".question") ? form.action : `${form.action}?cells`;
  remember(target);
  form.requestSubmit(readAgain);
});

form.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.matches(".line")) return;
  submitter.formAction = `${form.action}?cells`;
  remember(submitter);
});

const place = JSON.parse(sessionStorage.getItem(PLACE));
sessionStorage.removeItem(PLACE);
const control = place && document.getElementById(place.id);
if (control) {
  for (const [at, each] of scrollers().entries()) each.scrollTo(...(place.offsets[at] ?? [0, 0]));
  scrollBy(0, control.getBoundingClientRect().top - place.top);
  control.focus({ preventScroll: true });
}
