// Paints what the stage shows right now onto a canvas, in the page's own fonts.
import { DOT_SHAPES } from "../shapes.js";

const SHARPNESS = 2;
const LEFT_OUT = "button, select, summary, .rl-settings, .rl-veil";

export function picture(root) {
  const parts = [...root.querySelectorAll(".rl-name, .rl-body, .rl-caption")].filter((node) => !node.closest(LEFT_OUT));
  const margin = 16, { left, width, bottom } = root.getBoundingClientRect();
  const top = Math.min(...parts.map((node) => node.getBoundingClientRect().top));
  const canvas = Object.assign(document.createElement("canvas"), { width: SHARPNESS * (width + 2 * margin), height: SHARPNESS * (bottom - top + 2 * margin) });
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(root).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, SHARPNESS * (margin - left), SHARPNESS * (margin - top));
  for (const node of parts.flatMap((part) => [part, ...part.querySelectorAll("*")])) {
    const style = getComputedStyle(node);
    if (style.visibility === "hidden" || node.closest(LEFT_OUT)) continue;
    pen.save();
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (node instanceof HTMLElement) paintWords(pen, node, style);
    else if (node.tagName !== "svg" && node.tagName !== "g") paintShape(pen, node, style);
    pen.restore();
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function paintShape(pen, node, style) {
  const { a, b, c, d, e, f } = node.getScreenCTM(), window = node.ownerSVGElement.viewBox.baseVal;
  const ink = (paint) => (paint === "currentcolor" ? style.color : paint);
  pen.transform(a, b, c, d, e, f);
  if (window?.width) {
    pen.beginPath();
    pen.rect(window.x, window.y, window.width, window.height);
    pen.clip();
  }
  Object.assign(pen, { lineWidth: parseFloat(style.strokeWidth), lineCap: style.strokeLinecap, lineJoin: "round", strokeStyle: ink(style.stroke), fillStyle: ink(style.fill) });
  if (node.tagName === "text") {
    const place = [node.textContent, Number(node.getAttribute("x")), Number(node.getAttribute("y"))];
    pen.textAlign = style.textAnchor === "middle" ? "center" : style.textAnchor;
    if (style.stroke !== "none") pen.strokeText(...place);
    return pen.fillText(...place);
  }
  const shape = new Path2D(node.getAttribute("d"));
  pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g) ?? []);
  pen.globalAlpha = style.opacity * style.fillOpacity;
  if (style.fill !== "none") pen.fill(shape);
  pen.globalAlpha = style.opacity * style.strokeOpacity;
  if (style.stroke !== "none") pen.stroke(shape);
}

// Letter by letter, so that lines break where the browser broke them.
function paintWords(pen, node, style) {
  const range = document.createRange(), { fontBoundingBoxAscent } = pen.measureText("");
  if (node.matches("tbody .rl-keyed")) {
    const { left, top, height } = node.getBoundingClientRect(), radius = 0.3 * parseFloat(style.fontSize);
    pen.fillStyle = getComputedStyle(node, "::before").backgroundColor;
    pen.fill(new Path2D(DOT_SHAPES.circle(left + radius, top + height / 2, radius)));
  }
  pen.fillStyle = style.color;
  for (const words of [...node.childNodes].filter((child) => child instanceof Text)) {
    for (const { index, segment } of new Intl.Segmenter().segment(words.data)) {
      range.setStart(words, index);
      range.setEnd(words, index + segment.length);
      const { left, top } = range.getBoundingClientRect();
      pen.fillText(segment, left, top + fontBoundingBoxAscent);
    }
  }
}
