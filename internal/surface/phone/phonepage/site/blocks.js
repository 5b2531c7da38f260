// Shows the blocks that the machine has parsed. Nothing here reads Markdown.

import { make } from "./dom.js";

/** @import {Block, Span} from "../types.js" */

const styleTags = /** @type {const} */ ({ b: "strong", i: "em", c: "code", s: "s", m: "mark" });
const headings = /** @type {const} */ (["h3", "h4", "h5", "h6"]);
/** @type {Record<string, string>} */
const taskBoxes = { "[ ]": "☐", "[x]": "☑" };

/** @param {Span[]} spans */
function showSpans(spans = []) {
  return spans.map((span) => {
    /** @type {Node | string} */
    let node = span.t;
    for (const [letter, tag] of Object.entries(styleTags)) {
      if (span.s?.includes(letter)) node = make(tag, {}, node);
    }
    return /^https?:\/\//i.test(span.url ?? "") ? make("a", { href: span.url, target: "_blank", rel: "noopener noreferrer" }, node) : node;
  });
}

/** @param {Block} block */
function showDiff({ lines = [] }) {
  const digits = String(lines.reduce((most, line) => Math.max(most, line.n ?? 0), 0) || "").length;
  return lines.map((line) => {
    if (!line.sign) return make("div", { className: "line about" }, showSpans(line.text));
    const tag = line.sign === "+" ? "ins" : line.sign === "-" ? "del" : "div";
    const number = digits > 0 && make("span", { className: "number", ariaHidden: "true" }, String(line.n ?? "").padStart(digits));
    return make(tag, { className: "line" }, number, make("span", { className: "sign" }, line.sign), showCode(line.text));
  });
}

/** @param {Block} block */
function showTable({ rows = [], aligns = [] }) {
  const shown = rows.map((cells, row) => make("tr", {}, cells.map((cell, i) => make(row === 0 ? "th" : "td", { className: aligns[i] ?? "" }, showSpans(cell)))));
  return make("div", { className: "table", tabIndex: 0, role: "group", ariaLabel: "Table" }, make("table", {}, shown));
}

/**
 * Whether what is drawn is so light that its transparent parts need a dark ground, in either theme.
 * @param {HTMLImageElement} image
 */
function isPale(image) {
  const side = 128;
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width: side, height: side }).getContext("2d"));
  context.drawImage(image, 0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  let balance = 0;
  let clear = 0;
  for (let i = 0; i < data.length; i += 4) {
    balance += data[i + 3] * ((data[i] + data[i + 1] + data[i + 2]) / 3 - 200);
    if (data[i + 3] === 0) clear++;
  }
  return balance > 0 && clear > (side * side) / 2; // a white card with round corners keeps the white ground
}

/**
 * A line that wraps goes on under its own indent, and a little further in, so that it does not pass for a new line.
 * @param {Span[]} spans
 */
function showCode(spans = []) {
  const line = make("span", { className: "code" }, showSpans(spans));
  const indent = /^[ \t]*/.exec(line.textContent ?? "")?.[0].replaceAll("\t", "    ").length ?? 0;
  line.style.setProperty("--hang", `${Math.min(indent, 12) + 2}ch`);
  return line;
}

/** @param {Block} block */
function showPicture({ picture, type, label = "" }) {
  const image = make("img", { src: `data:${type === "image/png" ? type : "image/jpeg"};base64,${picture}`, alt: label });
  image.onload = () => image.classList.toggle("pale", isPale(image));
  const zoom = make("button", { type: "button", ariaPressed: "false", ariaLabel: `Enlarge ${label}` }, image);
  zoom.onclick = () => (zoom.ariaPressed = String(zoom.ariaPressed !== "true"));
  return make("figure", {}, make("div", {}, zoom), make("figcaption", {}, label));
}

/** @param {Block} block */
function showBlock(block) {
  const label = block.label && make("div", { className: "label" }, block.label);
  switch (block.kind) {
    case "heading":
      return make(headings[Math.min(block.level ?? 2, headings.length) - 1], {}, showSpans(block.text));
    case "rule":
      return make("hr");
    case "code":
      return make("div", { className: "box" }, label, make("pre", {}, (block.text?.[0].t ?? "").split("\n").map((t) => showCode([{ t: `${t}\n` }]))));
    case "diff":
      return make("div", { className: "box", role: "group", ariaLabel: "Changes" }, label, showDiff(block));
    case "table":
      return showTable(block);
    case "picture":
      return showPicture(block);
  }
  return make("p", { className: block.tone ?? "" }, showSpans(block.text));
}

/**
 * Nests the flat list again: each block names the quotes and list items around it.
 * @param {Block[]} blocks
 */
export function showBlocks(blocks = []) {
  /** @type {HTMLElement[]} */
  const open = [make("div", { className: "message" })];
  for (const block of blocks) {
    const within = block.within ?? [];
    within.forEach((container, depth) => {
      if (container.first || !open[depth + 1]) {
        open.length = depth + 1;
        open.push(container.quote ? open[depth].appendChild(make("blockquote", { dir: "auto" })) : addItem(open[depth], container.marker));
      }
    });
    open.length = within.length + 1;
    open[within.length].append(showBlock(block));
  }
  return open[0];
}

/** @param {HTMLElement} parent */
function addItem(parent, marker = "") {
  const last = parent.lastElementChild;
  const list = last?.tagName === "UL" ? last : parent.appendChild(make("ul", { role: "list" }));
  const content = make("div");
  list.append(make("li", { dir: "auto" }, make("span", { ariaHidden: String(marker === "•") }, taskBoxes[marker] ?? marker), content));
  return content;
}
