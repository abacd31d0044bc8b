// The features that a script uses.

import { parse } from "acorn";
import { full } from "acorn-walk";

import { usesInCss } from "./css.js";
import { data } from "./support.js";

// Later syntax is an error. Of this edition, Safari 16.0 lacks static blocks and lookbehind.
const ECMASCRIPT = 2022;

// For each name of a method or property, the features of that name on any interface or built-in.
const MEMBERS = new Map();
for (const [group, owners] of [["api", data.api], ["javascript.builtins", data.javascript.builtins]]) {
  for (const [owner, members] of Object.entries(owners)) {
    for (const name of Object.keys(members)) {
      MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), `${group}.${owner}.${name}`]);
    }
  }
}

const globalsNamed = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];

// A script has no types, so the owner of a member is known only when it is a global. Any other
// member passes if some interface has had that name for long enough.
function membersNamed(name, owner = "") {
  const type = owner.replace(/^./, (initial) => initial.toUpperCase());
  const exact = [`api.${owner}.${name}_static`, `javascript.builtins.${owner}.${name}`];
  if (["document", "navigator", "window"].includes(owner)) exact.push(`api.${type}.${name}`);
  if (owner === "window") exact.push(...globalsNamed(name));
  return { candidates: exact, otherwise: MEMBERS.get(name) };
}

// Any string may be a selector, or a piece of one, wherever it is passed later.
function usesInString(text) {
  try {
    return usesInCss(text, "selectorList");
  } catch {
    const names = [...text.matchAll(/:([a-z][a-z-]+)/g)].map(([, name]) => name);
    return names.map((name) => ({ candidates: [`css.selectors.${name}`] }));
  }
}

function usesOf(node, declared) {
  switch (node.type) {
    case "Identifier":
      return declared.has(node.name) ? [] : [{ candidates: globalsNamed(node.name) }];
    case "MemberExpression":
      return node.computed ? [] : [membersNamed(node.property.name, node.object.name)];
    case "StaticBlock":
      return [{ candidates: ["javascript.classes.static.initialization_blocks"] }];
    case "TemplateElement":
      return usesInString(node.value.raw);
    case "Literal":
      if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) {
        return [{ candidates: ["javascript.regular_expressions.lookbehind_assertion"] }];
      }
      return typeof node.value === "string" ? usesInString(node.value) : [];
    default:
      return [];
  }
}

export function usesInScript(source) {
  const tree = parse(source, { ecmaVersion: ECMASCRIPT, sourceType: "module", locations: true });
  const declared = new Set();
  full(tree, (node) => {
    for (const name of [node.id, node.local, ...(node.params ?? [])]) declared.add(name?.name);
  });
  const uses = [];
  full(tree, (node) => {
    for (const use of usesOf(node, declared)) uses.push({ ...use, line: node.loc.start.line });
  });
  return uses;
}
