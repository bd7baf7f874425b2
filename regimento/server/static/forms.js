// Every form works without this. It shows that one is on its way, and copies texts.
"use strict";

document.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) event.target.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});

for (const button of document.querySelectorAll(".copy button")) button.hidden = false;
document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".copy button")) return;
  const text = button.closest(".copy").querySelector("textarea");
  text.select();
  try {
    await navigator.clipboard.writeText(text.value);
  } catch {
    document.execCommand("copy"); // Over plain HTTP there is no clipboard object.
  }
  button.textContent = button.dataset.copied;
});
