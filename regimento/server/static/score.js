// A score sheet works without this. It makes taps instant, runs the clock, and follows other phones.
"use strict";

const sheet = document.getElementById("scoresheet");
const typed = sheet.querySelector("[name=typed]");
const words = () => typed.value.split(/\s+/).filter(Boolean);

function markChosen() {
  for (const piece of sheet.querySelectorAll("[name=add]"))
    piece.classList.toggle("chosen", words().includes(piece.value));
}

if (typed) {
  markChosen();
  typed.addEventListener("input", markChosen);
  sheet.addEventListener("click", (event) => {
    const tapped = event.target.closest("[name=add], [name=erase]");
    if (!tapped) return;
    event.preventDefault();
    const kept = tapped.name === "add" ? [...words(), tapped.value] : words().slice(0, -1);
    typed.value = kept.join(" ");
    markChosen();
  });
}

const clock = sheet.querySelector("[data-left]");
if (clock && Number(clock.dataset.left) > 0) {
  const end = Date.now() + 1000 * clock.dataset.left;
  const ticking = setInterval(() => {
    const left = Math.ceil((end - Date.now()) / 1000);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left > 0) return;
    clearInterval(ticking);
    clock.textContent = clock.dataset.up;
    clock.parentElement.classList.add("up");
    navigator.vibrate?.([300, 150, 300]);
  }, 250);
}

setInterval(async () => {
  const isBusy = () => document.hidden || typed?.value || sheet.querySelector("[aria-busy]");
  if (isBusy()) return;
  const { address, version } = sheet.dataset;
  const answer = await fetch(`${address}/version`).catch(() => null);
  if (answer?.ok && (await answer.text()) !== version && !isBusy()) location.replace(address);
}, 3000);
