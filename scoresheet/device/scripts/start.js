// The page shown while the site is downloaded or Python starts. It is a plain script, so that a
// browser too old for the rest still reaches the message that says so.

(function () {
  var root = new URL("../../", document.currentScript.src).href;
  var python = new URL("python.js", document.currentScript.src).href;
  var parts = (navigator.languages || []).map(function (tag) {
    return document.querySelector('div[lang="' + tag.split("-")[0].replace(/^n[no]$/, "nb") + '"]');
  });
  var words = parts.filter(Boolean)[0] || document.querySelector("div[lang]");
  document.querySelector("div[lang]").hidden = true;
  words.hidden = false;
  document.documentElement.lang = words.lang;
  var bar = words.querySelector("progress");

  function show(id, detail) {
    document.querySelectorAll("[data-state]").forEach(function (part) {
      part.hidden = part.dataset.state !== id;
    });
    if (detail) document.getElementById("detail").textContent = detail;
  }

  function installed() {
    show("downloading");
    new BroadcastChannel("scoresheet " + root).onmessage = function (event) {
      bar.value = event.data;
    };
    return navigator.serviceWorker.register(root + "sw.js").then(function (registration) {
      return new Promise(function (resolve, reject) {
        navigator.serviceWorker.oncontrollerchange = resolve;
        var worker = registration.installing;
        if (registration.active && !worker) location.reload(); // a forced reload went around it
        if (!worker) return;
        worker.onstatechange = function () {
          if (worker.state === "redundant") reject(new Error(""));
        };
      });
    });
  }

  var needs = [navigator.serviceWorker, navigator.locks, window.WebAssembly, window.indexedDB, window.DecompressionStream];
  if (!needs.every(Boolean)) return show("unable");
  (navigator.serviceWorker.controller ? Promise.resolve() : installed()).then(
    function () {
      show("starting");
      import(python)
        .then(function (module) {
          return module.running;
        })
        .then(
          function () {
            location.reload(); // answered by this page's Python
          },
          function (error) {
            show("unable", error.message);
          },
        );
    },
    function (error) {
      show(error.name === "SecurityError" ? "unable" : "interrupted");
    },
  );
})();
