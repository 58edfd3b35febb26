// Reports "this item was dropped on that target". Python writes the HTML and decides the rest.
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SLACK = 4; // pixels that the mouse may slip during a click

function render({ model, el }) {
  let held = null; // the item that has been picked up
  let press = null; // where the mouse went down, and on which item
  let ghost = null; // the copy that follows the mouse

  el.classList.add("wb-surface");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter and the arrows
  const buttons = () => [...el.querySelectorAll("button")];
  const targetOf = (node) => (el.contains(node) ? node.closest("[data-target]") : null);
  const targetAt = (event) => targetOf(document.elementFromPoint(event.clientX, event.clientY));

  function aim(target) {
    el.querySelector(".wb-aimed")?.classList.remove("wb-aimed");
    if (held) target?.classList.add("wb-aimed");
  }

  function hold(item) {
    held?.removeAttribute("aria-pressed");
    held = item;
    held?.setAttribute("aria-pressed", "true");
    el.classList.toggle("wb-holding", Boolean(held));
    ghost?.remove();
    press = ghost = null;
    aim(null);
  }

  function drop(target) {
    if (target) model.send({ item: held.dataset.item, target: target.dataset.target });
    held.focus({ preventScroll: true });
    hold(null);
  }

  // Enter, Space and a tap all click a button: once to pick up, and once more to put down.
  el.onclick = ({ target: node }) => {
    const item = node.closest("[data-item]");
    if (held) drop(item === held ? null : targetOf(node));
    else hold(item);
  };
  el.onkeydown = (event) => {
    if (event.key === "Escape") hold(null);
    else if (event.key in ARROWS) {
      const all = buttons();
      all.at((all.indexOf(event.target) + ARROWS[event.key]) % all.length).focus();
      event.preventDefault();
    }
  };
  el.addEventListener("focusin", (event) => aim(targetOf(event.target)));

  el.onpointerdown = (event) => {
    const item = event.target.closest("[data-item]");
    const drags = item && event.button === 0 && event.pointerType !== "touch"; // fingers scroll
    press = drags ? { item, x: event.clientX, y: event.clientY } : null;
  };
  el.onpointermove = (event) => {
    const slip = press && Math.hypot(event.clientX - press.x, event.clientY - press.y);
    if (event.buttons && slip > SLACK) {
      hold(press.item);
      ghost = document.body.appendChild(held.cloneNode(true));
      ghost.classList.add("wb-ghost");
      el.setPointerCapture(event.pointerId);
    }
    if (ghost) ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    if (held) aim(targetAt(event));
  };
  el.onpointerup = (event) => (ghost ? drop(targetAt(event)) : (press = null));
  el.onpointercancel = () => hold(null);

  function draw() {
    const focused = el.contains(document.activeElement) && document.activeElement;
    const scrolled = el.querySelector(".wb-scroll")?.scrollTop;
    hold(null);
    el.innerHTML = model.get("html");
    el.querySelector(".wb-scroll")?.scrollTo(0, scrolled);
    if (!focused) return;
    const same = buttons().find((button) => button.dataset.item === focused.dataset.item);
    (same ?? buttons()[0])?.focus({ preventScroll: true });
  }
  model.on("change:html", draw);
  draw();
  return () => hold(null);
}

export default { render };
