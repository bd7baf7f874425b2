// Every form works without this. It answers as one types, and opens a figure over the regulation.
"use strict";
(() => {
  const PAUSE = 450;
  const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  // Marks the words that a paragraph has on one side alone, where most of it stays as it was.
  function markChanges(within) {
    const words = (side) => [...side.querySelectorAll(":scope > p")].flatMap((p) => p.textContent.split(" "));
    for (const pair of within.querySelectorAll(".pair")) {
      const sides = [...pair.children], texts = sides.map(words);
      sides.forEach((side, index) => {
        const own = texts[index], other = texts[1 - index];
        const first = own.findIndex((word, at) => word !== other[at]);
        const last = own.findLastIndex((word, at) => word !== other[at + other.length - own.length]);
        const differs = own.map((word, at) => first >= 0 && at >= first && at <= last && (own.length !== other.length || word !== other[at]));
        if (differs.filter(Boolean).length * 2 > own.length) return;
        for (const p of side.querySelectorAll(":scope > p")) {
          const marked = (word) => differs.shift() ? Object.assign(document.createElement("mark"), { textContent: word }) : word;
          p.replaceChildren(...p.textContent.split(" ").flatMap((word) => [" ", marked(word)]).slice(1));
        }
      });
    }
  }

  // One request at a time: what is typed meanwhile is sent when the answer has come.
  function makeLive(form) {
    const parts = [...form.querySelectorAll("[data-part]")];
    let timer, wanted = null, sending = false, edits = 0;

    async function send(action) {
      clearTimeout(timer);
      wanted = action;
      if (sending) return;
      sending = true;
      while (wanted) {
        const body = new URLSearchParams(new FormData(form)), asked = wanted, seen = edits;
        body.set("do", asked);
        wanted = null;
        for (const part of parts) part.setAttribute("aria-busy", "true");
        const answer = await fetch(form.dataset.live, { method: "POST", body }).then(parse, () => null);
        if (seen === edits) show(answer, asked);
      }
      sending = false;
    }

    function show(answer, asked) {
      for (const part of parts) {
        part.replaceChildren(...(answer?.getElementById(part.id)?.childNodes ?? []));
        part.removeAttribute("aria-busy");
      }
      markChanges(form);
      if (!answer?.getElementById(parts[0].id)) {
        const offline = Object.assign(document.createElement("p"), { className: "alert refusal" });
        offline.textContent = form.dataset.offline;
        parts[0].append(answer?.querySelector("[role=alert]") ?? offline);
      }
      if (asked === "try") parts.findLast((part) => part.children.length)?.scrollIntoView({ behavior: "smooth" });
    }

    form.addEventListener("input", (event) => {
      if (!event.target.name) return;
      edits += 1;
      clearTimeout(timer);
      // Nothing is proposed or closed on the strength of an answer to something else.
      for (const button of form.querySelectorAll("[data-part] button[name]")) button.disabled = true;
      if (form.checkValidity()) timer = setTimeout(send, PAUSE, "check");
      else for (const part of parts) (part.replaceChildren(), part.removeAttribute("aria-busy"));
    });
    form.addEventListener("submit", (event) => {
      if (!["try", "check"].includes(event.submitter?.value)) return;
      event.preventDefault();
      if (document.activeElement?.matches("input")) document.activeElement.blur();
      send(event.submitter.value);
    });
    for (const button of form.querySelectorAll("[data-unscripted]")) button.hidden = true;
    return send;
  }

  function makeEditor(form, send) {
    const box = form.elements.text, words = form.querySelector(".words"), search = words.querySelector("input");
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
    const changed = () => box.dispatchEvent(new Event("input", { bubbles: true }));

    function goTo({ line, column, length }) {
      const lines = box.value.split("\n"), letters = [...(lines[line - 1] ?? "")];
      const before = lines.slice(0, line - 1).map((each) => `${each}\n`).join("");
      const offset = (count) => before.length + letters.slice(0, count).join("").length;
      box.setSelectionRange(offset(column - 1), offset(column - 1));
      box.focus(); // which scrolls to a caret, and not to a selection
      box.setSelectionRange(offset(column - 1), offset(column - 1 + Number(length)));
    }

    form.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button?.dataset.line) goTo(button.dataset);
      if (button && "word" in button.dataset) {
        box.setRangeText(button.textContent, box.selectionStart, box.selectionEnd, "end");
        box.focus();
        changed();
      }
    });
    // A phone has no tab key, so a new line keeps the indentation of the last.
    box.addEventListener("beforeinput", (event) => {
      const margin = box.value.slice(0, box.selectionStart).split("\n").at(-1).match(/^ */)[0];
      if (event.inputType !== "insertLineBreak" || !margin) return;
      event.preventDefault();
      box.setRangeText(`\n${margin}`, box.selectionStart, box.selectionEnd, "end");
      changed();
    });
    search.parentElement.hidden = false;
    search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    search.addEventListener("input", () => {
      for (const item of words.querySelectorAll("li")) item.hidden = !plain(item.textContent).includes(plain(search.value));
    });
    box.setSelectionRange(box.value.length, box.value.length);
    if (!form.querySelector("#checked > *")) send("check");
  }

  function openFigures(sheet) {
    document.addEventListener("click", async (event) => {
      if (event.target === sheet && event.clientY < sheet.getBoundingClientRect().top) sheet.close();
      const link = event.target.closest("a.figure, a[data-figure]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const form = (await fetch(link.href).then(parse, () => null))?.getElementById("figure");
      if (!form) return location.assign(link.href);
      sheet.lastElementChild.replaceChildren(form);
      makeLive(form);
      if (!sheet.open) sheet.showModal();
      form.elements.value.focus();
    });
    sheet.addEventListener("click", (event) => event.target.closest("a") && sheet.close());
  }

  markChanges(document);
  for (const form of document.querySelectorAll("form[data-live]")) {
    const send = makeLive(form);
    if (form.id === "editor") makeEditor(form, send);
  }
  for (const sheet of document.querySelectorAll(".sheet")) openFigures(sheet);
})();
