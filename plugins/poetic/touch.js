// Keeps the draft of a verse: the words already laid, and those tapped in among them.
// What is half written outlasts the others' moves and a reload, since a turn may take days.
"use strict";

(() => {
  const match = document.getElementById("match");
  const KEY = `regimento draft ${match.dataset.address} ${match.dataset.seat}`;
  let board;
  let asked = 0;
  // A word of the draft is {text, isLaid}. A reason goes with the move that has that `number`.
  let { position, draft = [], caret = 0, isSent = false, wild = "", reason = {} } = recall();

  // A browser may refuse to store anything.
  function recall() {
    try {
      return JSON.parse(localStorage.getItem(KEY)) ?? {};
    } catch {
      return {};
    }
  }

  function remember() {
    try {
      if (one(".draft, .proposed")) localStorage.setItem(KEY, JSON.stringify({ position, draft, caret, isSent, wild, reason }));
      else localStorage.removeItem(KEY);
    } catch {}
  }

  const one = (selector) => board.querySelector(selector);
  const all = (selector) => [...board.querySelectorAll(selector)];
  const line = () => draft.map((word) => word.text).join(" ");

  function chip(text, className, label, act) {
    const made = Object.assign(document.createElement("button"), { textContent: text, className, ariaLabel: label });
    made.addEventListener("click", () => {
      const place = [...made.parentElement.children].indexOf(made);
      act();
      isSent = false;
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
    remember();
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
    isSent = false;
    show();
  }

  function tap({ target }) {
    if (target.closest("[data-verb]")) {
      isSent = true;
      return remember();
    }
    const tile = target.closest("[data-word]");
    if (!tile) return;
    if (tile.dataset.left > 0) return add(tile.dataset.word);
    const at = draft.findLastIndex((word) => !word.isLaid && word.text === tile.dataset.word);
    draft.splice(at, 1);
    isSent = false;
    if (at < caret) caret--;
    show();
  }

  function takeWilds() {
    const field = one(".wild input");
    field.value = wild;
    field.addEventListener("input", () => {
      wild = field.value;
      remember();
    });
    field.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const words = wild.match(/[^\s[\]*]+/g) ?? [];
      wild = field.value = "";
      for (const word of words) add(`[${word}]`);
    });
  }

  // Words that were not sent, and are still in the hand, go after what is now on the table.
  function follow(data) {
    const held = new Set(all("[data-word]").map((tile) => tile.dataset.word));
    const isHeld = ({ text }) => (text.startsWith("[") ? one(".wild") : held.has(text));
    const own = isSent ? [] : draft.filter((word) => !word.isLaid && isHeld(word));
    draft = [...JSON.parse(data.laid).map((text) => ({ text, isLaid: true })), ...own];
    caret = draft.length;
    position = data.position;
    isSent = false;
  }

  function giveReasons() {
    const field = one(".why-so input");
    const verdicts = all("[data-reasoned]").map((each) => [each, each.dataset.move]);
    const copy = () => {
      reason = { number, text: field.value };
      for (const [each, move] of verdicts) each.dataset.move = `${move} ${field.value}`.trim();
      remember();
    };
    const { number } = match.dataset;
    field.value = reason.number === number ? reason.text : "";
    field.addEventListener("input", copy);
    copy();
  }

  document.addEventListener("board:drawn", () => {
    board = document.querySelector(".poetic");
    if (one(".why-so")) giveReasons();
    const data = one(".draft")?.dataset;
    if (!data) return remember();
    if (data.position !== position) follow(data);
    board.addEventListener("click", tap);
    if (one(".wild")) takeWilds();
    show();
  });
})();
