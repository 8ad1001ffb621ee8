// Keeps the site for use with no network. `scripts/web` fills in the release and its files.
//
// A release is stored whole before it takes over. A page that is open has all that it needs
// already, so it plays on, and the next visit gets the new release.

const RELEASE = "THE_RELEASE";
const FILES = "THE_FILES".split(" ");
/** Several sites may share a host, and so its caches. */
const PREFIX = `${registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function fetchRelease() {
  const fetchFile = async (name) => {
    // A name with the release in it cannot be stale, and the page has just downloaded the program.
    const response = await fetch(name, { cache: name.includes(RELEASE) ? "force-cache" : "reload" });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    const body = await response.blob();
    if (name === "./" && !(await body.text()).includes(RELEASE)) throw new Error("the host has another release");
    return [name, new Response(body)];
  };
  const files = await Promise.all(["./", ...FILES].map(fetchFile));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([name, response]) => cache.put(name, response)));
  await skipWaiting();
}

/** The one before stays, for a page that is still loading it. */
async function forgetOldReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function answer(request) {
  const address = new URL(request.url);
  const isPage = [registration.scope, `${registration.scope}index.html`].includes(address.origin + address.pathname);
  const own = await caches.match(isPage ? "./" : request, { cacheName: CACHE });
  return own ?? (await caches.match(request)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fetchRelease()));
addEventListener("activate", (event) => event.waitUntil(forgetOldReleases()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
