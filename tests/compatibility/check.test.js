// Shows that the check can fail. The first five cases are lines that once broke the site on iOS 16.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { OLDEST } from "./browsers.js";
import { faultsIn } from "./faults.js";

const TOO_NEW = [
  ["a.js", 'button.closest(":popover-open")?.hidePopover();', "css.selectors.popover-open"],
  ["a.html", '<nav id="menu" popover aria-label="{{ _("Menu") }}">', "html.global_attributes.popover"],
  ["a.html", '<button popovertarget="spells-{{ character.pk }}">', "html.elements.button.popovertarget"],
  ["a.css", "tr { background: color-mix(in srgb, var(--red-wash) 50%, var(--paper)); }", "css.types.color.color-mix"],
  ["a.css", "@media (scripting: none) { p { display: none; } }", "css.at-rules.media.scripting"],
  ["a.css", "[popover], dialog { margin: auto; }", "html.global_attributes.popover"],
  ["a.css", ":root { --ink: light-dark(#000, #fff); }", "css.types.color.light-dark"],
  ["a.css", "@media (width > 40em) { p { margin: 0; } }", "css.at-rules.media.range_syntax"],
  ["a.css", "p { & b { margin: 0; } }", "css.selectors.nesting"],
  ["a.css", "p { height: 2lh; }", "css.types.length.lh"],
  ["a.css", "p { user-select: none; }", "css.properties.user-select"],
  ["a.css", "p { grid-template-rows: subgrid; }", "css.properties.grid-template-rows.subgrid"],
  ["a.js", "menu.hidePopover();", "api.HTMLElement.hidePopover"],
  ["a.js", "find(`#${id}:user-invalid > ${tag}`);", "css.selectors.user-invalid"],
  ["a.js", "Object.groupBy(taps, place);", "javascript.builtins.Object.groupBy"],
  ["a.js", "URL.canParse(address);", "api.URL.canParse_static"],
  ["a.js", "requestIdleCallback(refresh);", "api.Window.requestIdleCallback"],
  ["a.js", "/(?<=a)b/.test(text);", "javascript.regular_expressions.lookbehind_assertion"],
  ["a.js", "class Tap { static {} }", "javascript.classes.static.initialization_blocks"],
  ["a.js", "element.moveBefore(one, other);", "api.Document.moveBefore"], // harmless only in the libraries
];

for (const [path, source, feature] of TOO_NEW) {
  test(`finds ${feature} in ${path}`, () => {
    assert.ok(faultsIn(path, source).some((fault) => fault.feature === feature));
  });
}

test("a prefixed property beside the plain one is enough", () => {
  assert.deepEqual(faultsIn("a.css", "p { -webkit-print-color-adjust: exact; print-color-adjust: exact; }"), []);
});

test("no older version of any browser would do", () => {
  const source = "main:has(p) { height: 100dvh; width: 1cqw; }";
  assert.deepEqual(faultsIn("a.css", source), []);
  for (const [browser, version] of Object.entries(OLDEST)) {
    assert.notDeepEqual(faultsIn("a.css", source, { [browser]: `${parseInt(version) - 1}.9` }), []);
  }
});

test("the command fails on a fault or on later syntax, and says where", () => {
  const folder = mkdtempSync(join(tmpdir(), "compatibility-"));
  writeFileSync(join(folder, "taps.js"), '\nbutton.closest(":popover-open");');
  writeFileSync(join(folder, "sets.js"), "/[a--b]/v;");
  const command = [fileURLToPath(new URL("check.js", import.meta.url)), folder];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
  rmSync(folder, { recursive: true });
  assert.equal(status, 1);
  assert.match(stdout, /taps\.js:2: css\.selectors\.popover-open is missing in safari 16\.0/);
  assert.match(stdout, /sets\.js: the syntax is wrong or too new/);
});
