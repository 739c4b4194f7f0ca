// The map from above, at the cursor.

const TEAM_COLOURS = ["blue", "red", "green", "purple", "yellow", "cyan", "pink", "brown"];
const LEAST_BODY = 5;
const TRAIL_SECONDS = 0.5;
/** With more actors in view, only the selected one is named. */
const MOST_NAMED = 40;

const ground = model.ground;
const teamOrder = [...ground.teams];
const teamNames = new Map(data.teams.map(([team, name]) => [team, data.strings[name]]));

const atlas = {
  /** The axis of the world that runs up and down the map, and whether it grows downward. */
  axis: data.up === "z" || ground.looksFlat() ? 1 : 2,
  sign: 1,
  /** What is at the middle, in the map's two axes, and pixels to a unit. */
  centre: [0, 0],
  scale: 1,
  /** It fits the whole fight until it is panned or zoomed. */
  fitted: true,
  width: 0,
  height: 0,
  /** @type {Sighting[]} */
  seen: [],
};
// From above, in a right-handed world.
atlas.sign = atlas.axis === 1 ? -1 : 1;

const mapBounds = ground.bounds(false) ?? ground.bounds(true);

/** @param {number} team */
function teamName(team) {
  return teamNames.get(team) ?? `team ${team < 2 ** 31 ? team : `#${teamOrder.indexOf(team) + 1}`}`;
}

/** A team that is named for a colour has that one, and the others take the rest in turn. */
function chooseTeamColours() {
  const names = teamOrder.map((team) => teamName(team).toLowerCase());
  const spare = TEAM_COLOURS.filter((colour) => !names.includes(colour));
  const rest = spare.length ? spare : TEAM_COLOURS;
  let turn = 0;
  const colourOf = (/** @type {string} */ name) =>
    TEAM_COLOURS.includes(name) ? name : rest[turn++ % rest.length];
  return new Map(teamOrder.map((team, index) => [team, colourOf(names[index])]));
}

const teamColours = chooseTeamColours();

/** @param {number} team */
function teamColourName(team) {
  return teamColours.get(team) ?? "faint";
}

/** @param {Vector} vector */
function flatten(vector) {
  return [vector[0], atlas.sign * vector[atlas.axis]];
}

/** @param {Vector} point */
function pixelAt(point) {
  const [x, y] = plus(flatten(point), atlas.centre, -1);
  return [atlas.width / 2 + x * atlas.scale, atlas.height / 2 + y * atlas.scale];
}

/**
 * With no facing it looks along x.
 * @param {Vector} facing
 */
function bearingOf(facing) {
  const [x, y] = flatten(facing);
  return x || y ? Math.atan2(y, x) : 0;
}

function fitMap() {
  if (!mapBounds) return;
  const [low, high] = [flatten(mapBounds.low), flatten(mapBounds.high)];
  const [across, down] = plus(high, low, -1).map(Math.abs);
  atlas.centre = plus(low, high).map((part) => part / 2);
  const scale = Math.min((atlas.width - 70) / across, (atlas.height - 70) / down);
  atlas.scale = scale > 0 && scale < Infinity ? scale : 20;
}

/* ---- Drawing ---- */

/** @param {Pen} pen */
function drawGrid(pen) {
  const step = roundStep(45 / atlas.scale);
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
  const vertical = `${"xyz"[atlas.axis]} ${atlas.sign > 0 ? "\u2193" : "\u2191"}`;
  byId("map-scale").textContent = `x \u2192 ${vertical} \u00b7 grid ${numberText(step)}`;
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

/** @param {Pen} pen @param {any[]} volume @param {Vector} from */
function drawVolume(pen, volume, from) {
  const [x, y] = pixelAt(centreOf(volume, from));
  const outline = volume[5] ? [] : hullOf(cornersOf(volume, from).map(pixelAt));
  pen.beginPath();
  if (volume[5]) pen.arc(x, y, volume[5] * atlas.scale, 0, 2 * Math.PI);
  for (const corner of outline) pen.lineTo(corner[0], corner[1]);
  pen.closePath();
  pen.setLineDash([4, 3]);
  shade(pen, colours.tag, 0.1);
  pen.setLineDash([]);
  const bottom = Math.max(y + volume[5] * atlas.scale, ...outline.map((corner) => corner[1]));
  drawLabel(pen, model.strings[volume[1]], [x, bottom + 8], colours.tag);
}

/** @param {Pen} pen @param {any[]} wall */
function drawWall(pen, wall) {
  const [from, to] = endsOf(wall).map(pixelAt);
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
 * @param {Pen} pen @param {Sighting} it @param {() => void} draw
 */
function drawAt(pen, { at = ORIGIN, facing }, draw) {
  const [x, y] = pixelAt(at);
  pen.save();
  pen.translate(x, y);
  pen.rotate(bearingOf(facing));
  pen.beginPath();
  draw();
  pen.restore();
}

/**
 * What a spawned actor touches.
 * @param {Pen} pen @param {Sighting} it @param {any[]} shape
 */
function drawTouch(pen, it, shape) {
  const [radius, inner, , length, width] = shape.slice(1).map((size) => size * atlas.scale);
  const kind = shape[0];
  const half = kind === "cone" ? Math.min(shape[3] / 2, Math.PI) : Math.PI;
  drawAt(pen, it, () => {
    if (kind === "box") pen.rect(-length / 2, -width / 2, length, width);
    else if (kind === "line") pen.rect(0, -width / 2, length, width);
    else if (kind !== "ring" || inner <= radius) pen.arc(0, 0, radius, -half, half);
    if (half < Math.PI) pen.lineTo(0, 0);
    pen.closePath();
    if (kind === "ring" && inner <= radius) {
      pen.moveTo(inner, 0);
      pen.arc(0, 0, inner, 0, 2 * Math.PI);
    }
    shade(pen, colours[teamColourName(it.look.team)], 0.16);
  });
}

/** @param {Pen} pen @param {Sighting} it */
function drawTrail(pen, { piece, look }) {
  const stretches = ground.trail(piece, view.cursor, TRAIL_SECONDS);
  if (!stretches.length) return;
  pen.beginPath();
  for (const [from, to] of stretches.map((ends) => ends.map(pixelAt))) {
    pen.moveTo(from[0], from[1]);
    pen.lineTo(to[0], to[1]);
  }
  pen.strokeStyle = colours[teamColourName(look.team)];
  pen.lineWidth = 2;
  pen.globalAlpha = 0.35;
  pen.stroke();
  pen.globalAlpha = 1;
}

/** @param {Look} look */
function sizeOf(look) {
  return Math.max(look.radius * atlas.scale, LEAST_BODY);
}

/**
 * A body is a disc with a nose, and what has none a dart.
 * @param {Pen} pen @param {Sighting} it
 */
function drawActor(pen, it) {
  const { piece, look, facing } = it;
  const size = sizeOf(look);
  const isFacing = flatten(facing).some(Boolean);
  drawAt(pen, it, () => {
    pen.fillStyle = pen.strokeStyle = colours[teamColourName(look.team)];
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
    if (piece.lane !== view.lane) return;
    pen.beginPath();
    pen.arc(0, 0, size + 3, 0, 2 * Math.PI);
    pen.strokeStyle = colours.cursor;
    pen.stroke();
  });
}

/**
 * The selected actor's comes first, and one that would cover another is left out.
 * @param {Pen} pen @param {Sighting[]} actors
 */
function drawNames(pen, actors) {
  const chosen = actors.filter(({ piece }) => piece.lane === view.lane);
  const bodies = actors.filter(({ piece, look }) => piece.lane !== view.lane && !look.bodiless);
  /** @type {number[][]} */
  const taken = [];
  const named = bodies.length > MOST_NAMED ? chosen : [...chosen, ...bodies];
  for (const { piece, look, at = ORIGIN } of named) {
    const name = piece.lane?.name ?? "";
    const half = Math.min(pen.measureText(name).width, 110) / 2 + 2;
    const [middle, centre] = pixelAt(at);
    const x = Math.min(Math.max(middle, half), atlas.width - half);
    const near = taken.filter((other) => Math.abs(other[0] - x) <= other[2] + half);
    const y = [1, -1]
      .map((side) => centre + side * (sizeOf(look) + 11))
      .find((row) => near.every((other) => Math.abs(other[1] - row) > 12));
    if (y === undefined) continue;
    taken.push([x, y, half]);
    drawLabel(pen, name, [x, y], colours.ink);
  }
}

/** @param {Sighting} it */
function isActorInView({ piece, look, at }) {
  if (!piece.lane || !at) return false;
  const [x, y] = pixelAt(at);
  const margin = sizeOf(look) + 6;
  return x > -margin && y > -margin && x < atlas.width + margin && y < atlas.height + margin;
}

function drawMap() {
  if (!mapBounds) return;
  atlas.width = byId("map-room").clientWidth;
  atlas.height = byId("map-room").clientHeight;
  if (atlas.fitted) fitMap();
  const pen = penFor("map", atlas.height, atlas.width);
  pen.textAlign = "center";
  setFont(pen, 11);
  drawGrid(pen);
  const seen = ground.sightings(view.cursor);
  for (const it of seen) {
    for (const figure of it.at ? it.look.figures : []) {
      if (figure[0] === "volume") drawVolume(pen, figure, it.at ?? ORIGIN);
      else if (isTouch(figure)) drawTouch(pen, it, figure);
    }
  }
  for (const { look } of seen)
    for (const figure of look.figures) if (figure[0] === "wall") drawWall(pen, figure);
  atlas.seen = seen.filter(isActorInView);
  for (const it of atlas.seen) drawTrail(pen, it);
  for (const it of atlas.seen) if (it.look.bodiless) drawActor(pen, it);
  for (const it of atlas.seen) if (!it.look.bodiless) drawActor(pen, it);
  drawNames(pen, atlas.seen);
  byId("map-end").hidden = view.cursor.time <= ground.end.time;
}

/* ---- The mouse and the buttons ---- */

/** @param {MouseEvent} event */
function actorUnder({ offsetX, offsetY }) {
  const distance = (/** @type {Sighting} */ { at = ORIGIN }) =>
    Math.hypot(...plus(pixelAt(at), [offsetX, offsetY], -1));
  return atlas.seen
    .filter((it) => distance(it) <= sizeOf(it.look) + NEAR)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** @param {Sighting} it */
function sightingLines({ piece, look, at = ORIGIN }) {
  const chosen = ground.sightings(view.cursor).find((it) => it.piece.lane === view.lane);
  const apart = chosen?.at && chosen.piece !== piece && Math.hypot(...plus(at, chosen.at, -1));
  const remarks = [
    look.template,
    look.team ? teamName(look.team) : "",
    look.owner ? `owned by ${look.owner.name}` : "",
    look.dead ? "dead" : "",
  ];
  return [
    piece.lane?.name ?? "",
    remarks.filter(Boolean).join(", "),
    `at ${at.map((part) => numberText(Math.round(part * 1000) / 1000, 5)).join(", ")}`,
    apart ? `${numberText(apart, 4)} from ${view.lane?.name}` : "",
  ].filter(Boolean);
}

/** @param {WheelEvent} event */
function zoomMap(event) {
  event.preventDefault();
  const factor = Math.exp((-event.deltaY * (event.deltaMode ? 30 : 1)) / 300);
  const scale = Math.min(Math.max(atlas.scale * factor, 1e-40), 1e7);
  const offset = [event.offsetX - atlas.width / 2, event.offsetY - atlas.height / 2];
  atlas.centre = plus(atlas.centre, offset, 1 / atlas.scale - 1 / scale);
  atlas.scale = scale;
  atlas.fitted = false;
  refresh(drawMap);
}

function listenToMap() {
  const map = byId("map");
  /** @type {{from: Vector, centre: Vector, moved: boolean} | undefined} */
  let drag;
  map.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    drag = { from: [event.clientX, event.clientY], centre: atlas.centre, moved: false };
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    const way = plus([event.clientX, event.clientY], drag?.from ?? ORIGIN, -1);
    if (drag && (drag.moved ||= Math.hypot(...way) > 3)) {
      atlas.centre = plus(drag.centre, way, -1 / atlas.scale);
      atlas.fitted = false;
      refresh(drawMap);
    }
    const under = drag?.moved ? undefined : actorUnder(event);
    map.style.cursor = under ? "pointer" : drag?.moved ? "grabbing" : "grab";
    showTip(event, under ? sightingLines(under) : []);
  });
  map.addEventListener("pointerup", (event) => {
    if (drag && !drag.moved) selectLane(actorUnder(event)?.piece.lane);
    if (drag && !drag.moved) revealLane();
    drag = undefined;
  });
  map.addEventListener("pointercancel", () => (drag = undefined));
  map.addEventListener("pointerleave", () => (byId("tip").hidden = true));
  map.addEventListener("wheel", zoomMap, { passive: false });
}

function listenToMapButtons() {
  byId("map-fit").addEventListener("click", () => {
    atlas.fitted = true;
    refresh(drawMap);
  });
  byId("map-flip").addEventListener("click", () => {
    atlas.sign *= -1;
    atlas.centre = [atlas.centre[0], -atlas.centre[1]];
    refresh(drawMap);
  });
  byId("map-large").addEventListener("click", () => {
    const isLarge = document.body.classList.toggle("large-map");
    byId("map-large").setAttribute("aria-pressed", String(isLarge));
  });
}

function startMap() {
  if (!mapBounds) return;
  byId("map-panel").hidden = false;
  byId("map-end").textContent = `The map has no room after ${timeText(ground.end.time)}.`;
  for (const team of teamOrder.slice(0, TEAM_COLOURS.length)) {
    const key = element("i", "key team");
    key.style.background = `var(--${teamColourName(team)})`;
    byId("map-teams").append(element("span", "", key, teamName(team)));
  }
  listenToMap();
  listenToMapButtons();
  new ResizeObserver(() => refresh(drawMap)).observe(byId("map-room"));
  refresh(drawMap);
}
