// Dragging something within the element that holds it.

import { clamp } from "../state/tree";

/** Tells `move` how far across and down `area` the pointer is, each from 0 to 1, until it is let go. */
export function drag(start: PointerEvent, move: (left: number, top: number) => void, end?: () => void, area = (start.currentTarget as Element).parentElement!): void {
  if (start.button !== 0) return;
  start.stopPropagation();
  const [box, listening] = [area.getBoundingClientRect(), new AbortController()];
  const follow = ({ clientX, clientY }: PointerEvent) => move(clamp((clientX - box.left) / box.width, 0, 1), clamp((clientY - box.top) / box.height, 0, 1));
  addEventListener("pointermove", follow, listening);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (listening.abort(), end?.()), listening);
}

/** How far across and down its element a pointer's event is. */
export function shareOf(event: MouseEvent): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}
