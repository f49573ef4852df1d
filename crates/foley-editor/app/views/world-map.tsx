// A game's world from above: its rooms and portals, its emitters and voices, and the paths that sounds take.

import type { Box, Point, Voice, World } from "../api";

type Flat = [number, number];

const [WIDTH, HEIGHT, MARGIN, LEAST_SPAN] = [420, 300, 24, 10];

/** The corners of a box from above, once it has been turned about the up axis. */
function cornersOf({ box, turn = 0 }: Box, flatten: (point: Point) => Flat): Flat[] {
  if (!box) return [];
  const [[left, top], [right, bottom]] = box.map(flatten);
  const [angle, x, y] = [Array.isArray(turn) ? 2 * Math.atan2(turn[1], turn[3]) : (turn * Math.PI) / 180, (left + right) / 2, (top + bottom) / 2];
  const turned = ([across, down]: number[]): Flat => [x + (across - x) * Math.cos(angle) + (down - y) * Math.sin(angle), y - (across - x) * Math.sin(angle) + (down - y) * Math.cos(angle)];
  return [[left, top], [right, top], [right, bottom], [left, bottom]].map(turned);
}

/** A 2D game that uses x and y has y upwards. Any other is seen down the y axis. */
export function WorldMap({ world, voices, isUpright }: { world: World; voices: Voice[]; isUpright: boolean }) {
  const flatten = ([x, y, z]: Point): Flat => [x, isUpright ? -y : z];
  const rooms = Object.entries(world.rooms).flatMap(([name, room]) => [room, ...(room.boxes ?? [])].map((box, index) => ({ name: index === 0 ? name : "", corners: cornersOf(box, flatten) }))).filter((it) => it.corners.length > 0);
  const [placed, portals] = [voices.filter((it) => it.position), new Map(Object.entries(world.portals))];
  const all = [...[...world.listeners, ...world.emitters].map(([at]) => flatten(at)), ...placed.map((it) => flatten(it.position!)), ...rooms.flatMap((it) => it.corners)];
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min(...all.map((it) => it[axis])), Math.max(...all.map((it) => it[axis]))]);
  const scale = Math.min((WIDTH - 2 * MARGIN) / Math.max(LEAST_SPAN, right - left), (HEIGHT - 2 * MARGIN) / Math.max(LEAST_SPAN, bottom - top));
  const fit = ([x, y]: Flat): Flat => [WIDTH / 2 + (x - (left + right) / 2) * scale, HEIGHT / 2 + (y - (top + bottom) / 2) * scale];
  const at = (point: Point = [0, 0, 0]) => fit(flatten(point));
  const centre = (point?: Point) => ({ cx: at(point)[0], cy: at(point)[1] });
  const facing = (way: Point) => (Math.atan2(flatten(way)[0], -flatten(way)[1]) * 180) / Math.PI;
  return (
    <svg class="world" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="A map of the game's world">
      {rooms.map(({ name, corners }, index) => (
        <g key={index} class="room"><polygon points={corners.map(fit).join(" ")} /><text x={Math.min(...corners.map((it) => fit(it)[0])) + 5} y={Math.min(...corners.map((it) => fit(it)[1])) + 13}>{name}</text></g>
      ))}
      {world.paths.map(([from, through], index) => <polyline key={index} class="path" points={[from, ...through.map((name) => portals.get(name)?.position), world.listeners[0]?.[0]].map((it) => at(it)).join(" ")} />)}
      {[...portals].map(([name, { position, open = 1 }]) => <circle key={name} class="portal" {...centre(position)} r={5} fill-opacity={open}><title>{name}</title></circle>)}
      {world.emitters.map(([position, isLive], index) => <circle key={index} class={isLive ? "emitter live" : "emitter"} {...centre(position)} r={6} />)}
      {placed.map((voice, index) => <circle key={index} class={voice.reason ? "voice" : "voice real"} {...centre(voice.position!)} r={3}><title>{voice.name}</title></circle>)}
      {world.listeners.map(([position, way], index) => <polygon key={index} class="listener" points="0,-9 6,6 0,3 -6,6" transform={`translate(${at(position)}) rotate(${facing(way)})`} />)}
      <text x={6} y={HEIGHT - 6}>{Math.round(WIDTH / scale)} units across</text>
    </svg>
  );
}
