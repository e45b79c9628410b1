// Asking the server, and telling the player how that is going.

const TIMEOUT_MS = 15000;
const BRIEFLY_MS = 2500;
const toast = document.getElementById("connection");
let fading;

export const sentences = toast.dataset;

export function tell(sentence) {
  clearTimeout(fading);
  if (toast.textContent !== sentence) toast.textContent = sentence;
}

export function tellBriefly(sentence) {
  tell(sentence);
  fading = setTimeout(tell, BRIEFLY_MS, "");
}

// Never throws. With no answer, `status` is 0. `page` is one of ours, never a proxy's or a Wi-Fi login's.
export async function ask(url, options, controller = new AbortController(), heldMs = 0) {
  const timer = setTimeout(() => controller.abort(), heldMs + TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return {
      status: response.status,
      held: /\bwait\b/.test(response.headers.get("Preference-Applied")),
      url: new URL(response.headers.get("Content-Location") ?? "", response.url).href,
      page: page.getElementById("announcer") && page,
    };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Why an answer has no page to show, if it has none. The site's own failures name their cause.
export function troubleWith({ status, page }) {
  if (!page) return sentences.noConnection;
  return status >= 500 ? page.querySelector("main h1 + p, main p").textContent : "";
}
