// The token is after the # so that it reaches no log and no Referer. This takes it out of the history too.

const form = document.getElementById("join");

function join() {
  if (!location.hash) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}

addEventListener("hashchange", join);
join();
