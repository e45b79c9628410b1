// Asking the server, and telling the player how that is going.

const TIMEOUT_MS = 15000;
const BRIEFLY_MS = 2500;
// How a proxy or a Wi-Fi network asks for a sign-in, if not by a redirect.
const SIGN_IN_STATUSES = [401, 403, 407, 511];
const toast = document.getElementById("connection");
let fading;

export const sentences = toast.dataset;

export function tell(sentence) {
  clearTimeout(fading);
  if (toast.textContent === sentence) return;
  toast.textContent = sentence;
  if (sentence !== sentences.signedOut) return;
  const link = { href: "", className: "reload", textContent: sentences.reload };
  toast.append(" ", Object.assign(document.createElement("a"), link));
}

export function tellBriefly(sentence) {
  tell(sentence);
  fading = setTimeout(tell, BRIEFLY_MS, "");
}

// Never throws. With no answer, `status` is 0. `page` is one of ours, never a proxy's or a Wi-Fi login's.
export async function ask(url, options, controller = new AbortController(), heldMs = 0) {
  const timer = setTimeout(() => controller.abort(), heldMs + TIMEOUT_MS);
  const get = (redirect) => fetch(url, { ...options, redirect, signal: controller.signal });
  let redirected = false;
  try {
    // Followed at once, a redirect to another site would look like no connection. Ours are rare.
    let response = await get("manual");
    redirected = response.type === "opaqueredirect";
    if (redirected) response = await get("follow");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return {
      status: response.status,
      redirected,
      held: /\bwait\b/.test(response.headers.get("Preference-Applied")),
      url: new URL(response.headers.get("Content-Location") ?? "", response.url).href,
      page: page.getElementById("announcer") && page,
    };
  } catch {
    return { status: 0, redirected };
  } finally {
    clearTimeout(timer);
  }
}

// Why an answer has no page to show, if it has none. The site's own failures name their cause.
export function troubleWith({ status, redirected, page }) {
  if (page) return status >= 500 ? page.querySelector("main h1 + p, main p").textContent : "";
  // A tunnel that is full, even if it was one of our redirects that led there. It has room again in a moment.
  if (status === 429) return sentences.waiting;
  const signedOut = SIGN_IN_STATUSES.includes(status) || (redirected && status < 500);
  return signedOut ? sentences.signedOut : sentences.noConnection;
}
