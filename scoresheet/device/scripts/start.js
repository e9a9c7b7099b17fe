// The page that installs the site, and that stands in for any page but a sheet until Python runs. It is
// a plain script, so that a browser too old for the rest still reaches the message that says so.

(function () {
  var root = new URL("../../", document.currentScript.src).href;
  var here = new URL("./", document.currentScript.src).href;
  var game = document.currentScript.dataset.game;
  var isLost = "lost" in document.currentScript.dataset;
  var parts = (navigator.languages || []).map(function (tag) {
    return document.querySelector('div[lang="' + tag.split("-")[0].replace(/^n[no]$/, "nb") + '"]');
  });
  var words = parts.filter(Boolean)[0] || document.querySelector("div[lang]");
  document.querySelector("div[lang]").hidden = true;
  words.hidden = false;
  document.documentElement.lang = words.lang;

  function show(id, detail) {
    document.querySelectorAll("[data-state]").forEach(function (part) {
      part.hidden = part.dataset.state !== id;
    });
    if (detail) document.getElementById("detail").textContent = detail;
  }

  /** A site further up on this host name may have the page instead. */
  function isControlled() {
    var controller = navigator.serviceWorker.controller;
    return Boolean(controller) && controller.scriptURL === root + "sw.js";
  }

  function installed() {
    return navigator.serviceWorker.register(root + "sw.js").then(function (registration) {
      return new Promise(function (resolve, reject) {
        navigator.serviceWorker.oncontrollerchange = resolve;
        var worker = registration.installing || registration.waiting;
        if (isControlled() || !worker) return resolve(); // or a forced reload went around it
        worker.onstatechange = function () {
          if (worker.state === "redundant") reject(new Error(""));
        };
      });
    });
  }

  function withFirstSheet() {
    return import(here + "first-sheet.js").then(function (module) {
      return module.prepare(words.lang, game);
    });
  }

  function withPython() {
    show("starting");
    addEventListener("download", function (event) {
      show({ going: "downloading", broken: "interrupted", done: "starting" }[event.detail]);
    });
    return import(here + "python.js").then(function (module) {
      return Promise.all([module.running, module.whole]);
    });
  }

  function reload() {
    location.reload();
  }

  var needs = [navigator.serviceWorker, navigator.locks, window.WebAssembly, window.indexedDB, window.DecompressionStream];
  if (!needs.every(Boolean)) return show("unable");
  // The service worker asks each page for its Python, and would wait a second for this one.
  navigator.serviceWorker.onmessage = function (event) {
    event.ports[0].postMessage(null);
  };
  if (isControlled() && isLost) {
    location.replace(root); // neither the app nor the host has this address
  } else if (isControlled()) {
    withPython().then(reload, function (error) {
      show("unable", error.message);
    });
  } else {
    Promise.all([installed(), game && withFirstSheet()]).then(reload, function (error) {
      show(error.name === "SecurityError" ? "unable" : "interrupted");
    });
  }
})();
