// A letter presses the button that carries it as data-key, unless it is part of a word.

const OFF = "rps-keys-off";
// How long the keys rest after a shortcut, and after a letter that shows a word is being typed.
const AFTER_SHORTCUT_MS = 500;
const AFTER_LETTER_MS = 1200;
let shortcutUntil = 0;
let wordUntil = 0;
let off = Boolean(stored((storage) => storage.getItem(OFF)));

// Inside chat apps storage may be null or refuse, and the choice then lasts as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// A layout without Latin letters goes by where the key is.
function letterOf({ key, code }) {
  if (!/^\p{L}$/u.test(key)) return null;
  return (/\p{Script=Latin}/u.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  const inTextBox = event.target.matches("input:not([type=radio], [type=checkbox]), select");
  // On a touch screen the switch is hidden until a real keyboard shows itself.
  if (!inTextBox) document.documentElement.classList.add("has-keys");
  if (off || inTextBox || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const now = performance.now();
  // The Enter or space that ends a word would press whichever button has the focus.
  if (now < wordUntil && event.target.matches("[data-key]") && ["Enter", " "].includes(event.key)) event.preventDefault();
  const letter = letterOf(event);
  if (!letter || document.querySelector(".confirm[open]")) return;
  const button = document.querySelector(`[data-key="${letter}"]`);
  if (!button || now < wordUntil) {
    wordUntil = now + AFTER_LETTER_MS;
  } else if (now >= shortcutUntil) {
    shortcutUntil = now + AFTER_SHORTCUT_MS;
    button.click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "keys") return;
  off = !target.checked;
  stored((storage) => (off ? storage.setItem(OFF, "yes") : storage.removeItem(OFF)));
});

function showSwitch() {
  const box = document.getElementById("keys");
  if (box) box.checked = !off;
}
document.addEventListener("page-shown", showSwitch);
showSwitch();
