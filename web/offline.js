// The service worker. It keeps one version of the site whole, for when there is no network.
"use strict";

const VERSION = "@VERSION@";
// Other copies of the site may share this host.
const PREFIX = `nightmaze ${registration.scope} `;
const FILES = [`loader-${VERSION}.js`, `nightmaze-${VERSION}.js`, `nightmaze-${VERSION}.wasm`, "manifest.json", "icon.png"];
// Milliseconds for which the network is waited for, before the page that is kept stands in.
const PATIENCE = 3000;

async function keep() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(VERSION)) throw new Error("the host has moved on to another version");
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES);
  await cache.put("index.html", new Response(text, { headers: { "Content-Type": "text/html" } }));
  await skipWaiting();
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
}

const kept = (request) => caches.match(request, { cacheName: PREFIX + VERSION });

// A page names the files of its own version, so the newest can always be taken.
async function newestPage(request) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const page = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), late]);
  return page?.ok ? page : (await kept("index.html")) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(newestPage(request));
  } else if (FILES.includes(path)) {
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
  }
});
