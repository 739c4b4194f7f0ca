// Making elements, and drawing at the next frame.

/** How many pixels the pointer may be from what it points at. */
export const NEAR = 5;
export const MOST_LISTED = 200;

/**
 * Names reach the page only through this and the canvas, so they are always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} traits Its class, or its attributes.
 * @param {...(string | Node)} children
 */
export function element(tag, traits, ...children) {
  const made = document.createElement(tag);
  if (typeof traits !== "string")
    for (const [name, value] of Object.entries(traits)) made.setAttribute(name, value);
  else if (traits) made.className = traits;
  made.append(...children);
  return made;
}

/** @param {string} label @param {Record<string, string>} attributes @param {() => void} act */
export function button(label, attributes, act) {
  const made = element("button", attributes, label);
  made.addEventListener("click", act);
  return made;
}

/** @param {string} label @param {...HTMLElement} buttons */
export function buttonGroup(label, ...buttons) {
  return element("span", { class: "group", role: "group", "aria-label": label }, ...buttons);
}

/** @param {string} id @param {string} label @param {() => void} search */
export function searchBox(id, label, search) {
  const made = element("input", { id, type: "search", placeholder: label, "aria-label": label });
  made.addEventListener("input", search);
  return made;
}

/**
 * Has an element act on plain keys, unless they are typed into a box.
 * @param {HTMLElement} target @param {Record<string, () => void>} actions
 */
export function listenToKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const isTyped = event.target instanceof HTMLInputElement && event.target.type === "search";
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!Object.hasOwn(actions, event.key) || isTyped || !isPlain) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
  });
}

/* ---- Tables ---- */

/** @param {string} name @param {string} remark @param {string} value @param {string} className */
export function tableRow(name, remark, value, className = "") {
  const remarks = remark ? [" ", element("span", "faint", remark)] : [];
  return element(
    "tr",
    className,
    element("td", "", element("span", "", name), ...remarks),
    element("td", "", value),
  );
}

/**
 * Puts a formula, if there is one, under the name in a row.
 * @param {HTMLElement} row @param {string | undefined} formula
 */
export function withFormula(row, formula) {
  if (formula) row.firstElementChild?.append(element("div", "formula", formula));
  return row;
}

/** @param {HTMLElement[]} lines */
export function table(lines) {
  const more = lines.length - MOST_LISTED;
  const shown =
    more > 0 ? [...lines.slice(0, MOST_LISTED), tableRow("", `and ${more} more`, "")] : lines;
  return element("table", "", ...shown);
}

/** @param {string} heading @param {HTMLElement[]} lines */
export function section(heading, lines) {
  return lines.length ? [element("h3", "", heading), table(lines)] : [];
}

/* ---- The place of the views ---- */

/**
 * Gives an empty shadow root with the views' style, which no style of the page around it reaches.
 * @param {HTMLElement} host @param {string} style The text of views.css.
 */
export function styledRoot(host, style) {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
  root.replaceChildren();
  return root;
}

/**
 * With no lines, it hides the tip.
 * @param {MouseEvent} event Of an element in a styled root.
 * @param {string[]} lines
 */
export function showTip(event, lines) {
  const root = /** @type {ShadowRoot} */ (/** @type {Node} */ (event.target).getRootNode());
  const tip = root.getElementById("tip") ?? root.appendChild(element("div", { id: "tip" }));
  tip.hidden = !lines.length;
  tip.replaceChildren(...lines.map((line) => element("p", "", line)));
  tip.style.left = tip.style.top = "0";
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${Math.max(Math.min(event.clientX + 14, innerWidth - offsetWidth - 8), 0)}px`;
  tip.style.top = `${Math.max(Math.min(event.clientY + 16, innerHeight - offsetHeight - 8), 0)}px`;
}

/* ---- Frames ---- */

/** @typedef {{draw: () => void}} Drawn */

/** @type {Set<Drawn>} */
const pendingDraws = new Set();

export function drawPending() {
  const parts = [...pendingDraws];
  pendingDraws.clear();
  for (const part of parts) part.draw();
}

/**
 * Has a part drawn at the next frame, once however often it is asked.
 * @param {Drawn} part
 */
export function refresh(part) {
  if (!pendingDraws.size) requestAnimationFrame(drawPending);
  pendingDraws.add(part);
}

/**
 * Draws a part again when an element of it changes size, or the colours change.
 * @param {Drawn} part @param {HTMLElement} room
 */
export function refreshWith(part, room) {
  new ResizeObserver(() => refresh(part)).observe(room);
  // The style sheet gives this a transition on a change of scheme. A listener on the window would
  // keep the part for ever.
  const watch = room.appendChild(element("i", "scheme"));
  watch.addEventListener("transitionend", () => refresh(part));
}
