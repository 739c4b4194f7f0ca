// The map from above. It shows the sightings that it is given, of a report or of a live game.

import { Atlas } from "./atlas.js";
import { drawGround } from "./figures.js";
import { ORIGIN, plus } from "./ground.js";
import {
  NEAR,
  button,
  buttonGroup,
  element,
  listenToKeys,
  refresh,
  refreshWith,
  showTip,
} from "./parts.js";
import { TEAM_COLOURS, penFor } from "./pens.js";
import { numberText } from "./words.js";

/** @import { Terrain } from "./atlas.js" */
/** @import { Sighting, Vector } from "./ground.js" */

const MAP_HELP =
  "Map. The arrow keys pan, + and - zoom, 0 fits, and Enter chooses the next actor in view.";
const PAN_PIXELS = 40;

/** @template {{name: string}} Actor They are compared by identity. */
export class MapView {
  atlas = new Atlas();
  canvas = element("canvas", { id: "map", "aria-hidden": "true" });
  /** Words over the map, for when it has nothing to show. */
  banner = element("p", { id: "map-end", class: "bad" });
  #room = element(
    "div",
    { id: "map-room", tabindex: "0", role: "group", "aria-label": MAP_HELP },
    this.canvas,
    this.banner,
  );
  #scale = element("span", { id: "map-scale", class: "faint" });
  #teams = element("div", { id: "map-teams", class: "faint" });
  /** @type {Sighting<Actor>[]} */
  #sightings = [];
  #select;

  /** @param {{select: (actor: Actor) => void}} host */
  constructor({ select }) {
    const { atlas } = this;
    this.#select = select;
    const change = (/** @type {() => unknown} */ act) => () => {
      act();
      refresh(this);
    };
    const fit = change(() => (atlas.fitted = true));
    const flip = change(() => atlas.flip());
    const pan = (/** @type {Vector} */ way) => change(() => atlas.pan(plus([0, 0], way, PAN_PIXELS)));
    /** More can be added. */
    this.buttons = buttonGroup(
      "View of the map",
      button("Fit", { id: "map-fit", title: "Show the whole ground" }, fit),
      button("Flip", { id: "map-flip", title: "Turn the map's vertical axis round" }, flip),
    );
    this.element = element(
      "section",
      { id: "map-panel", "aria-label": "Map from above" },
      element("div", "bar", this.#scale, element("span", "gap"), this.buttons),
      this.#room,
      this.#teams,
    );
    listenToKeys(this.#room, {
      ArrowLeft: pan([1, 0]),
      ArrowRight: pan([-1, 0]),
      ArrowUp: pan([0, 1]),
      ArrowDown: pan([0, -1]),
      "+": change(() => atlas.zoom(1.5)),
      "=": change(() => atlas.zoom(1.5)),
      "-": change(() => atlas.zoom(1 / 1.5)),
      0: fit,
      Enter: () => this.#selectNext(),
    });
    this.#listenToPointer();
    refreshWith(this, this.#room);
  }

  /** @param {Terrain} terrain */
  setGround(terrain) {
    this.atlas.setTerrain(terrain);
    const keys = [...terrain.teams].slice(0, TEAM_COLOURS.length).map(([team, name]) => {
      const key = element("i", "key team");
      key.style.background = `var(--${this.atlas.colourOf(team)})`;
      return element("span", "", key, name);
    });
    this.#teams.replaceChildren(...keys);
    refresh(this);
  }

  /** @param {Sighting<Actor>[]} sightings @param {Actor} [selected] */
  show(sightings, selected) {
    this.#sightings = sightings;
    this.atlas.selected = selected;
    this.draw();
  }

  draw() {
    const { atlas } = this;
    const { clientWidth, clientHeight } = this.#room;
    if (!clientWidth) return;
    atlas.resize(clientWidth, clientHeight);
    drawGround(penFor(this.canvas, clientWidth, clientHeight), atlas, this.#sightings);
    const vertical = `${"xyz"[atlas.axis]} ${atlas.sign > 0 ? "\u2193" : "\u2191"}`;
    this.#scale.textContent = `x \u2192 ${vertical} \u00b7 grid ${numberText(atlas.gridStep())}`;
  }

  #selectNext() {
    const seen = this.#sightings.filter((it) => this.atlas.hasInView(it));
    const next = seen.at((seen.findIndex((it) => it.actor === this.atlas.selected) + 1) % seen.length);
    if (next?.actor) this.#select(next.actor);
  }

  /** @param {MouseEvent} event */
  #sightingUnder({ offsetX, offsetY }) {
    const { atlas } = this;
    const distance = (/** @type {Sighting<Actor>} */ { at = ORIGIN }) =>
      Math.hypot(...plus(atlas.pixelAt(at), [offsetX, offsetY], -1));
    return this.#sightings
      .filter((it) => atlas.hasInView(it) && distance(it) <= atlas.sizeOf(it.look) + NEAR)
      .sort((a, b) => distance(a) - distance(b))
      .at(0);
  }

  /** @param {Sighting<Actor>} it */
  #linesAbout({ actor, look, at = ORIGIN }) {
    const { selected, terrain } = this.atlas;
    const from = selected && this.#sightings.find((it) => it.actor === selected)?.at;
    const apart = from && Math.hypot(...plus(at, from, -1));
    const remarks = [
      look.template,
      terrain?.teams.get(look.team),
      look.owner ? `owned by ${look.owner.name}` : "",
      look.dead ? "dead" : "",
    ];
    return [
      actor?.name ?? "",
      remarks.filter(Boolean).join(", "),
      `at ${at.map((part) => numberText(Math.round(part * 1000) / 1000, 5)).join(", ")}`,
      apart ? `${numberText(apart, 4)} from ${selected?.name}` : "",
    ].filter(Boolean);
  }

  #listenToPointer() {
    const { canvas, atlas } = this;
    /** @type {{last: Vector, moved: boolean} | undefined} */
    let drag;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      drag = { last: [event.clientX, event.clientY], moved: false };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      const here = [event.clientX, event.clientY];
      const way = plus(here, drag?.last ?? here, -1);
      if (drag && (drag.moved ||= Math.hypot(...way) > 3)) {
        drag.last = here;
        atlas.pan(way);
        refresh(this);
      }
      const under = drag?.moved ? undefined : this.#sightingUnder(event);
      const resting = under ? "pointer" : "grab";
      canvas.style.cursor = drag?.moved ? "grabbing" : resting;
      showTip(event, under ? this.#linesAbout(under) : []);
    });
    canvas.addEventListener("pointerup", (event) => {
      const actor = drag && !drag.moved && this.#sightingUnder(event)?.actor;
      if (actor) this.#select(actor);
      drag = undefined;
    });
    canvas.addEventListener("pointercancel", () => (drag = undefined));
    canvas.addEventListener("pointerleave", (event) => showTip(event, []));
    const zoom = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const offset = [event.offsetX - atlas.width / 2, event.offsetY - atlas.height / 2];
      atlas.zoom(Math.exp((-event.deltaY * (event.deltaMode ? 30 : 1)) / 300), offset);
      refresh(this);
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }
}
