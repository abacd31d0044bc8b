// The elements and attributes that a Jinja template uses.

import { Parser } from "htmlparser2";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;

export function usesInTemplate(source) {
  const html = source.replace(JINJA, (tag) => tag.replace(/[^\n]/g, " ")); // lines keep their numbers
  const uses = [];
  const parser = new Parser({
    onopentag(tag, attributes) {
      const line = html.slice(0, parser.startIndex).split("\n").length;
      uses.push({ candidates: [`html.elements.${tag}`], line });
      for (const [name, value] of Object.entries(attributes)) {
        uses.push({ candidates: [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`], line });
        if (name === "type") uses.push({ candidates: [`html.elements.${tag}.type_${value}`], line });
      }
    },
  });
  parser.end(html);
  return uses;
}
