// Updating the page in place. Nodes that stay are kept, and with them focus, typed text and open disclosures.

const TIMEOUT_MS = 10000;

// Counts the forms sent, so that a background update can tell that it has been overtaken.
export const sending = { now: false, count: 0 };

// Someone who plays by typing gets the next text box, or their next word would be taken for shortcut keys.
let typing = false;

export function request(url, options) {
  return fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

// One of our pages, or an error: a server's failure, or whatever a proxy says, is never shown.
export async function fetchPage(url, options) {
  const response = await request(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500 || !page.getElementById("announcer")) throw new Error(response.status);
  return { page, response };
}

export function tellConnection(trouble) {
  const toast = document.getElementById("connection");
  if (toast.textContent !== trouble) toast.textContent = trouble;
}

export function show({ page, response }) {
  const main = document.querySelector("main");
  const focused = document.activeElement;
  const landmark = () => main.querySelector("#champion") ?? main.firstElementChild;
  const top = landmark();
  if (!focused.matches("[data-focus]")) typing = focused.matches(".controls input");
  const before = announcements();
  morph(main, page.querySelector("main"));
  document.title = page.title;
  if (response.ok) history.replaceState(null, "", response.url);
  if (landmark() !== top) scrollTo(0, 0);
  const box = typing && main.querySelector(".controls .typed [placeholder]");
  if (box) box.focus();
  else if (!focused.isConnected) main.querySelector("[data-focus]")?.focus({ preventScroll: true });
  const after = announcements();
  // A new round is told whole, even where it repeats the last one's words.
  const whole = after.round !== before.round;
  const news = after.lines.filter((line) => whole || !before.lines.includes(line));
  if (news.length) document.getElementById("announcer").textContent = news.join(" ");
  document.dispatchEvent(new Event("page-shown"));
}

function announcements() {
  const lines = [...document.querySelectorAll("[data-announce]")].map((element) =>
    (element.dataset.announce || element.textContent).trim().replace(/[^.!?…]$/, "$&."),
  );
  return { lines, round: document.querySelector(".stage")?.id };
}

function morph(current, next) {
  // An open confirmation must go on meaning what it meant when it was opened.
  if (current.isEqualNode(next) || current.matches(".confirm[open]")) return;
  for (const name of new Set([...current.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === current.getAttribute(name)) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
  const spare = [...current.childNodes];
  const children = [...next.childNodes].map((child) => {
    const index = spare.findIndex((old) => old.nodeName === child.nodeName && old.id === child.id);
    if (index < 0 || !child.tagName) return child;
    const [kept] = spare.splice(index, 1);
    morph(kept, child);
    return kept;
  });
  spare.forEach((old) => old.remove());
  children.forEach((child, index) => {
    if (current.childNodes[index] !== child) current.insertBefore(child, current.childNodes[index] ?? null);
  });
}
