// Checks the files and folders that are named as arguments against the oldest browsers.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";

import { faultsIn, READERS } from "./faults.js";

function filesIn(path) {
  if (statSync(path).isDirectory()) return readdirSync(path).flatMap((name) => filesIn(join(path, name)));
  return extname(path) in READERS ? [path] : [];
}

function complaintsAbout(path) {
  try {
    return faultsIn(path, readFileSync(path, "utf8")).map(
      ({ line, feature, lacking }) => `${path}:${line}: ${feature} is missing in ${lacking.join(", ")}`,
    );
  } catch (error) {
    if (error.name !== "SyntaxError") throw error;
    return [`${path}: the syntax is wrong or too new: ${error.message}`];
  }
}

const files = process.argv.slice(2).flatMap(filesIn);
const complaints = new Set(files.flatMap(complaintsAbout));
for (const complaint of complaints) console.log(complaint);
console.log(`Checked ${files.length} files against the oldest browsers. Faults: ${complaints.size}.`);
process.exitCode = complaints.size || !files.length ? 1 : 0;
