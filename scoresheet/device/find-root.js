// The host sends 404.html for any address, so it tries each folder above that as the site's root.
(function look(folder, build) {
  const script = document.createElement("script");
  script.src = `${folder}device/${build}/start.js`;
  script.dataset.lost = "";
  script.onload = () => {
    for (const name of ["base", "pages"]) {
      const link = document.createElement("link");
      link.rel = "stylesheet";
      link.href = `${folder}static/${build}/css/${name}.css`;
      document.head.append(link);
    }
  };
  script.onerror = () => {
    const above = new URL("../", folder).href;
    if (above !== folder) look(above, build);
    else document.querySelector("[data-state=interrupted]").hidden = false;
  };
  document.head.append(script);
})(new URL("./", location.href).href, document.currentScript.dataset.build);
