// What depends on the clock in a room: the viewer's own date, and a group's wait for the absent.

import { ask } from "./connection.js";
import { onItsWay } from "./forms.js";
import { show } from "./page.js";

const RETRY_MS = 2000;
let timer;
let pagesShown = 0;

function localiseDates() {
  const locale = `${document.documentElement.lang}-u-nu-latn`;
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(locale, { dateStyle: "medium" });
  }
}

// No poll tells that a wait is over, since nothing has changed.
async function redraw() {
  const before = pagesShown;
  const answer = await ask(location.href);
  if (pagesShown !== before) return;
  if (answer.status === 200 && answer.page && !onItsWay) show(answer);
  else timer = setTimeout(redraw, RETRY_MS);
}

function onEachPage() {
  pagesShown++;
  localiseDates();
  clearTimeout(timer);
  const wait = document.getElementById("redraw");
  if (wait) timer = setTimeout(redraw, wait.dataset.seconds * 1000);
}

document.addEventListener("page-shown", onEachPage);
onEachPage();
