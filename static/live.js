// Keeps a page that waits for others up to date. It polls data-live, and fetches the page when that says 200.

import { fetchPage, request, sending, show, tellConnection } from "./page.js";

const SLOWEST_RETRY_MS = 5000;
let timer;
let polling = false;
let failures = 0;
let changedAt = performance.now();

function schedule(delay) {
  clearTimeout(timer);
  const { live, liveEvery, liveSlowest } = document.querySelector("main").dataset;
  if (!live || document.hidden) return;
  // A page left waiting eases off: after a minute it polls every two seconds, and so on.
  const idle = Math.min((performance.now() - changedAt) / 30, liveSlowest);
  const retry = failures && Math.min(500 * 2 ** failures, SLOWEST_RETRY_MS);
  timer = setTimeout(poll, delay ?? Math.max(liveEvery, idle, retry), live);
}

async function poll(url) {
  if (polling || sending.now) return schedule();
  polling = true;
  const sent = sending.count;
  try {
    const { status } = await request(url);
    if (status !== 200 && status !== 204) throw new Error(status);
    const answer = status === 200 && (await fetchPage(location.href));
    if (answer && sent === sending.count) show(answer);
    if (failures) tellConnection("");
    failures = 0;
  } catch {
    if (++failures > 1) tellConnection("No connection to the game. Trying again…");
  }
  polling = false;
  schedule();
}

document.addEventListener("page-shown", () => {
  changedAt = performance.now();
  schedule();
});
document.addEventListener("visibilitychange", () => schedule(0));
addEventListener("online", () => schedule(0));
schedule();
