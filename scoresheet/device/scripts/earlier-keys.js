// Version 0.1.0 gave every site on a host name the same localStorage keys, which a server still has.
// When a device leaves that version, this moves the site's share of them to keys of its own.

const SHARED = "scoresheet:";

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(SHARED + name));
  } catch {
    return null;
  }
}

/** Another site has left its cache, and a server its cookie. */
async function hasNeighbours(root) {
  const sites = (await caches.keys()).filter((name) => /^scoresheet \S+$/.test(name));
  return (
    sites.some((name) => name !== `scoresheet ${root}`) || /\bscoresheet_/.test(document.cookie)
  );
}

/** The game that a key is about, if it is about one. */
const gameOf = (name) => (name === "current" ? read(name) : name.split(":")[1]);

/** What is about a game in this site's database, or about a score that waits for this site. */
async function shareOf(names, root, get) {
  const listed = JSON.parse(new TextDecoder().decode(await get(`${root}restore/fingerprints/`)));
  const path = `${new URL(root).pathname}games/`;
  const moves = names.filter((name) => name.startsWith("move:"));
  const ours = moves.filter((name) => String(read(name)?.url).startsWith(path));
  const waiting = ours.map((name) => read(name).game);
  const games = new Set([...listed.held.map(([id]) => id), ...listed.gone, ...waiting]);
  return [...ours, ...names.filter((name) => games.has(gameOf(name)))];
}

/** The new keys are longer, so in a full storage it is a spare copy that must give way. */
function move(share, names, prefix) {
  const gamesOf = (some) =>
    some.filter((name) => name.startsWith("move:")).map((name) => read(name)?.game);
  const needed = gamesOf(share);
  const neededByOthers = gamesOf(names.filter((name) => !share.includes(name)));
  const isSpare = (name) => name.startsWith("game:") && !needed.includes(gameOf(name));
  const values = share
    .sort((a, b) => isSpare(a) - isSpare(b))
    .map((name) => [name, localStorage.getItem(SHARED + name)]);
  for (const name of share) {
    if (!neededByOthers.includes(gameOf(name))) localStorage.removeItem(SHARED + name);
  }
  for (const [name, value] of values) {
    try {
      if (value !== null) localStorage.setItem(prefix + name, value);
    } catch {
      // The database has that game.
    }
  }
}

/** `get` asks this site's Python for the body at an address. */
export async function carryOver(root, get) {
  const notes = await caches.open(`scoresheet ${root}`);
  // A first visit notes "own-keys" before "in-use", so it never takes what others have left.
  if (!(await notes.match(`${root}in-use`)) || (await notes.match(`${root}own-keys`))) return;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SHARED));
  const names = keys.map((key) => key.slice(SHARED.length));
  const share = (await hasNeighbours(root)) ? await shareOf(names, root, get) : [...names];
  move(share, names, `scoresheet${new URL(root).pathname}:`);
  await notes.put(`${root}own-keys`, new Response());
}
