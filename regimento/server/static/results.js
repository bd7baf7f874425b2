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

// The winners are among the players, so a name that is ticked heads the long lists that follow.
const crowds = [...document.querySelectorAll(".chips.many")].filter((each) => !each.closest(".rare"));
crowds.forEach((crowd, index) => {
  const bringForward = ({ value }) => {
    for (const later of crowds.slice(index + 1)) {
      const same = [...later.children].find((chip) => chip.control.value === value);
      if (same && !same.control.checked) later.prepend(same);
    }
  };
  crowd.querySelectorAll(":checked").forEach(bringForward);
  crowd.addEventListener("change", ({ target }) => target.checked && bringForward(target));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("select") && target.value === " ") target.nextElementSibling.focus();
});
