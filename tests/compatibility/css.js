// The features that a style sheet or a selector uses.

import { parse, walk } from "css-tree";

import { data } from "./support.js";

// The data files these units under a common name.
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
const nameOfUnit = (unit) => UNIT_FAMILIES.find(([start]) => start.test(unit))?.[1] ?? unit;

const FUNCTION_GROUPS = ["", ...Object.keys(data.css.types).map((type) => `${type}.`)];

// Gives a list of candidates for each use.
function usesOf(node, { atrule, declaration, rule }) {
  const nesting = rule && rule !== node ? [["css.selectors.nesting"]] : [];
  switch (node.type) {
    case "Atrule":
      return [[`css.at-rules.${node.name}`], ...nesting];
    case "Feature":
      return [[`css.at-rules.${atrule.name}.${node.name}`]];
    case "FeatureRange":
      return atrule.name === "media" ? [["css.at-rules.media.range_syntax"]] : [];
    case "Rule":
      return nesting;
    case "NestingSelector":
      return [["css.selectors.nesting"]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [[`css.selectors.${node.name}`]];
    case "AttributeSelector":
      return [[`html.global_attributes.${node.name.name}`]];
    case "Declaration":
      return [[`css.properties.${node.property}`]];
    case "Identifier":
      return declaration ? [[`css.properties.${declaration.property}.${node.name}`]] : [];
    case "Function":
      return [FUNCTION_GROUPS.map((group) => `css.types.${group}${node.name}`)];
    case "Dimension":
      return [[`css.types.length.${nameOfUnit(node.unit)}`]];
    default:
      return [];
  }
}

// `-webkit-user-select` beside `user-select` serves a browser that knows only the former.
function prefixesOf(property, block) {
  const siblings = block?.children.toArray() ?? [];
  return ["-webkit-", "-moz-"].filter((prefix) => siblings.some((other) => other.property === prefix + property));
}

export function usesInCss(source, context = "stylesheet") {
  const uses = [];
  const tree = parse(source, {
    context,
    positions: true,
    parseCustomProperty: true,
    // The parser would pass over what it cannot read, and so leave it unchecked.
    onParseError(error) {
      throw error;
    },
  });
  walk(tree, function (node) {
    const declaration = node.type === "Declaration" ? node : this.declaration;
    const prefixes = declaration ? prefixesOf(declaration.property, this.block) : [];
    // The data often dates a keyword by the plain property alone.
    if (prefixes.length && node.type === "Identifier") return;
    for (const candidates of usesOf(node, this)) uses.push({ candidates, prefixes, line: node.loc.start.line });
  });
  return uses;
}
