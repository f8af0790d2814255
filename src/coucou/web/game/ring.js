/** Where seats go round the table, as fractions of its width and height. */

const POINTS = 720;
// Between an ellipse (2) and a rectangle, which leaves room for twenty.
const SQUARENESS = 3.6;
const LARGEST = { width: 0.18, height: 0.26 };

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

/** @type {Map<number, Size & {places: Point[]}>} */
const rings = new Map();

/**
 * The largest seats of which `count` fit, and their centres, counter-clockwise from the bottom.
 * @param {number} count
 */
export function ring(count) {
  const layout = rings.get(count) ?? lay(count);
  rings.set(count, layout);
  return layout;
}

/** @param {number} count */
function lay(count) {
  // A small party can afford elbow room.
  const clearance = Math.max(1.04, 1.4 - 0.02 * count);
  for (let scale = 1; ; scale *= 0.98) {
    const size = { width: LARGEST.width * scale, height: LARGEST.height * scale };
    const edge = outline(size);
    if (walk(edge, size, clearance).length <= count) continue;
    let [near, far] = [clearance, 1 / size.width];
    while (far - near > 0.001) {
      const stride = (near + far) / 2;
      if (walk(edge, size, stride).length > count) near = stride;
      else far = stride;
    }
    const opposite = [edge[0], edge[POINTS / 2]];
    return { ...size, places: count === 2 ? opposite : walk(edge, size, near).slice(0, count) };
  }
}

/** @param {Size} seat */
function outline({ width, height }) {
  return Array.from({ length: POINTS + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / POINTS;
    const [x, y] = [Math.sin(angle), Math.cos(angle)];
    const reach = 2 * (Math.abs(x) ** SQUARENESS + Math.abs(y) ** SQUARENESS) ** (1 / SQUARENESS);
    return { x: 0.5 + ((1 - width) * x) / reach, y: 0.5 + ((1 - height) * y) / reach };
  });
}

/**
 * Once round the edge, each step `stride` seats across or down from the last.
 * @param {Point[]} edge
 * @param {Size} seat
 * @param {number} stride
 */
function walk(edge, { width, height }, stride) {
  const steps = [edge[0]];
  for (const point of edge) {
    const last = steps[steps.length - 1];
    const apart = Math.max(Math.abs(point.x - last.x) / width, Math.abs(point.y - last.y) / height);
    if (apart >= stride) steps.push(point);
  }
  return steps;
}
