// Keeps the draft of a verse: the words already laid, and those tapped in among them.
"use strict";

(() => {
  let board, position;
  let draft = []; // of {text, isLaid}
  let caret = 0;
  let reason = "";
  let asked = 0;

  const one = (selector) => board.querySelector(selector);
  const all = (selector) => [...board.querySelectorAll(selector)];
  const line = () => draft.map((word) => word.text).join(" ");

  function chip(text, className, label, act) {
    const made = Object.assign(document.createElement("button"), { textContent: text, className, ariaLabel: label });
    made.addEventListener("click", () => {
      const place = [...made.parentElement.children].indexOf(made);
      act();
      show();
      (all(".draft button")[place] ?? one(".draft .rest")).focus({ preventScroll: true });
    });
    return made;
  }

  function show() {
    const labels = one(".draft").dataset;
    const chips = draft.map(({ text, isLaid }, at) => {
      const label = (isLaid ? labels.before : labels.remove).replace("{word}", () => text);
      if (isLaid) return chip(text, "laid", label, () => (caret = at));
      return chip(text, "own", label, () => {
        draft.splice(at, 1);
        caret = at;
      });
    });
    chips.push(chip(draft.length ? "" : labels.empty, "rest", labels.after, () => (caret = draft.length)));
    chips[caret].classList.add("caret");
    one(".draft").replaceChildren(...chips);
    for (const tile of all("[data-word]")) {
      const used = draft.filter((word) => !word.isLaid && word.text === tile.dataset.word).length;
      tile.dataset.left = tile.dataset.held - used;
    }
    for (const each of all("[data-verb]")) each.dataset.move = `${each.dataset.verb} ${line()}`;
    listen();
  }

  async function listen() {
    const [own, sound] = [++asked, one(".sound")];
    const reply = await regimento.ask(`scan:page ${line()}`).catch(() => null);
    if (own !== asked || reply === null) return;
    try {
      sound.innerHTML = JSON.parse(reply).html;
    } catch {
      sound.textContent = reply;
    }
  }

  function add(text) {
    draft.splice(caret++, 0, { text, isLaid: false });
    show();
  }

  function tap({ target }) {
    const tile = target.closest("[data-word]");
    if (!tile) return;
    if (tile.dataset.left > 0) return add(tile.dataset.word);
    const at = draft.findLastIndex((word) => !word.isLaid && word.text === tile.dataset.word);
    draft.splice(at, 1);
    if (at < caret) caret--;
    show();
  }

  function addWild(event) {
    event.preventDefault();
    const field = one(".wild input");
    for (const word of field.value.match(/[^\s[\]*]+/g) ?? []) add(`[${word}]`);
    field.value = "";
  }

  function giveReasons() {
    const field = one(".why-so input");
    const verdicts = all("[data-reasoned]").map((each) => [each, each.dataset.move]);
    const copy = () => {
      reason = field.value;
      for (const [each, move] of verdicts) each.dataset.move = `${move} ${reason}`.trim();
    };
    field.value = reason;
    field.addEventListener("input", copy);
    for (const each of all(".acts button")) each.addEventListener("click", () => (reason = ""));
    copy();
  }

  document.addEventListener("board:drawn", () => {
    board = document.querySelector(".poetic");
    if (one(".why-so")) giveReasons();
    const data = one(".draft")?.dataset;
    if (!data) return;
    if (data.position !== position) {
      position = data.position;
      draft = JSON.parse(data.laid).map((text) => ({ text, isLaid: true }));
      caret = draft.length;
    }
    board.addEventListener("click", tap);
    one(".wild")?.addEventListener("submit", addWild);
    show();
  });
})();
