// Keeps the screen on while a page waits for others, where the browser allows: a newer one, on HTTPS or localhost.

// A phone that has heard nothing for this long may sleep. A projector never does.
const PATIENCE_MS = 20 * 60 * 1000;
let lock = null;
let timer;

function letSleep() {
  lock?.then((granted) => granted?.release());
  lock = null;
}

function update() {
  clearTimeout(timer);
  const main = document.querySelector("main");
  const projected = main.matches(".projector");
  if (document.hidden || !(projected || main.dataset.live)) return letSleep();
  // Safari refuses until the page is tapped, and any browser may when the battery is low.
  lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = null));
  if (!projected) timer = setTimeout(letSleep, PATIENCE_MS);
}

for (const event of ["page-shown", "visibilitychange", "click"]) document.addEventListener(event, update);
update();
