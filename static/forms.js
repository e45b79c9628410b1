// Sends the game's forms without leaving the page.

import { fetchPage, sending, show, tellConnection } from "./page.js";

// Longer than a double tap, shorter than a decision.
const PAUSE_MS = 300;
let readyAt = 0;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const typed = form.querySelector("input:not([type])");
  if (sending.now || (!typed && performance.now() < readyAt)) return;

  const body = new URLSearchParams(new FormData(form, event.submitter));
  sending.now = true;
  sending.count += 1;
  event.submitter?.classList.add("pressed");
  try {
    const answer = await fetchPage(form.action, { method: "POST", body });
    // A repeated message must be a new node, or a screen reader would not say it again.
    document.getElementById("alert")?.remove();
    if (answer.page.getElementById("alert")) typed?.select();
    else form.reset();
    closeConfirmations(null);
    show(answer);
    tellConnection("");
    readyAt = performance.now() + PAUSE_MS;
  } catch {
    tellConnection("No connection to the game. Try again: nothing can count twice.");
  } finally {
    sending.now = false;
    event.submitter?.classList.remove("pressed");
  }
});

function closeConfirmations(except) {
  for (const open of document.querySelectorAll(".confirm[open]")) open.open = open.contains(except);
}
document.addEventListener("click", (event) => closeConfirmations(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeConfirmations(null));
