// What is on the ground at a moment, from the report's records. map.js draws it.
//
//   place     actor, held, x, y, z, facing x, y, z, velocity x, y, z?, seconds of a stride?
//             The actor's last course ended at the time `held`. With no more, it is nowhere.
//   look      actor, team, owner, template, radius, bodiless, dead, figure...
//             The actor 0 is the world. A figure is one of:
//               [wall, x, y, z, x, y, z, thickness]
//               [volume, name, x, y, z, radius, the three sides of a box as x, y, z each?]
//               [sphere | cone | box | line | ring, radius, inner radius, angle, length, width]
//   unmapped  The map has had its share of the report, and ends here.

import { NEVER, countReached, isReached } from "./moments.js";

/** @import { Fields, Lane, Model } from "./model.js" */
/** @import { Moment } from "./moments.js" */

/**
 * @typedef {number[]} Vector Of three numbers in the world, or of two on the map.
 * @typedef {Moment & {at?: Vector, facing: Vector, velocity: Vector, stride: number,
 *     until: number}} Course
 * @typedef {{team: number, owner?: {name: string}, template: string, radius: number,
 *     bodiless: boolean, dead: boolean, figures: Fields[]}} Look A volume has its name as text.
 * @typedef {{lane?: Lane, courses: Course[], looks: (Moment & Look)[]}} Piece An actor, or the world.
 */

/**
 * With no `actor` it is the world's own. `trail` gives stretches of where it has been lately.
 * @template Actor
 * @typedef {{actor?: Actor, look: Look, at?: Vector, facing: Vector, trail?: () => Vector[][]}} Sighting
 */

export const ORIGIN = [0, 0, 0];
const TRAIL_SECONDS = 0.5;

/** @param {Vector} a @param {Vector} b @param {number} times */
export function plus(a, b, times = 1) {
  return a.map((part, axis) => part + times * b[axis]);
}

/** @param {Course} course @param {number} time */
function positionOn({ at, velocity, stride, time: since, until }, time) {
  const elapsed = Math.max(Math.min(time, until) - since, 0);
  return at && plus(at, velocity, stride ? stride * Math.floor(elapsed / stride + 1e-3) : elapsed);
}

/** @template {Moment} T @param {T[]} moments @param {Moment} cursor */
function latest(moments, cursor) {
  return /** @type {T | undefined} */ (moments[countReached(moments, cursor) - 1]);
}

/** @param {Fields} figure */
export function isTouch([kind]) {
  return kind !== "wall" && kind !== "volume";
}

/** @param {Fields} wall */
export function endsOf(wall) {
  return [wall.slice(1, 4), wall.slice(4, 7)];
}

/** @param {Fields} volume @param {Vector} from Where its holder is. */
export function centreOf(volume, from) {
  return plus(from, volume.slice(2, 5));
}

/** @param {Fields} volume @param {Vector} from */
export function cornersOf(volume, from) {
  let corners = [centreOf(volume, from)];
  for (let first = 6; first < volume.length; first += 3) {
    const side = volume.slice(first, first + 3);
    corners = corners.flatMap((corner) => [plus(corner, side, -0.5), plus(corner, side, 0.5)]);
  }
  return corners;
}

export class Ground {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** @type {Map<Lane | undefined, Piece>} */
    this.pieces = new Map();
    /** @type {Set<number>} In the order in which they were first seen. */
    this.teams = new Set();
    /** @type {Moment} */
    this.end = NEVER;
  }

  /** @param {Lane | undefined} lane */
  pieceOf(lane) {
    const piece = this.pieces.get(lane) ?? { lane, courses: [], looks: [] };
    this.pieces.set(lane, piece);
    return piece;
  }

  /**
   * An actor's first records follow the notices of its making, and are to be seen with those.
   * @param {Lane | undefined} lane @param {Moment[]} earlier
   */
  momentFor(lane, earlier) {
    const { now } = this.model;
    return !earlier.length && lane?.born?.time === now.time ? lane.born : now;
  }

  /** @param {Lane} lane @param {Fields} record */
  readPlace(lane, [, , held, ...numbers]) {
    const { courses } = this.pieceOf(lane);
    const { time, order } = this.momentFor(lane, courses);
    if (courses.length) courses[courses.length - 1].until = held;
    const [at, facing = ORIGIN, velocity = ORIGIN] = [0, 3, 6].map((first) =>
      first < numbers.length ? numbers.slice(first, first + 3) : undefined,
    );
    courses.push({ time, order, at, facing, velocity, stride: numbers[9] ?? 0, until: Infinity });
  }

  /** @param {Lane | undefined} lane @param {Fields} record */
  readLook(lane, [, , team, owner, template, radius, bodiless, dead, ...figures]) {
    const { looks } = this.pieceOf(lane);
    const { time, order } = this.momentFor(lane, looks);
    if (team) this.teams.add(team);
    if (lane) lane.bodiless = Boolean(bodiless);
    looks.push({
      time,
      order,
      team,
      owner: this.model.lanesById.get(owner),
      template: this.model.strings[template],
      radius,
      bodiless: Boolean(bodiless),
      dead: Boolean(dead),
      figures: figures.map((figure) =>
        figure[0] === "volume" ? ["volume", this.model.strings[figure[1]], ...figure.slice(2)] : figure,
      ),
    });
  }

  /** @param {Moment} cursor @returns {Sighting<Lane>[]} */
  sightings(cursor) {
    if (cursor.time > this.end.time) return [];
    const seen = [];
    for (const piece of this.pieces.values()) {
      if (piece.lane?.gone && isReached(piece.lane.gone, cursor)) continue;
      const look = latest(piece.looks, cursor);
      const course = look && latest(piece.courses, cursor);
      const at = piece.lane ? course && positionOn(course, cursor.time) : ORIGIN;
      const trail = () => this.trail(piece, cursor);
      if (look) seen.push({ actor: piece.lane, look, at, facing: course?.facing ?? ORIGIN, trail });
    }
    return seen;
  }

  /**
   * Where it has been lately, as stretches with no jump in them.
   * @param {Piece} piece @param {Moment} cursor
   */
  trail({ courses }, cursor) {
    const stretches = [];
    const from = cursor.time - TRAIL_SECONDS;
    /** @type {Vector | undefined} Where the course after this began, if it came with no jump. */
    let next;
    for (let i = countReached(courses, cursor); i-- && (next || courses[i].until >= from);) {
      const course = courses[i];
      const [start, end] = [positionOn(course, from), next ?? positionOn(course, cursor.time)];
      if (start && end) stretches.push([start, end]);
      next = course.velocity !== ORIGIN && course.time > from ? course.at : undefined;
    }
    return stretches;
  }

  /**
   * The least and the greatest corner of the whole fight. What has no body may fly far off, and so
   * is best left out. Undefined if there is nothing.
   * @param {boolean} withFlights
   */
  bounds(withFlights) {
    const low = [Infinity, Infinity, Infinity];
    const high = [-Infinity, -Infinity, -Infinity];
    const include = (/** @type {Vector | undefined} */ point, reach = 0) =>
      point?.forEach((part, axis) => {
        low[axis] = Math.min(low[axis], part - reach);
        high[axis] = Math.max(high[axis], part + reach);
      });
    const end = Math.min(this.end.time, this.model.end.time);
    for (const { lane, courses, looks } of this.pieces.values()) {
      const stays = courses.every((course) => course.velocity === ORIGIN);
      const counts = withFlights || !lane?.bodiless || stays;
      for (const course of counts ? courses : []) {
        const look = latest(looks, course);
        const touch = look?.figures.find(isTouch) ?? [];
        const reach = Math.max(look?.radius ?? 0, touch[1] ?? 0, touch[4] ?? 0);
        include(course.at, reach);
        include(positionOn(course, end), reach);
      }
      for (const look of looks) {
        const from = lane ? latest(courses, look)?.at : ORIGIN;
        for (const figure of look.figures) {
          if (figure[0] === "wall") for (const point of endsOf(figure)) include(point, figure[7]);
          if (figure[0] === "volume" && from)
            for (const point of cornersOf(figure, from)) include(point, figure[5]);
        }
      }
    }
    return low[0] < Infinity ? { low, high } : undefined;
  }

  /** Whether the actors are spread over the xy plane, as in a 2D game that has not said so. */
  looksFlat() {
    const pieces = [...this.pieces.values()];
    const points = pieces.flatMap(({ courses }) => courses.flatMap(({ at }) => (at ? [at] : [])));
    const hasWall = pieces.some(({ looks }) =>
      looks.some(({ figures }) => figures.some(([kind]) => kind === "wall")),
    );
    const starts = pieces.flatMap(({ lane, courses }) => (lane?.bodiless ? [] : courses[0] ?? []));
    return (
      !hasWall &&
      points.every((point) => point[2] === points[0][2]) &&
      starts.some(({ at }) => at?.[1] !== starts[0].at?.[1])
    );
  }
}
