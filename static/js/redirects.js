// Version 1.0 sent browsers to an HTTPS tunnel with permanent redirects, which they still follow
// without asking the server. `/?fresh` is an address that none of them has seen. Fetching a page
// past the cache replaces its redirect, so this mends the home page and all that it links to.

if (location.search === "?fresh") {
  const links = [...document.links].filter(({ origin }) => origin === location.origin);
  for (const path of new Set(links.map(({ pathname }) => pathname))) {
    await fetch(path, { cache: "reload", redirect: "manual" });
  }
  location.replace(location.pathname);
}
