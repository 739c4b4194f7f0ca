// Moments of a play, and searches of lists that are sorted by them.

/** @typedef {{time: number, order: number}} Moment `order` counts the events up to it. */

/** @type {Moment} */
export const NEVER = { time: Infinity, order: Infinity };

/**
 * How many items at the start of a sorted list pass a test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} passes
 */
export function countWhile(items, passes) {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Moment} moment @param {Moment} cursor */
export function isReached(moment, cursor) {
  return moment.order <= cursor.order && moment.time <= cursor.time;
}

/** @param {Moment[]} moments @param {Moment} cursor */
export function countReached(moments, cursor) {
  return countWhile(moments, (moment) => isReached(moment, cursor));
}
