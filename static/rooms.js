// What depends on the clock in a room: the viewer's own date, and the projector's steps.

const RETRY_MS = 2000;
// Steps are this far apart, so that a class can watch. One that gets no answer is given up, and sent again.
const STEP_MS = 350;
const STEP_TIMEOUT_MS = 5000;
const NOTHING_TO_MOVE = [204, 404];
let isStepping = false;
let pagesShown = 0;

function localiseDates() {
  const locale = `${document.documentElement.lang}-u-nu-latn`;
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(locale, { dateStyle: "medium" });
  }
}

// The page's own poll brings what each step has changed, so its redirect is not followed.
async function stepWhileAsked() {
  isStepping = true;
  for (let form; (form = document.getElementById("step")); ) {
    const before = pagesShown;
    const [answer] = await Promise.all([sendStep(form), pause(STEP_MS)]);
    if (NOTHING_TO_MOVE.includes(answer?.status)) {
      // A newer page may ask again, as when a real student's throw has begun the next round.
      if (pagesShown === before) form.remove();
    } else if (answer?.type !== "opaqueredirect") await pause(RETRY_MS);
  }
  isStepping = false;
}

function sendStep(form) {
  const body = new URLSearchParams([...new FormData(form), ["watched", "yes"]]);
  body.delete("once"); // each copy is meant to count
  const request = new AbortController();
  setTimeout(() => request.abort(), STEP_TIMEOUT_MS);
  return fetch(form.action, { method: "POST", body, redirect: "manual", signal: request.signal }).catch(() => null);
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function onEachPage() {
  if (!isStepping) stepWhileAsked();
  pagesShown++;
  localiseDates();
}

document.addEventListener("click", ({ target }) => target.id === "print" && print());
document.addEventListener("page-shown", onEachPage);
onEachPage();
