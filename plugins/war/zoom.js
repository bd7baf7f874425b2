// Zooms and pans the map: by its buttons, by dragging and pinching, and by Ctrl with the wheel.
"use strict";

(() => {
  const MOST = 4;
  const SLACK = 8; // pixels that a finger may slip in a tap
  const view = { x: 0, y: 0, scale: 1 }; // It outlasts the map's element.
  const fingers = new Map();
  let map, width, height, slipped;

  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
  const unitsPerPixel = () => 1 / map.getScreenCTM().a;

  function show() {
    view.x = clamp(view.x, 0, width - width / view.scale);
    view.y = clamp(view.y, 0, height - height / view.scale);
    map.setAttribute("viewBox", [view.x, view.y, width / view.scale, height / view.scale].join(" "));
    map.classList.toggle("zoomed", view.scale > 1.01);
  }

  function middleOf(element) {
    const box = element.getBoundingClientRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  function pan(x, y) {
    view.x -= x * unitsPerPixel();
    view.y -= y * unitsPerPixel();
    show();
  }

  function zoom(factor, about) {
    const fixed = new DOMPoint(about.x, about.y).matrixTransform(map.getScreenCTM().inverse());
    const scale = clamp(view.scale * factor, 1, MOST);
    view.x = fixed.x - ((fixed.x - view.x) * view.scale) / scale;
    view.y = fixed.y - ((fixed.y - view.y) * view.scale) / scale;
    view.scale = scale;
    show();
  }

  function centre(land) {
    const [from, to] = [middleOf(land), middleOf(map)];
    pan(to.x - from.x, to.y - from.y);
  }

  function drag(event) {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    if (!slipped && fingers.size === 1 && apart(before, now) < SLACK) return;
    slipped = true;
    fingers.set(event.pointerId, now);
    const other = [...fingers.values()].find((each) => each !== now);
    if (other) zoom(apart(now, other) / Math.max(1, apart(before, other)), other);
    else pan(now.x - before.x, now.y - before.y);
  }

  addEventListener("pointermove", drag);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => {
      fingers.delete(event.pointerId);
      if (!fingers.size) setTimeout(() => (slipped = false)); // after the click that ends a drag
    });
  }

  document.addEventListener("board:drawn", () => {
    map = document.querySelector(".war .map > svg");
    ({ width, height } = map.viewBox.baseVal);
    map.style.aspectRatio = `${width} / ${height}`;
    show();
    map.addEventListener("pointerdown", (event) => {
      fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    // One finger on the whole map scrolls the page. Any other gesture is not the browser's.
    map.addEventListener("touchmove", (event) => {
      if (event.touches.length > 1 || map.classList.contains("zoomed")) event.preventDefault();
    }, { passive: false });
    map.addEventListener("click", (event) => slipped && event.stopPropagation(), true);
    map.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / 200), { x: event.clientX, y: event.clientY });
    }, { passive: false });
    map.parentElement.addEventListener("focusin", ({ target }) => {
      if (target.matches("[data-land]:focus-visible")) centre(target);
    });
    for (const button of document.querySelectorAll(".war [data-zoom]")) {
      button.addEventListener("click", () => {
        zoom(Number(button.dataset.zoom), middleOf(map));
        const chosen = map.querySelector(".origin");
        if (chosen) centre(chosen);
      });
    }
  });
})();
