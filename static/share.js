// The Copy and Share buttons beside a link. Only phones and some computers have a share sheet, and only on HTTPS.

document.documentElement.classList.toggle("can-share", "share" in navigator);

const withText = ({ dataset, value }) => (dataset.text ? `${dataset.text}\n${value}` : value);

function copy(box, button) {
  box.select();
  // Plain HTTP has no navigator.clipboard, while this older call works everywhere.
  const outcome = document.execCommand("copy") ? "copied" : "selected";
  const words = document.getElementById("copy").dataset;
  button.textContent = words[outcome];
  document.getElementById("announcer").textContent = words[`${outcome}Aloud`];
}

async function share(box, button) {
  // Firefox's sheet passes on a link and drops any text, without a word.
  if (box.dataset.text && navigator.userAgent.includes("Firefox/")) return copy(box, button);
  try {
    // Some apps take only one of the two, so the link goes inside the text.
    await navigator.share(box.dataset.text ? { text: withText(box) } : { title: document.title, url: box.value });
  } catch ({ name }) {
    if (name !== "AbortError") copy(box, button); // that one is the person closing the sheet
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "share") share(document.getElementById("link"), target);
  if (target.id === "copy") copy(document.getElementById("link"), target);
});

document.addEventListener("copy", (event) => {
  if (event.target.id !== "link" || !event.target.dataset.text) return;
  event.clipboardData.setData("text/plain", withText(event.target));
  event.preventDefault();
});
