// Add a result: shows the scale of the chosen game, and keeps the form's token when Back loads it.

const form = document.querySelector(".result-form");
const { kind, token } = form.elements;

function showScale() {
  for (const scale of form.querySelectorAll("[data-kind]")) {
    scale.hidden = scale.dataset.kind !== kind.value;
  }
}

kind.addEventListener("change", showScale);
addEventListener("pageshow", showScale); // a browser puts the choice back without an event

// The token is how the server knows that this page has added a result already.
token.value = history.state?.token ?? token.value;
history.replaceState({ token: token.value }, "");
