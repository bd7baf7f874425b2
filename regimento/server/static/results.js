// The forms work without this. It finds a name in a long list, and goes to a new name's box.
"use strict";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const sieve of document.querySelectorAll(".sieve")) {
  const chips = sieve.closest("fieldset").querySelectorAll(".chip");
  const sift = () => {
    for (const chip of chips) {
      chip.hidden = !chip.control.checked && !plain(chip.textContent).includes(plain(sieve.value));
    }
  };
  sieve.parentElement.hidden = false;
  sieve.addEventListener("input", sift);
  sieve.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  sieve.closest("fieldset").addEventListener("change", (event) => {
    if (event.target.checked) {
      sieve.value = "";
      sift();
    }
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("select") && target.value === " ") target.nextElementSibling.focus();
});
