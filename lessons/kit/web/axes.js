// Fitting a panel's axes into its space, and drawing them.
import { svg } from "./dom.js";

const FAR = 1e5; // pixels; keeps a diverging line drawable

function scale(axis, from, to) {
  const forward = axis.log ? (v) => Math.log(Math.max(v, 1e-300)) : (v) => v;
  const low = forward(axis.low), slope = (to - from) / (forward(axis.high) - low);
  return (value) => Math.max(-FAR, Math.min(FAR, from + (forward(value) - low) * slope));
}

// `gutters` is the room for line labels before and after the x range.
export function layOut(panel, width, height, em, measure, gutters) {
  const widest = (axis) => Math.max(0, ...axis.ticks.map(([, text]) => measure(text)));
  let edge = Math.max(widest(panel.y) + 0.5 * em, 0.8 * em) + (panel.y.label ? 1.4 * em : 0);
  let left = Math.max(edge + gutters[0], panel.x.named ? 0 : widest(panel.x) / 2);
  let right = width - Math.max(gutters[1], panel.x.named ? 4 : 0.45 * widest(panel.x) + 4);
  const slot = (right - left) / Math.max(panel.x.ticks.length, 1);
  const slanted = panel.x.named && widest(panel.x) + 3 > Math.max(slot, 1.5 * em);
  const tickRoom = panel.x.ticks.length ? (slanted ? 0.72 * widest(panel.x) + em : 1.5 * em) : 0.4 * em;
  let top = 0.6 * em;
  let bottom = height - tickRoom - (panel.x.label || panel.x.ends ? 1.4 * em : 0);
  if (panel.equal) {
    const spanX = Math.abs(panel.x.high - panel.x.low), spanY = Math.abs(panel.y.high - panel.y.low);
    const unit = Math.min((right - left) / spanX, (bottom - top) / spanY);
    const spareX = (right - left - unit * spanX) / 2, spareY = (bottom - top - unit * spanY) / 2;
    [edge, left, right, top, bottom] = [edge + spareX, left + spareX, right - spareX, top + spareY, bottom - spareY];
  }
  const x = scale(panel.x, left, right), y = scale(panel.y, bottom, top);
  return { edge, left, right, top, bottom, x, y, slanted, tickRoom, yRoom: widest(panel.y), width, height, em };
}

// Every k-th tick, with k as small as the labels allow, and zero among them if it is a tick.
function thinned(axis, place, room) {
  const zero = Math.max(0, axis.ticks.findIndex(([value]) => value === (axis.log ? 1 : 0)));
  for (let k = 1; !axis.named && k < axis.ticks.length; k++) {
    const kept = axis.ticks.filter((_, i) => (i - zero) % k === 0);
    const clear = (tick, i) =>
      !i || Math.abs(place(tick[0]) - place(kept[i - 1][0])) >= (room(tick[1]) + room(kept[i - 1][1])) / 2;
    if (kept.every(clear)) return kept;
  }
  return axis.ticks;
}

export function drawAxes(panel, box, measure) {
  const { edge, left, right, top, bottom, em } = box;
  const text = (x, y, anchor, words, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, words);
  const line = (d, strong) => svg("path", { d, class: strong ? "rl-zero" : "rl-grid" });
  const parts = panel.x.ticks.length ? [line(`M${left},${bottom}H${right}`, true)] : [];
  for (const [value, words] of thinned(panel.x, box.x, (words) => measure(words) + 0.6 * em)) {
    const x = box.x(value), y = bottom + 1.15 * em;
    if (!panel.x.named) parts.push(line(`M${x},${top}V${bottom + 3}`, value === 0));
    const slant = { transform: `rotate(-45 ${x} ${y - 0.3 * em})` };
    parts.push(box.slanted ? text(x + 0.3 * em, y, "end", words, slant) : text(x, y, "middle", words));
  }
  for (const [value, words] of thinned(panel.y, box.y, () => 1.25 * em)) {
    if (!panel.y.named) parts.push(line(`M${left},${box.y(value)}H${right}`, value === 0));
    parts.push(text(edge - 0.4 * em, box.y(value) + 0.33 * em, "end", words));
  }
  const baseline = bottom + box.tickRoom + em, title = { class: "rl-axis-title" };
  let [from, to] = [left, right];
  if (panel.x.ends) {
    const [first, last] = [`← ${panel.x.ends[0]}`, `${panel.x.ends[1]} →`];
    const cramped = measure(first + panel.x.label + last) + 2 * em > right - left;
    if (cramped) [from, to] = [0, box.width];
    parts.push(text(from, baseline, "start", first), text(to, baseline, "end", last));
    [from, to] = [from + measure(first), to - measure(last)];
  }
  const half = measure(panel.x.label) / 2;
  parts.push(text(Math.min((from + to) / 2, box.width - half - 2), baseline, "middle", panel.x.label, title));
  const x = edge - box.yRoom - 0.9 * em, y = Math.max((top + bottom) / 2, measure(panel.y.label) / 2 + 2);
  parts.push(text(x, y, "middle", panel.y.label, { ...title, transform: `rotate(-90 ${x} ${y})` }));
  return svg("g", { class: "rl-axes" }, parts);
}
