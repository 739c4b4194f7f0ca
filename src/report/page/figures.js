// Drawing what is on the ground.

import { ORIGIN, centreOf, cornersOf, endsOf, isTouch, plus } from "./ground.js";
import { colours, fitText, setFont } from "./pens.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Sighting, Vector } from "./ground.js" */
/** @import { Fields } from "./model.js" */
/** @import { Pen } from "./pens.js" */
/** @typedef {Sighting<{name: string}>} Seen */

/** With more actors in view, only the selected one is named. */
const MOST_NAMED = 40;

/** @param {Pen} pen @param {Atlas} atlas */
function drawGrid(pen, atlas) {
  const step = atlas.gridStep();
  pen.fillStyle = colours.line;
  [atlas.width, atlas.height].forEach((size, axis) => {
    const edge = atlas.centre[axis] - size / 2 / atlas.scale;
    const first = (Math.ceil(edge / step) * step - edge) * atlas.scale;
    for (let line = 0; line <= size / 45; line++) {
      const at = Math.round(first + line * step * atlas.scale);
      if (axis) pen.fillRect(0, at, atlas.width, 1);
      else pen.fillRect(at, 0, 1, atlas.height);
    }
  });
}

/**
 * The outline of some points, as pixels in order.
 * @param {Vector[]} points
 */
function hullOf(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, [...sorted].reverse()].flatMap((run) => {
    /** @type {Vector[]} */
    const side = [];
    for (const [x, y] of run) {
      for (; side.length > 1; side.pop()) {
        const [a, b] = side.slice(-2);
        if ((b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0])) break;
      }
      side.push([x, y]);
    }
    return side.slice(0, -1);
  });
}

/** @param {Pen} pen @param {string} colour @param {number} strength Of what is inside. */
function shade(pen, colour, strength) {
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = 1;
  pen.stroke();
  pen.globalAlpha = strength;
  pen.fill("evenodd");
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {string} text @param {Vector} at @param {string} colour */
function drawLabel(pen, text, [x, y], colour) {
  const fitted = fitText(pen, text, 110);
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = colours.paper;
  pen.strokeText(fitted, x, y);
  pen.fillStyle = colour;
  pen.fillText(fitted, x, y);
}

/** @param {Pen} pen @param {Atlas} atlas @param {Fields} volume @param {Vector} from */
function drawVolume(pen, atlas, volume, from) {
  const [x, y] = atlas.pixelAt(centreOf(volume, from));
  const outline = volume[5] ? [] : hullOf(cornersOf(volume, from).map((point) => atlas.pixelAt(point)));
  pen.beginPath();
  if (volume[5]) pen.arc(x, y, volume[5] * atlas.scale, 0, 2 * Math.PI);
  for (const corner of outline) pen.lineTo(corner[0], corner[1]);
  pen.closePath();
  pen.setLineDash([4, 3]);
  shade(pen, colours.tag, 0.1);
  pen.setLineDash([]);
  const bottom = Math.max(y + volume[5] * atlas.scale, ...outline.map((corner) => corner[1]));
  drawLabel(pen, volume[1], [x, bottom + 8], colours.tag);
}

/** @param {Pen} pen @param {Atlas} atlas @param {Fields} wall */
function drawWall(pen, atlas, wall) {
  const [from, to] = endsOf(wall).map((point) => atlas.pixelAt(point));
  const thickness = Math.max(wall[7] * atlas.scale, 2);
  pen.save();
  pen.translate(from[0], from[1]);
  pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  pen.fillStyle = colours.wall;
  const length = Math.hypot(...plus(to, from, -1));
  pen.fillRect(-thickness / 2, -thickness / 2, length + thickness, thickness);
  pen.restore();
}

/**
 * Calls `draw` with the actor at the origin, and facing along x.
 * @param {Pen} pen @param {Atlas} atlas @param {Seen} it @param {() => void} draw
 */
function drawAt(pen, atlas, { at = ORIGIN, facing }, draw) {
  const [x, y] = atlas.pixelAt(at);
  pen.save();
  pen.translate(x, y);
  pen.rotate(atlas.bearingOf(facing));
  pen.beginPath();
  draw();
  pen.restore();
}

/**
 * What a spawned actor touches.
 * @param {Pen} pen @param {Atlas} atlas @param {Seen} it @param {Fields} shape
 */
function drawTouch(pen, atlas, it, shape) {
  const [radius, inner, , length, width] = shape.slice(1).map((size) => size * atlas.scale);
  const kind = shape[0];
  const half = kind === "cone" ? Math.min(shape[3] / 2, Math.PI) : Math.PI;
  drawAt(pen, atlas, it, () => {
    if (kind === "box") pen.rect(-length / 2, -width / 2, length, width);
    else if (kind === "line") pen.rect(0, -width / 2, length, width);
    else if (kind !== "ring" || inner <= radius) pen.arc(0, 0, radius, -half, half);
    if (half < Math.PI) pen.lineTo(0, 0);
    pen.closePath();
    if (kind === "ring" && inner <= radius) {
      pen.moveTo(inner, 0);
      pen.arc(0, 0, inner, 0, 2 * Math.PI);
    }
    shade(pen, colours[atlas.colourOf(it.look.team)], 0.16);
  });
}

/** @param {Pen} pen @param {Atlas} atlas @param {Seen} it */
function drawTrail(pen, atlas, { trail, look }) {
  const stretches = trail?.() ?? [];
  if (!stretches.length) return;
  pen.beginPath();
  for (const [from, to] of stretches.map((ends) => ends.map((point) => atlas.pixelAt(point)))) {
    pen.moveTo(from[0], from[1]);
    pen.lineTo(to[0], to[1]);
  }
  pen.strokeStyle = colours[atlas.colourOf(look.team)];
  pen.lineWidth = 2;
  pen.globalAlpha = 0.35;
  pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * A body is a disc with a nose, and what has none a dart.
 * @param {Pen} pen @param {Atlas} atlas @param {Seen} it
 */
function drawActor(pen, atlas, it) {
  const { actor, look, facing } = it;
  const size = atlas.sizeOf(look);
  const isFacing = atlas.flatten(facing).some(Boolean);
  drawAt(pen, atlas, it, () => {
    pen.fillStyle = pen.strokeStyle = colours[atlas.colourOf(look.team)];
    pen.lineWidth = 1.5;
    if (look.bodiless) {
      pen.fill(new Path2D(isFacing ? "M6 0L-5 4L-2 0L-5 -4z" : "M4 0L0 4L-4 0L0 -4z"));
    } else if (look.dead) {
      const arm = size * Math.SQRT1_2;
      pen.arc(0, 0, size, 0, 2 * Math.PI);
      pen.stroke();
      pen.stroke(new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`));
    } else {
      pen.arc(0, 0, size, 0, 2 * Math.PI);
      pen.fill();
      if (isFacing) pen.fill(new Path2D(`M${size + 6} 0L${size - 2} 4v-8z`));
    }
    if (actor !== atlas.selected) return;
    pen.beginPath();
    pen.arc(0, 0, size + 3, 0, 2 * Math.PI);
    pen.strokeStyle = colours.cursor;
    pen.stroke();
  });
}

/**
 * The selected actor's comes first, and one that would cover another is left out.
 * @param {Pen} pen @param {Atlas} atlas @param {Seen[]} actors
 */
function drawNames(pen, atlas, actors) {
  const chosen = actors.filter(({ actor }) => actor === atlas.selected);
  const bodies = actors.filter(({ actor, look }) => actor !== atlas.selected && !look.bodiless);
  /** @type {number[][]} */
  const taken = [];
  const named = bodies.length > MOST_NAMED ? chosen : [...chosen, ...bodies];
  for (const { actor, look, at = ORIGIN } of named) {
    const name = actor?.name ?? "";
    const half = Math.min(pen.measureText(name).width, 110) / 2 + 2;
    const [middle, centre] = atlas.pixelAt(at);
    const x = Math.min(Math.max(middle, half), atlas.width - half);
    const near = taken.filter((other) => Math.abs(other[0] - x) <= other[2] + half);
    const y = [1, -1]
      .map((side) => centre + side * (atlas.sizeOf(look) + 11))
      .find((row) => near.every((other) => Math.abs(other[1] - row) > 12));
    if (y === undefined) continue;
    taken.push([x, y, half]);
    drawLabel(pen, name, [x, y], colours.ink);
  }
}

/** @param {Pen} pen @param {Atlas} atlas @param {Seen[]} sightings */
export function drawGround(pen, atlas, sightings) {
  pen.textAlign = "center";
  setFont(pen, 11);
  drawGrid(pen, atlas);
  for (const it of sightings) {
    for (const figure of it.at ? it.look.figures : []) {
      if (figure[0] === "volume") drawVolume(pen, atlas, figure, it.at ?? ORIGIN);
      else if (isTouch(figure)) drawTouch(pen, atlas, it, figure);
    }
  }
  for (const { look } of sightings)
    for (const figure of look.figures) if (figure[0] === "wall") drawWall(pen, atlas, figure);
  const actors = sightings.filter((it) => atlas.hasInView(it));
  for (const it of actors) drawTrail(pen, atlas, it);
  for (const it of actors) if (it.look.bodiless) drawActor(pen, atlas, it);
  for (const it of actors) if (!it.look.bodiless) drawActor(pen, atlas, it);
  drawNames(pen, atlas, actors);
}
