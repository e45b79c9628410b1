// Updating the page in place. Nodes that stay are kept, and with them focus, typed text and open disclosures.

import { keepTyping } from "./typing.js";

export function show({ page, status, url }) {
  const main = document.querySelector("main");
  const focused = document.activeElement;
  const landmark = () => main.querySelector("#champion") ?? main.firstElementChild;
  const top = landmark();
  const before = announcements();
  // An old tab may be led to another kind of page.
  for (const sheet of page.querySelectorAll("[rel=stylesheet]")) {
    if (!document.querySelector(`[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  keepTyping(() => {
    morph(main, page.querySelector("main"));
    if (landmark() !== top) scrollTo(0, 0);
    if (!focused.isConnected) main.querySelector("[data-focus]")?.focus({ preventScroll: true });
  });
  morph(document.querySelector(".masthead"), page.querySelector(".masthead"));
  document.title = page.title;
  // Another tab may have changed the language.
  for (const name of ["lang", "dir"]) document.documentElement[name] = page.documentElement[name];
  // Safari throws when this is called often, as it would be on a busy projector.
  if (status === 200 && url !== location.href) history.replaceState(null, "", url);
  const after = announcements();
  // A new round is told whole, even where it repeats the last one's words.
  const whole = after.round !== before.round;
  const news = after.lines.filter((line) => whole || !before.lines.includes(line));
  if (news.length) document.getElementById("announcer").textContent = news.join(" ");
  document.dispatchEvent(new Event("page-shown"));
}

function announcements() {
  const lines = [...document.querySelectorAll("[data-announce]")].map((element) =>
    (element.dataset.announce || element.textContent).trim().replace(/[^\p{Sentence_Terminal}…]$/u, "$&."),
  );
  return { lines, round: document.querySelector(".stage")?.id };
}

function morph(current, next) {
  // An open confirmation must go on meaning what it meant when it was opened.
  if (current.isEqualNode(next) || current.matches(".confirm[open]")) return;
  if (next.hasAttribute("data-stays") && current.querySelector("[open]")) return;
  // What is marked as held, and had the same mark before, keeps its contents.
  const isHeld = current.hasAttribute("data-held") && current.dataset.held === next.dataset.held;
  for (const name of new Set([...current.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === current.getAttribute(name)) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
  }
  if (isHeld) return;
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

// Back may bring a page out of the browser's memory whatever its headers say, as Safari does over plain HTTP.
// It is out of date, and after "Not you?" it is someone else's.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
