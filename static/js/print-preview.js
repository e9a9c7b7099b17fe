// The preview in Print: one page as the server lays it out, in the paper's own styles, made small.

const TYPING_PAUSE_MS = 200;
const LONGEST_LIST = 20_000; // as it stands in an address; a proxy may refuse more
const READABLE_SCALE = 0.9;

export function start(preview) {
  const form = preview.closest("form");
  const desk = preview.querySelector(".desk");
  const paper = preview.querySelector(".preview-paper");
  const zoom = preview.querySelector(".zoom");
  const fold = form.querySelector(".fold");
  const caption = preview.querySelector("[role=status]");
  const remark = form.querySelector(".print-remark");
  const [previous, next] = preview.querySelectorAll("[data-step]");
  // A shadow root keeps the screen's styles and the paper's apart, where no frame is allowed.
  const root = paper.attachShadow({ mode: "open" });
  root.append(preview.querySelector("template").content.cloneNode(true));
  const styled = Promise.all([...root.querySelectorAll("link")].map(loaded));
  let page = 1;
  let asking = new AbortController();
  let timer;

  async function refresh() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    if (isTooLong(listed())) {
      complain(preview.dataset.tooLong, "names");
      return;
    }
    const query = new URLSearchParams(new FormData(form));
    query.set("page", page);
    const reply = await fetchPage(`${preview.dataset.url}?${query}`, signal);
    await styled;
    if (!signal.aborted) show(reply);
  }

  /** The list of names without its empty rows, if the choices use it. */
  function listed() {
    const { layout, named, names } = form.elements;
    if (layout?.value !== "card" || !named.checked) return "";
    return names.value.replace(/[\r\n]\s*[\r\n]/g, "\n");
  }

  function complain(problem, field) {
    say(problem, true);
    caption.textContent = "";
    preview.classList.add("stale");
    form.elements[field]?.setCustomValidity?.(problem);
    form.querySelector("input:focus, textarea:focus")?.scrollIntoView({ block: "nearest" });
  }

  function say(text, isProblem) {
    remark.textContent = text;
    remark.classList.toggle("error", isProblem);
  }

  function show(reply) {
    const problem = reply?.getElementById("problem");
    if (problem) {
      complain(problem.textContent, problem.dataset.field);
      return;
    }
    const leaf = reply?.querySelector(".leaf");
    say(reply?.getElementById("remark")?.textContent ?? "", false);
    preview.classList.toggle("stale", !leaf);
    if (!leaf) {
      caption.textContent = preview.dataset.failed;
      return;
    }
    root.querySelector(".leaf")?.remove();
    root.append(leaf);
    showPager(reply.getElementById("caption"));
    fit();
  }

  function showPager({ textContent, dataset }) {
    const pages = Number(dataset.pages);
    page = Number(dataset.page);
    caption.textContent = textContent.trim();
    previous.hidden = pages === 1;
    next.hidden = pages === 1;
    previous.setAttribute("aria-disabled", page === 1);
    next.setAttribute("aria-disabled", page === pages);
  }

  const isBeside = () => Boolean(getComputedStyle(preview).getPropertyValue("--beside"));

  function fit() {
    const { offsetWidth: width, offsetHeight: height } = paper;
    if (!height) return;
    let scale = desk.clientWidth / width;
    if (form.matches(".zoomed")) scale = Math.max(scale, READABLE_SCALE);
    else if (isBeside()) scale = Math.min(scale, desk.clientHeight / height);
    desk.style.setProperty("--scale", scale);
    desk.style.setProperty("--width", `${Math.floor(width * scale)}px`);
    desk.style.setProperty("--height", `${Math.floor(height * scale)}px`);
  }

  function toggleZoom() {
    const isZoomed = form.classList.toggle("zoomed");
    zoom.setAttribute("aria-pressed", isZoomed);
    desk.tabIndex = isZoomed ? 0 : -1; // so that keys can scroll it
    fit();
  }

  for (const target of [zoom, desk]) target.addEventListener("click", toggleZoom);
  form.addEventListener("formdata", ({ formData }) => {
    if (listed() && !isTooLong(listed())) formData.set("names", listed());
    else formData.delete("names");
  });
  form.addEventListener("input", ({ target }) => {
    if (["layout", "per_page"].includes(target.name)) page = 1;
    for (const field of form.elements) field.setCustomValidity("");
    if (isTooLong(listed())) complain(preview.dataset.tooLong, "names");
    asking.abort();
    clearTimeout(timer);
    const isTyping = target.matches("[type=text], [type=number], textarea");
    timer = setTimeout(refresh, isTyping ? TYPING_PAUSE_MS : 0);
  });
  // The browser can only point at a field that is in sight.
  form.addEventListener(
    "invalid",
    ({ target }) => {
      if (form.matches(".zoomed")) toggleZoom();
      if (fold.contains(target)) fold.open = true;
    },
    { capture: true },
  );
  for (const button of [previous, next]) {
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      page = Math.max(1, page + Number(button.dataset.step));
      refresh();
    });
  }
  // Not at once, as fitting changes the size that is being observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(desk);
  preview.hidden = false;
  if (!form.querySelector(".fold .error")) fold.open = matchMedia("(min-width: 56rem)").matches;
  refresh();
}

function isTooLong(names) {
  return new URLSearchParams({ names }).toString().length > LONGEST_LIST;
}

function loaded(link) {
  return new Promise((resolve) => {
    link.addEventListener("load", resolve);
    link.addEventListener("error", resolve);
  });
}

/** The server's reply as a document, or null if none came. */
async function fetchPage(url, signal) {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}
