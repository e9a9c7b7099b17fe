// Runs before the page is drawn. It is no module, because a module would run too late, and it keeps
// to the syntax of 2015, because old browsers must be able to read it.

{
  const isCapable =
    window.HTMLDialogElement &&
    window.SubmitEvent &&
    HTMLFormElement.prototype.requestSubmit &&
    "inert" in HTMLElement.prototype &&
    CSS.supports("selector(:has(a)) and (height: 1dvh)");
  const plain = document.getElementById("plain-forms");

  // A tap waits for the scripts that are still loading. If they fail, it leaves for the plain page.
  let last;
  const hold = (event) => {
    event.preventDefault();
    event.stopPropagation();
    last = event;
  };
  const release = () => {
    removeEventListener("submit", hold, true);
    // An inert sheet is about to be replaced by the game that the browser kept.
    if (last && last.target.isConnected && !last.target.closest("[inert]")) last.target.requestSubmit(last.submitter);
  };

  if (plain && !isCapable) {
    document.write(plain.innerHTML); // so that it is parsed before the next script
  } else {
    addEventListener("submit", hold, true);
    addEventListener("DOMContentLoaded", release); // the window hears it after the document, where htmx starts

    // Nor may a winner show in that time while a question is open. marks.js takes over from here.
    try {
      const moves = `${document.documentElement.dataset.store || "scoresheet:"}move:`;
      const isAsking = (key) => key.startsWith(moves) && localStorage[key].includes('"adds"');
      document.documentElement.classList.toggle("undecided", Object.keys(localStorage).some(isAsking));
    } catch (error) {
      // Storage is blocked, so no question has outlived the last page.
    }
  }
}
