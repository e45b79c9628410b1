// Which of a browser's pages may have their polls held. Without HTTP/2 they share six connections, and a held poll
// fills one. So each signs a list in local storage, and only those that have been on it longest are held.

const MOST_HELD = 4;
const PREFIX = "rps-live-";
// Longer than any poll. A page that ends without a word is off the list after this.
const SIGNED_FOR_MS = 40000;
let signature = null;

export function mayHold() {
  try {
    signature ??= `${PREFIX}${Date.now()}-${Math.random()}`;
    localStorage.setItem(signature, Date.now() + SIGNED_FOR_MS);
    for (const key of signed()) if (localStorage.getItem(key) < Date.now()) localStorage.removeItem(key);
    return signed().indexOf(signature) < MOST_HELD;
  } catch {
    // Storage may refuse inside chat apps, which show one page at a time.
    signature = null;
    return true;
  }
}

export function stopHolding() {
  if (signature) localStorage.removeItem(signature);
  signature = null;
}

function signed() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
}

addEventListener("pagehide", stopHolding);
