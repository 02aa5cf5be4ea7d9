// Puts the manual beside the page, as HTML.

import { readFileSync, readdirSync } from "node:fs";
import { Marked } from "marked";

const DOCS = new URL("../../docs/", import.meta.url);

const STYLE = `body { max-width: 52em; margin: auto; padding: 1em; font: 16px/1.5 system-ui, sans-serif }
img { max-width: 100% } pre, table { display: block; overflow-x: auto } table { border-collapse: collapse }
td, th { padding: 4px 8px; border: 1px solid #8886; text-align: left; vertical-align: top }`;

const markdown = new Marked({
  renderer: {
    // With the anchors that the links between the pages expect.
    heading({ tokens, text, depth }) {
      const anchor = text
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    // What lies outside the manual is not there to link to.
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      return href.startsWith("../") ? words : `<a href="${href.replace(/^([\w-]+)\.md/, "$1.html")}">${words}</a>`;
    },
  },
});

function pageOf(text) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>gridcover's manual</title><style>${STYLE}</style>
${markdown.parse(text)}</html>`;
}

export function manual() {
  return {
    name: "manual",
    generateBundle() {
      for (const name of readdirSync(DOCS)) {
        const contents = readFileSync(new URL(name, DOCS));
        const source = name.endsWith(".md") ? pageOf(String(contents)) : contents;
        this.emitFile({ type: "asset", fileName: `manual/${name.replace(/\.md$/, ".html")}`, source });
      }
    },
  };
}
