// Shows the blocks that the machine has parsed. Nothing here reads Markdown.

import { make } from "./dom.js";

/** @import {Block, Span} from "../types.js" */

const styleTags = /** @type {const} */ ({ b: "strong", i: "em", c: "code", s: "s", m: "mark" });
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
    return make(tag, { className: "line" }, number, make("span", { className: "sign" }, line.sign), make("span", {}, showSpans(line.text)));
  });
}

/** @param {Block} block */
function showTable({ rows = [], aligns = [] }) {
  const shown = rows.map((cells, row) => make("tr", {}, cells.map((cell, i) => make(row === 0 ? "th" : "td", { className: aligns[i] ?? "" }, showSpans(cell)))));
  return make("div", { className: "table", tabIndex: 0, role: "group", ariaLabel: "Table" }, make("table", {}, shown));
}

/** @param {Block} block */
function showPicture({ picture, type, label = "" }) {
  const image = make("img", { src: `data:${type === "image/png" ? type : "image/jpeg"};base64,${picture}`, alt: label });
  const zoom = make("button", { type: "button", ariaPressed: "false", ariaLabel: `Enlarge ${label}` }, image);
  zoom.onclick = () => (zoom.ariaPressed = String(zoom.ariaPressed !== "true"));
  return make("figure", {}, make("div", {}, zoom), make("figcaption", {}, label));
}

/** @param {Block} block */
function showBlock(block) {
  const label = block.label && make("div", { className: "label" }, block.label);
  switch (block.kind) {
    case "heading":
      return make("h3", {}, showSpans(block.text));
    case "rule":
      return make("hr");
    case "code":
      return make("div", { className: "box" }, label, make("pre", {}, showSpans(block.text)));
    case "diff":
      return make("div", { className: "box", role: "group", ariaLabel: "Changes" }, label, showDiff(block));
    case "table":
      return showTable(block);
    case "picture":
      return showPicture(block);
  }
  return make("p", {}, showSpans(block.text));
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
        open.push(container.quote ? open[depth].appendChild(make("blockquote")) : addItem(open[depth], container.marker));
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
  list.append(make("li", {}, make("span", { ariaHidden: String(marker === "•") }, taskBoxes[marker] ?? marker), content));
  return content;
}
