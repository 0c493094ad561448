// The service worker, which keeps one whole build of the site so that it opens with no connection.

declare const self: ServiceWorkerGlobalScope;
/** `./site` puts these before the script: a checksum of the build, and its files. */
declare const BUILD: string;
declare const FILES: string[];

// Several sites may share a host, and so its caches.
const PREFIX = `plyworks ${self.registration.scope} `;
const CACHE = PREFIX + BUILD;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
  // An open page has all that it needs, so a new build can take over at once.
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const asked = new URL(request.url).pathname.endsWith("/index.html") ? new URL(".", request.url) : request;
  const known = await caches.match(asked, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (known || !request.url.startsWith(`${self.registration.scope}python/`)) return known ?? fetch(request);
  // Python is large, so it is kept only once it has been used.
  const response = await fetch(request.url, { cache: "no-cache" });
  if (response.ok) await (await caches.open(CACHE)).put(request, response.clone()).catch(() => undefined);
  return response;
}

/** A game's own network is kept once a page has used it. */
async function keep(file: string): Promise<void> {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(new Request(file, { cache: "no-cache" }));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
self.addEventListener("message", (event) => event.waitUntil(keep(event.data as string).catch(() => undefined)));

export {};
