// A reply draws a form as it was sent. What was typed, ticked or added since is put back.

const panel = document.getElementById("panel");
const FIELDS = "input:not([type=hidden]), select, textarea";

/** For each request, the fields that were touched while it was under way, and whether edited. */
const underWay = new Map();
let kept = [];

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** The same for a field and its successor. A die that was thrown again has another id. */
function keyOf(field) {
  const place = field.closest("[id]").getAttribute("id");
  return [field.form?.action, place, field.name, isTick(field) && field.value].join();
}

function touch({ type, target }) {
  if (!target.matches(FIELDS) || (type === "focusin" && isTick(target))) return;
  for (const touched of underWay.values()) {
    touched.set(target, type === "input" || touched.get(target));
  }
}

function stateOf([field, isEdited]) {
  const added = field.closest("[data-added]");
  return {
    key: keyOf(field),
    isEdited,
    value: field.value,
    checked: field.checked,
    caret: [field.selectionStart, field.selectionEnd],
    hasFocus: field === document.activeElement,
    added,
    list: added?.parentNode.id,
  };
}

function putBack({ key, isEdited, value, checked, caret, hasFocus, added, list }) {
  if (added && !document.getElementById(added.id)) document.getElementById(list)?.append(added);
  const field = [...panel.querySelectorAll(FIELDS)].find((each) => keyOf(each) === key);
  if (!field) return;
  if (isTick(field)) field.checked = checked;
  else if (isEdited && field.value !== value) field.value = value;
  if (!hasFocus || field === document.activeElement) return;
  field.focus();
  if (field.type === "text") field.setSelectionRange(...caret);
}

/** Makes fields that were updated in place show the reply, but for those edited meanwhile. */
function showReply() {
  for (const field of panel.querySelectorAll("input:not([type=hidden])")) {
    if (kept.some(({ key, isEdited }) => isEdited && key === keyOf(field))) continue;
    if (isTick(field)) field.checked = field.defaultChecked;
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

for (const name of ["input", "focusin"]) panel.addEventListener(name, touch);
panel.addEventListener("morphed", showReply);

panel.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  underWay.set(xhr, new Map());
  xhr.addEventListener("loadend", () => underWay.delete(xhr));
});

panel.addEventListener("htmx:beforeSwap", ({ detail: { xhr } }) => {
  kept = [...(underWay.get(xhr) ?? [])].filter(([field]) => field.isConnected).map(stateOf);
});

// Not before: htmx moves the focus to what the reply asks for as it settles.
panel.addEventListener("htmx:afterSettle", () => kept.splice(0).forEach(putBack));
