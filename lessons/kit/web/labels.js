// Where the words that belong to marks go: inside the panel, and clear of each other.

// The spot that a mark's label wants, or null if it has nothing to stand beside.
export function labelSpot(mark, points, width) {
  const { at, box, count, row, upto, zoom } = points;
  const { left, right, top, bottom, em } = box;
  const inside = (x, y) => x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
  if (mark.kind === "Label") {
    const x = at("x", 0), y = at("y", 0), share = { start: 0, middle: 0.5, end: 1 }[mark.anchor];
    return inside(x, y) ? { x: x + mark.dx * zoom - share * width, y: y + mark.dy * zoom } : null;
  }
  if (mark.kind === "Rule" && mark.x !== undefined) {
    const x = at("x", 0), y = bottom - 0.8 * em + mark.label_at * (top - bottom + 1.4 * em);
    return inside(x, y) ? { x: x + width + 5 < right ? x + 5 : x - 5 - width, y } : null;
  }
  if (mark.kind === "Rule") {
    const y = at("y", 0), x = left + 4 + mark.label_at * (right - left - width - 8);
    return inside(left, y) ? { x, y: y - 0.75 * em < top ? y + 0.75 * em : y - 0.75 * em } : null;
  }
  const visible = [...Array(Math.min(count, row, upto)).keys()].filter((i) => inside(at("x", i), at("y", i)));
  if (!visible.length) return null;
  if (at("x", visible[0]) > at("x", visible.at(-1))) visible.reverse();
  const i = visible[Math.round(mark.label_at * (visible.length - 1))];
  const x = at("x", i), y = at("y", i);
  if (mark.label_at === 0) return { x: x - 5 - width, y };
  return mark.label_at === 1 ? { x: x + 5, y } : { x: x - width / 2, y: y - 0.9 * em };
}

// Moves labels that would overprint apart vertically, each as little as it can.
export function separate(labels, box) {
  const line = 1.05 * box.em, highest = line / 2, lowest = box.bottom;
  for (const label of labels) label.x = Math.max(0, Math.min(box.width - label.width, label.x));
  labels.sort((a, b) => a.y - b.y);
  for (let round = 0, crowded = true; crowded && round < 60; round++) {
    crowded = false;
    labels.forEach((upper, i) => {
      for (const lower of labels.slice(i + 1)) {
        const overlap = line - (lower.y - upper.y);
        if (overlap < 0.3 || upper.x > lower.x + lower.width || lower.x > upper.x + upper.width) continue;
        upper.y -= overlap / 2;
        lower.y += overlap / 2;
        crowded = true;
      }
    });
    for (const label of labels) label.y = Math.max(highest, Math.min(lowest, label.y));
  }
}
