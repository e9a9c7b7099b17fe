// Puts a ready-made sheet where the service worker looks for the last one, so a first visit shows it.

const HERE = new URL("./", import.meta.url);
const ROOT = new URL("../../", HERE);
const BUILD = HERE.pathname.split("/").at(-2);

/** The time with its zone, as a game file has it. */
function now() {
  const offset = -new Date().getTimezoneOffset();
  const local = new Date(Date.now() + offset * 60_000).toISOString().slice(0, 19);
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${local}${offset < 0 ? "-" : "+"}${zone}`;
}

export async function prepare(language, game) {
  const cache = await caches.open(`scoresheet ${ROOT}`);
  if (await cache.match(`${ROOT}snapshot`)) return;
  const { body } = await fetch(`${HERE}first/${language}-${game}.pack`);
  const text = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  const id = `${game}-${crypto.randomUUID().slice(-17)}`; // which Python takes for a draft's
  const values = { ROOT: ROOT.pathname, BUILD, GAME: id, NOW: now() };
  const page = text.replace(/%(ROOT|BUILD|GAME|NOW)%/g, (_, mark) => values[mark]);
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": document.querySelector("meta[http-equiv]").content,
    "Scoresheet-Build": BUILD,
    "Scoresheet-Addresses": `${ROOT} ${ROOT}${game}/ ${location.origin}${location.pathname}`,
  };
  await cache.put(`${ROOT}snapshot`, new Response(page, { headers }));
}
