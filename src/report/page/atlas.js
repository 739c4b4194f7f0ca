// How the ground is laid on the map, and the colours of its teams.

import { plus } from "./ground.js";
import { TEAM_COLOURS, roundStep } from "./pens.js";

/** @import { Look, Sighting, Vector } from "./ground.js" */

/**
 * @typedef {object} Terrain
 * @property {"y" | "z"} up
 * @property {{low: Vector, high: Vector}} bounds What the map fits.
 * @property {Map<number, string>} teams Their names, by id.
 */

const LEAST_BODY = 5;

export class Atlas {
  /** The axis of the world that runs up and down the map. */
  axis = 2;
  isFlipped = false;
  /** What is at the middle, in the map's two axes, and pixels to a unit. */
  centre = [0, 0];
  scale = 1;
  /** It fits the whole ground until it is panned or zoomed. */
  fitted = true;
  width = 0;
  height = 0;
  /** @type {{name: string} | undefined} */
  selected;
  /** @type {Terrain | undefined} */
  terrain;
  /** @type {Map<number, string>} */
  #colours = new Map();

  /**
   * A team that is named for a colour has that one, and the others take the rest in turn.
   * @param {Terrain} terrain
   */
  setTerrain(terrain) {
    this.terrain = terrain;
    this.axis = terrain.up === "z" ? 1 : 2;
    const names = [...terrain.teams.values()].map((name) => name.toLowerCase());
    const spare = TEAM_COLOURS.filter((colour) => !names.includes(colour));
    const rest = spare.length ? spare : TEAM_COLOURS;
    let turn = 0;
    const pick = (/** @type {string} */ name) =>
      TEAM_COLOURS.includes(name) ? name : rest[turn++ % rest.length];
    this.#colours = new Map([...terrain.teams.keys()].map((team, i) => [team, pick(names[i])]));
  }

  /** @param {number} team */
  colourOf(team) {
    return this.#colours.get(team) ?? "faint";
  }

  /** 1 if the vertical axis grows downward. Unflipped, it is a right-handed world from above. */
  get sign() {
    return (this.axis === 1) === this.isFlipped ? 1 : -1;
  }

  /** @param {Vector} vector */
  flatten(vector) {
    return [vector[0], this.sign * vector[this.axis]];
  }

  /** @param {Vector} point */
  pixelAt(point) {
    const [x, y] = plus(this.flatten(point), this.centre, -1);
    return [this.width / 2 + x * this.scale, this.height / 2 + y * this.scale];
  }

  /**
   * With no facing it looks along x.
   * @param {Vector} facing
   */
  bearingOf(facing) {
    const [x, y] = this.flatten(facing);
    return x || y ? Math.atan2(y, x) : 0;
  }

  /** @param {Look} look */
  sizeOf(look) {
    return Math.max(look.radius * this.scale, LEAST_BODY);
  }

  gridStep() {
    return roundStep(45 / this.scale);
  }

  /** @param {Sighting<unknown>} it */
  hasInView({ actor, look, at }) {
    if (!actor || !at) return false;
    const [x, y] = this.pixelAt(at);
    const margin = this.sizeOf(look) + 6;
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    if (!this.fitted || !this.terrain) return;
    const { bounds } = this.terrain;
    const [low, high] = [this.flatten(bounds.low), this.flatten(bounds.high)];
    const [across, down] = plus(high, low, -1).map(Math.abs);
    this.centre = plus(low, high).map((part) => part / 2);
    const border = Math.min(70, width / 3, height / 3);
    const scale = Math.min((width - border) / across, (height - border) / down);
    this.scale = scale > 0 && scale < Infinity ? scale : 20;
  }

  /** @param {Vector} pixels How far the ground moves. */
  pan(pixels) {
    this.centre = plus(this.centre, pixels, -1 / this.scale);
    this.fitted = false;
  }

  /** @param {number} factor @param {Vector} offset From the middle, of the pixel that stays. */
  zoom(factor, offset = [0, 0]) {
    const scale = Math.min(Math.max(this.scale * factor, 1e-40), 1e7);
    this.centre = plus(this.centre, offset, 1 / this.scale - 1 / scale);
    this.scale = scale;
    this.fitted = false;
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.centre = [this.centre[0], -this.centre[1]];
  }
}
