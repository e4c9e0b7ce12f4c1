// The stage as it stands, under its title and settings. The browser's own SVG renderer draws the
// shapes, so they are those on screen. Words are painted over them, since an image gets no fonts.
import { DOT_SHAPES } from "../shapes.js";
import { inOneLine, statedSettings } from "./stated.js";

const SHARPNESS = 2, MARGIN = 16;
const INKS = ["color", "fill", "fill-opacity", "stroke", "stroke-opacity"]; // what style sheets set

export async function picture(stage, title) {
  const shown = stage.isVeiled?.() ? ".rl-veil > :not(.rl-quiet)" : ".rl-rows, .rl-numbers, .rl-caption";
  const parts = [...stage.querySelectorAll(shown)], boxes = parts.map((part) => part.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  const style = getComputedStyle(stage), head = heading(title, inOneLine(statedSettings(stage)), style, right - left);
  const layer = () => {
    const size = { width: SHARPNESS * (right - left + 2 * MARGIN), height: SHARPNESS * (head.height + bottom - top + 2 * MARGIN) };
    const pen = Object.assign(document.createElement("canvas"), size).getContext("2d");
    pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, SHARPNESS * (MARGIN - left), SHARPNESS * (MARGIN + head.height - top));
    return pen;
  };

  // All is read from the page before the first wait, since an animation may be playing.
  const under = layer(), over = layer(), images = [];
  under.fillStyle = style.backgroundColor;
  under.fillRect(left - MARGIN, top - head.height - MARGIN, under.canvas.width, under.canvas.height);
  for (const { words, y, ...look } of head.lines) Object.assign(over, look).fillText(words, left, top - head.height + y);
  for (const node of parts.flatMap((part) => [part, ...part.querySelectorAll(":not(.rl-screen-only, .rl-screen-only *, .rl-points *)")])) {
    const style = getComputedStyle(node);
    over.save();
    over.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (node instanceof HTMLElement) paintBox(under, node, style), paintWords(over, node, style);
    else if (node.tagName === "text") paintLabel(over, node, style);
    else if (!node.ownerSVGElement) images.push(shapesOf(node));
    over.restore();
  }
  for (const { image, box } of await Promise.all(images)) under.drawImage(image, box.x, box.y, box.width, box.height);
  under.resetTransform();
  under.drawImage(over.canvas, 0, 0);
  return new Promise((resolve) => under.canvas.toBlob(resolve));
}

function heading(title, settings, style, width) {
  const ruler = document.createElement("canvas").getContext("2d"), em = parseFloat(style.fontSize), lines = [];
  let y = -0.3 * em;
  for (const [text, size, weight, ink] of [[title, 1.5 * em, 700, "ink"], [settings, em, 400, "muted"]]) {
    const look = { font: (ruler.font = `${weight} ${size}px ${style.fontFamily}`), fillStyle: style.getPropertyValue(`--rl-${ink}`).trim() };
    let line = null;
    for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
      if (!line || ruler.measureText((line.words + segment).trimEnd()).width > width) lines.push((line = { words: "", y: (y += 1.35 * size), ...look }));
      line.words += segment;
    }
  }
  return { lines, height: Math.ceil(y + 1.2 * em) };
}

async function shapesOf(drawing) {
  const box = drawing.getBoundingClientRect(), copy = drawing.cloneNode(true), copies = copy.querySelectorAll("path");
  drawing.querySelectorAll("path").forEach((path, i) => {
    const style = getComputedStyle(path);
    for (const ink of INKS) copies[i].style.setProperty(ink, style.getPropertyValue(ink));
  });
  for (const text of copy.querySelectorAll("text")) text.remove();
  if (!copy.hasAttribute("viewBox")) copy.setAttribute("viewBox", `0 0 ${box.width} ${box.height}`);
  for (const side of ["width", "height"]) copy.setAttribute(side, SHARPNESS * box[side]);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  return { image, box };
}

function paintLabel(pen, node, style) {
  const { a, b, c, d, e, f } = node.getScreenCTM(), ink = (paint) => (paint === "currentcolor" ? style.color : paint);
  const place = [node.textContent, Number(node.getAttribute("x")), Number(node.getAttribute("y"))];
  pen.transform(a, b, c, d, e, f);
  Object.assign(pen, { lineWidth: parseFloat(style.strokeWidth), lineJoin: "round", strokeStyle: ink(style.stroke), fillStyle: ink(style.fill) });
  pen.textAlign = style.textAnchor === "middle" ? "center" : style.textAnchor;
  if (style.stroke !== "none") pen.strokeText(...place);
  pen.fillText(...place);
}

function paintBox(pen, node, style) {
  const { left, top, width, height } = node.getBoundingClientRect(), box = new Path2D();
  box.roundRect(left, top, width, height, parseFloat(style.borderRadius) || 0);
  Object.assign(pen, { fillStyle: style.backgroundColor, strokeStyle: style.getPropertyValue("--rl-edge").trim() }).fill(box);
  if (node.matches("button")) pen.stroke(box);
  if (node.matches("table + table")) pen.strokeRect(left, top, width, 0);
  if (!node.matches("tbody .rl-keyed")) return;
  const radius = 0.3 * parseFloat(style.fontSize);
  pen.fillStyle = getComputedStyle(node, "::before").backgroundColor;
  pen.fill(new Path2D(DOT_SHAPES.circle(left + radius, top + height / 2, radius)));
}

// Letter by letter, so that lines break where the browser broke them.
function paintWords(pen, node, style) {
  const range = document.createRange(), { fontBoundingBoxAscent } = pen.measureText("");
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
