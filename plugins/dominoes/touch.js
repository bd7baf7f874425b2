// What a tap on an end does when it is not simply a move: ask which way, or let the rules refuse.
"use strict";

(() => {
  const all = (selector) => [...document.querySelectorAll(`.dominoes ${selector}`)];

  function tapEnd(event) {
    const end = event.target.closest("[data-end]");
    if (!end) return;
    const tile = regimento.picked;
    const ways = all(".ways").find(({ dataset }) => dataset.tile === tile && dataset.at === end.dataset.end);
    if (ways) {
      event.preventDefault();
      for (const each of all(".ways")) each.hidden = each !== ways;
      ways.querySelector("button").focus();
    } else if (tile === null) {
      (all(".rack .fits")[0] ?? all(".rack button")[0])?.focus();
    } else if (!end.classList.contains("reachable")) {
      regimento.send(`play ${tile} ${end.dataset.end}`);
    }
  }

  function bringIntoSight(element) {
    if (!element) return;
    const felt = all(".felt")[0];
    const [inner, outer] = [element, felt].map((each) => each.getBoundingClientRect());
    felt.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }

  document.addEventListener("board:drawn", () => {
    document.querySelector(".dominoes").addEventListener("click", tapEnd);
    bringIntoSight(all(".newest")[0]);
  });

  document.addEventListener("board:picked", ({ detail: tile }) => {
    for (const each of all(".ways")) each.hidden = true;
    for (const each of all("[data-pick]")) each.ariaPressed = each.dataset.pick === tile;
    bringIntoSight(all(".felt .reachable")[0]);
    if (document.activeElement.matches(".picked:focus-visible")) all(".ends .reachable")[0]?.focus();
  });
})();
