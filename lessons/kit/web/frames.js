// Looking up what Python computed for the sliders' present positions.

export class Frames {
  constructor(payload) {
    this.payload = payload;
    this.position = {};
    this.arrays = payload.arrays.map((encoded) => {
      const binary = atob(encoded.slice(1));
      const bytes = new Uint8Array(binary.length);
      for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
      return new (encoded[0] === "u" ? Uint16Array : Float32Array)(bytes.buffer);
    });
  }

  // The numbers of this frame, flat, and how many make one row.
  points(value) {
    if (typeof value !== "object") return { values: [Number(value)], row: 1 };
    const inner = value.shape.slice(value.by.length);
    const size = inner.reduce((a, b) => a * b, 1);
    const frame = value.by.reduce((at, name, i) => at * value.shape[i] + this.position[name], 0);
    const values = this.arrays[value.array].subarray(frame * size, (frame + 1) * size);
    return { values, row: inner.at(-1) ?? 1 };
  }

  number(value) {
    return this.points(value).values[0];
  }

  words(words) {
    if (typeof words === "string") return words;
    if (words.parts) return words.parts.map((part) => this.words(part)).join("");
    return this.words(words.options[this.number(words.which)]);
  }
}

export function moves(item) {
  if (item === null || typeof item !== "object") return false;
  return item.by ? item.by.length > 0 : Object.values(item).some(moves);
}

export function nearest(values, wanted) {
  let best = 0;
  values.forEach((value, i) => {
    if (Math.abs(value - wanted) < Math.abs(values[best] - wanted)) best = i;
  });
  return best;
}

// The browser's side of Slider.position.
export function positionOf(slider, token) {
  const low = slider.values[0], high = slider.values.at(-1);
  const wanted = token === "min" ? low : token === "max" ? high : token?.trim() ? Number(token) : NaN;
  return Math.abs(wanted) < 1e20 ? nearest(slider.values, Math.max(low, Math.min(high, wanted))) : slider.default;
}
