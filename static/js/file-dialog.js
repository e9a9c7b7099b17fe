// Hands exports and PDFs to the share sheet. Only a home-screen app on iOS loads this: a file
// that it opens fills the screen, with no way back. Android downloads, and would not share a ZIP.

const FILE_PATH = /\.(csv|json|pdf|zip)$/;
// The app's root is two folders above the static files, as in the manifest.
const DIALOG_URL = new URL("../../../home-screen/file/", import.meta.url);

async function fetchDialog() {
  const response = await fetch(DIALOG_URL);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.getElementById("file-dialog");
}

// Fetched ahead, so that it can say when the server is away.
let pattern = fetchDialog().catch(() => null);

async function openDialog() {
  if (!(await pattern)) pattern = fetchDialog().catch(() => null);
  const dialog = (await pattern)?.cloneNode(true);
  if (!dialog || document.getElementById(dialog.id)) return null;
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return dialog;
}

function show(dialog, state) {
  for (const part of dialog.querySelectorAll("[data-state]")) {
    part.hidden = part.dataset.state !== state;
  }
}

/** The file at this address, or null if the reply is a page. */
async function fetchFile(url) {
  const response = await fetch(url);
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) return null;
  const [, plain, encoded] = disposition.match(/filename="(.*)"|filename\*=utf-8''(.*)/);
  const content = await response.blob();
  const [type] = content.type.split(";");
  return new File([content], plain ?? decodeURIComponent(encoded), { type });
}

/** Returns whether the share sheet opened. */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    return error.name === "AbortError"; // the person closed it
  }
}

function offerDownload(dialog, file) {
  const link = dialog.querySelector("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  show(dialog, "download");
}

/** A tap allows sharing only for a moment, which a slow file outlasts. So ask for another. */
function offerShare(dialog, file) {
  dialog.querySelector("[data-state=share] button").addEventListener("click", async () => {
    if (await share(file)) dialog.close();
    else offerDownload(dialog, file);
  });
  show(dialog, "share");
}

async function handOver(url) {
  const dialog = await openDialog();
  if (!dialog) return;
  let file;
  try {
    file = await fetchFile(url);
  } catch {
    show(dialog, "failed");
    return;
  }
  if (!dialog.open) return;
  if (!file) {
    dialog.close();
    location.assign(url); // a sheet for the browser to print, or a problem; both have a way back
    return;
  }
  dialog.querySelector("h2").textContent = file.name;
  if (!navigator.canShare?.({ files: [file] })) offerDownload(dialog, file);
  else if (await share(file)) dialog.close();
  else offerShare(dialog, file);
}

function intercept(event, url) {
  if (event.defaultPrevented || !FILE_PATH.test(url.pathname)) return;
  event.preventDefault();
  handOver(url);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) intercept(event, new URL(link.href));
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const url = new URL(action, location.href);
  url.search = new URLSearchParams(new FormData(form, submitter));
  intercept(event, url);
});
