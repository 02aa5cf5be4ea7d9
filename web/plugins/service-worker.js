// Answers for the page's files from a cache of one build. `offline.js` puts its name and its files above this.
//
// A new build gets a cache of its own, and takes over only once every window of the old one is closed. So a window never
// mixes two builds, and never meets kept work of a later format. That work is in IndexedDB, which is not touched here.

/* global CACHE, FILES */

const PREFIX = `gridcover ${registration.scope} `;

async function fill() {
  const cache = await caches.open(PREFIX + CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function clearOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const cache = await caches.open(PREFIX + CACHE);
  return (await cache.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(clearOthers()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
