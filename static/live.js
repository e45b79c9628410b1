// Keeps a page that waits for others up to date. It polls data-live, and shows the page that comes with the news.

import { ask, sentences, tell, troubleWith } from "./connection.js";
import { onItsWay } from "./forms.js";
import { mayHold, stopHolding } from "./holding.js";
import { show } from "./page.js";

const WAIT_SECONDS = 20;
const SLOWEST_RETRY_MS = 5000;
// One's own throw wakes the poll that it outdates. Cutting that poll off instead would cost its connection.
const OUTDATED_MS = 2000;
let timer;
let current = null;
let held = false;
let failures = 0;
let changedAt = performance.now();

function schedule(delay) {
  clearTimeout(timer);
  const { live, liveEvery, liveSlowest } = document.querySelector("main").dataset;
  if (!live || document.hidden) return stopHolding();
  // A page left waiting eases off: after a minute it polls every two seconds, and so on.
  const idle = Math.min((performance.now() - changedAt) / 30, liveSlowest);
  const retry = failures && Math.min(500 * 2 ** failures, SLOWEST_RETRY_MS);
  timer = setTimeout(poll, delay ?? Math.max(liveEvery, idle, retry), live);
}

// A server that holds polls sets the pace itself.
function scheduleNext() {
  schedule(held && !failures ? 0 : undefined);
}

async function poll(live) {
  // The form's answer will bring the page.
  if (onItsWay) return schedule();
  const mine = (current = new AbortController());
  const url = new URL(live, location.href);
  // After a failure, a prompt answer shows that the connection is back.
  const waits = !failures && mayHold();
  if (waits) url.searchParams.set("wait", WAIT_SECONDS);
  // While the player is to throw, the likeliest news is their own throw, and its answer brings the page.
  if (!document.getElementById("throw")) url.searchParams.set("page", location.pathname + location.search);
  const news = await ask(url, {}, mine, waits ? WAIT_SECONDS * 1000 : 0);
  if (mine !== current) return;
  if (news.status === 200 || news.status === 204) held = news.held;
  const answer = news.status === 200 && !news.page && !onItsWay ? await ask(location.href, {}, mine) : news;
  if (mine !== current) return;
  current = null;
  // This answer may be older than that form's move.
  if (onItsWay) return schedule();
  const trouble = answer.status === 204 ? "" : troubleWith(answer);
  const signedOut = trouble === sentences.signedOut;
  if (failures || signedOut) tell(trouble);
  failures = trouble ? failures + 1 : 0;
  if (news.status === 200 && !trouble) show(answer);
  // Someone who signs in again in another tab is heard from when they come back to this one.
  else if (!signedOut) scheduleNext();
}

function startAfresh() {
  current?.abort();
  current = null;
  // A network that has just come back may fail once more. One failure is kept, so that its message is cleared.
  failures = Math.min(failures, 1);
  schedule(0);
}

document.addEventListener("page-shown", () => {
  const outdated = current;
  if (outdated) setTimeout(() => outdated.abort(), OUTDATED_MS);
  current = null;
  failures = 0;
  changedAt = performance.now();
  scheduleNext();
});
document.addEventListener("visibilitychange", startAfresh);
addEventListener("online", startAfresh);
schedule();
