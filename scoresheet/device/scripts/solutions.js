// Fetches a solution of the coach when it is first needed, and keeps it for use offline.

const RETRY_MS = 5000;
const FAILED = -1;
const progress = new Map();

async function download(url, report) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  const [size, parts] = [Number(response.headers.get("Content-Length")), []];
  let got = 0;
  for (let reader = response.body.getReader(), part; (part = (await reader.read()).value); ) {
    parts.push(part);
    if (size) report(Math.min(99, Math.floor((100 * (got += part.length)) / size)));
  }
  return new Response(new Blob(parts));
}

async function fetchInto(FS, file, url, cacheName) {
  const cache = await caches.open(cacheName);
  if (FS.analyzePath(file).exists) {
    // Python has it and still asks, so it is damaged.
    FS.unlink(file);
    await cache.delete(url);
    throw new Error("damaged");
  }
  const kept = await cache.match(url);
  const response = kept ?? (await download(url, (percent) => progress.set(file, percent)));
  if (!kept) await cache.put(url, response.clone()).catch(() => {});
  const content = new Uint8Array(await response.arrayBuffer());
  FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
  FS.writeFile(file, content);
}

/** Returns at once, with the percentage fetched so far. */
export function fetchSolution(FS, file, root, cacheName) {
  if (!progress.has(file)) {
    progress.set(file, 0);
    fetchInto(FS, file, `${root}tables/${file.split("/").pop()}`, cacheName).then(
      () => progress.delete(file),
      () => (progress.set(file, FAILED), setTimeout(() => progress.delete(file), RETRY_MS)),
    );
  }
  return progress.get(file);
}
