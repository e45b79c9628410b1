// Fetches the page again when a wait or a day is over. No poll tells of that, since nothing has changed.

import { ask } from "./connection.js";
import { onItsWay } from "./forms.js";
import { show } from "./page.js";

const RETRY_MS = 2000;
// Timers stand still while a device sleeps, so the clock is read this often.
const LOOK_MS = 30000;
let timer;
let due;
let pagesShown = 0;

async function look() {
  clearTimeout(timer);
  if (due === null) return;
  const [left, before] = [due - Date.now(), pagesShown];
  const answer = left > 0 ? null : await ask(location.href);
  if (pagesShown !== before) return;
  if (answer?.page && answer.status < 500 && !onItsWay) show(answer);
  else timer = setTimeout(look, answer ? RETRY_MS : Math.min(left, LOOK_MS));
}

function onEachPage() {
  pagesShown++;
  const wait = document.getElementById("redraw");
  due = wait && Date.now() + wait.dataset.seconds * 1000;
  look();
}

document.addEventListener("page-shown", onEachPage);
document.addEventListener("visibilitychange", look);
onEachPage();
