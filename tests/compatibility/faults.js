// Finds what a file uses that one of the oldest browsers lacks.

import { basename, extname } from "node:path";

import { HARMLESS, OLDEST } from "./browsers.js";
import { usesInCss } from "./css.js";
import { usesInScript } from "./scripts.js";
import { isKnown, supports } from "./support.js";
import { usesInTemplate } from "./templates.js";

// Each gives a list of uses. A use has a `line` and `candidates`: the features that it may be.
// If the data has none of them, those in `otherwise` are tried.
export const READERS = { ".css": usesInCss, ".html": usesInTemplate, ".js": usesInScript };

function isHarmless(feature, path) {
  return HARMLESS.some(
    ({ features, files }) => features.includes(feature) && (!files || files.includes(basename(path))),
  );
}

export function faultsIn(path, source, oldest = OLDEST) {
  return READERS[extname(path)](source).flatMap(({ candidates, otherwise = [], prefixes, line }) => {
    const features = candidates.some(isKnown) ? candidates.filter(isKnown) : otherwise.filter(isKnown);
    if (!features.length) return []; // a name of the site's own
    if (features.some((feature) => isHarmless(feature, path))) return [];
    const lacking = Object.entries(oldest)
      .filter(([browser, version]) => !features.some((feature) => supports(browser, version, feature, prefixes)))
      .map((browser) => browser.join(" "));
    return lacking.length ? [{ line, feature: features[0], lacking }] : [];
  });
}
