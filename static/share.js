// The Copy and Share buttons beside a link. Only phones and some computers have a share sheet, and only on HTTPS.

document.documentElement.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", ({ target }) => {
  const box = document.getElementById("link");
  if (target.id === "share") {
    // It rejects when the person closes the sheet, which needs no answer.
    navigator.share({ title: document.title, text: box.dataset.text, url: box.value }).catch(() => {});
  } else if (target.id === "copy") {
    box.select();
    // Plain HTTP has no navigator.clipboard, while this older call works everywhere.
    const outcome = document.execCommand("copy") ? "copied" : "selected";
    target.textContent = target.dataset[outcome];
    document.getElementById("announcer").textContent = target.dataset[`${outcome}Aloud`];
  }
});

document.addEventListener("copy", (event) => {
  const { target } = event;
  if (target.id !== "link" || !target.dataset.text) return;
  event.clipboardData.setData("text/plain", `${target.dataset.text}\n${target.value}`);
  event.preventDefault();
});
