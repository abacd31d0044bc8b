// What MDN's browser-compat-data says of a feature, which is named by its path in that data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const entryOf = (feature) => feature.split(".").reduce((entry, name) => entry?.[name], data);

export const isKnown = (feature) => Boolean(entryOf(feature)?.__compat);

function hasReached(version, release) {
  if (!release || release === "preview") return false;
  const [major, minor = 0] = version.split(".").map(Number);
  const [releaseMajor, releaseMinor = 0] = release.replace("≤", "").split(".").map(Number);
  return major > releaseMajor || (major === releaseMajor && minor >= releaseMinor);
}

// A partial implementation counts: most are small faults, such as an outline with square corners.
export function supports(browser, version, feature, prefixes = []) {
  return [entryOf(feature).__compat.support[browser]]
    .flat()
    .filter((range) => !range.flags && !range.alternative_name)
    .filter((range) => !range.prefix || prefixes.includes(range.prefix))
    .some((range) => hasReached(version, range.version_added) && !hasReached(version, range.version_removed));
}
