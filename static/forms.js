// Sends every form that posts. One at a time is on its way, and it is sent again until it is answered.
// Meanwhile no other is taken, and live.js leaves the page alone.

import { ask, sentences, tell, tellBriefly, troubleWith } from "./connection.js";
import { closeConfirmations } from "./guards.js";
import { show } from "./page.js";
import { giveBack, takeEntry } from "./typing.js";

const LATE_MS = 800;
const RETRY_AFTER_FAILURE_MS = 2000;
const RETRY_AFTER_SILENCE_MS = 5000;
// Longer than a double tap. It must end before .tap-guard lifts, or a tap between the two would be lost.
const PAUSE_MS = 250;

export let onItsWay = null;
let readyAt = 0;
let clicked = null;

export const takesTaps = () => !onItsWay && performance.now() >= readyAt;

// Safari 15 does not say which button sent a form. Enter in a text box clicks one too.
document.addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[method=post]")) return;
  event.preventDefault();
  const box = form.querySelector("input:not([type])");
  if (onItsWay) {
    box?.select();
    hurry();
  } else if (box || takesTaps()) {
    send(form, clicked?.form === form ? clicked : null);
  }
});
addEventListener("online", hurry);

function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  button?.classList.add("pressed");
  const url = button?.getAttribute("formaction") ?? form.action;
  const late = setTimeout(tell, LATE_MS, sentences.waiting);
  onItsWay = { form, button, url, body, entry: takeEntry(form), late, retry: null, tries: 0, failed: false, leaving: null };
  attempt(onItsWay);
}

function hurry() {
  if (onItsWay?.leaving) location.assign(onItsWay.leaving);
  else if (onItsWay?.failed) attempt(onItsWay);
}

// A silent try is left to run beside the next, since it may only be slow. The first answer wins.
async function attempt(sent) {
  const number = ++sent.tries;
  sent.failed = false;
  retryIn(RETRY_AFTER_SILENCE_MS, sent);
  const answer = await ask(sent.url, { method: "POST", body: sent.body, headers: { Prefer: "return=representation" } });
  if (sent !== onItsWay || sent.leaving) return;
  clearTimeout(sent.late);
  const trouble = troubleWith(answer);
  if (!trouble) return arrive(sent, answer);
  tell(trouble);
  if (trouble === sentences.signedOut || (answer.page && answer.status === 500)) {
    // Sending it again would mend neither that nor a fault of ours.
    settle(sent);
    giveBack(sent.form, sent.entry);
  } else if (number === sent.tries) {
    sent.failed = true;
    retryIn(RETRY_AFTER_FAILURE_MS, sent);
  }
}

function retryIn(delay, sent) {
  clearTimeout(sent.retry);
  sent.retry = setTimeout(attempt, delay, sent);
}

function settle({ retry, button }) {
  clearTimeout(retry);
  button?.classList.remove("pressed");
  closeConfirmations();
  onItsWay = null;
  readyAt = performance.now() + PAUSE_MS;
}

function arrive(sent, answer) {
  const { form, body, entry, tries } = sent;
  const refused = answer.status >= 400 || answer.page.getElementById("alert");
  // Opening the answer as a new page asks for it again.
  const isShownOnce = answer.page.querySelector("[data-shown-once]");
  if (!refused && !isShownOnce && "leadsAway" in form.dataset) return leave(sent, answer.url);
  settle(sent);
  if (refused) giveBack(form, entry);
  // A repeated message must be a new node, or a screen reader would not say it again.
  document.getElementById("alert")?.remove();
  show(answer);
  // The merge keeps whatever was picked in a menu, but the answer may have moved that to another.
  for (const option of form.querySelectorAll("option")) option.selected = option.defaultSelected;
  if (refused) form.querySelector("[autofocus]")?.focus();
  const alert = document.getElementById("alert");
  alert?.closest("details")?.setAttribute("open", "");
  alert?.scrollIntoView({ block: "nearest" });
  if (tries > 1 && !refused && (body.has("gesture") || body.has("randomise"))) tellBriefly(sentences.arrived);
  else tell("");
}

// The form stays on its way while the next page loads. If that is stopped, another tap asks for the page again.
function leave(sent, url) {
  clearTimeout(sent.retry);
  sent.leaving = url;
  tell("");
  location.assign(url);
}
