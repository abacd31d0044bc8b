// The oldest browsers that the site works in, by their names in MDN's browser-compat-data.
// Chrome's version is set by the `dvh` unit, and Firefox's by `:has()`.
export const OLDEST = { safari: "16.0", safari_ios: "16.0", chrome: "108", firefox: "121" };

const HTMX = "htmx-2.min.js";
const IDIOMORPH = "idiomorph.min.js";

// Features that one of those lacks, and that do no harm. `files` limits where they may be used.
export const HARMLESS = [
  {
    why: "A browser passes over these, and nothing depends on them.",
    features: [
      "css.at-rules.page",
      "css.properties.cursor.default",
      "css.properties.cursor.pointer",
      "css.properties.forced-color-adjust",
      "css.properties.forced-color-adjust.none",
      "css.properties.resize",
      "css.properties.resize.vertical",
      "css.properties.size",
      "html.global_attributes.autofocus",
    ],
  },
  {
    why: "Without it, the screen dims as it always does.",
    files: ["awake.js"],
    features: ["api.Navigator.wakeLock", "api.WakeLockSentinel.released"],
  },
  {
    why: "Without it, the recap fills its place, and may end in half a line.",
    files: ["recap.css"],
    features: ["css.types.round"],
  },
  {
    why: "The library tests for these before it calls them.",
    files: [HTMX, IDIOMORPH],
    features: ["api.Document.moveBefore", "api.Document.parseHTMLUnsafe_static", "api.Document.startViewTransition"],
  },
  {
    why: "The library has a property of its own with the same name.",
    files: [HTMX, IDIOMORPH],
    features: [
      "api.CookieChangeEvent.changed",
      "api.CSSPseudoElement.element",
      "api.Directory.path",
      "api.GPUDevice.queue",
      "api.IntersectionObserver.delay",
      "api.LayoutShiftAttribution.node",
      "api.Navigation.transition",
      "javascript.builtins.Error.isError",
    ],
  },
  { why: "This is `htmx.config`, or Idiomorph's.", features: ["api.HTMLFencedFrameElement.config"] },
  { why: "This is the `&` of a query string.", files: [HTMX], features: ["css.selectors.nesting"] },
];
