// The server's time, in milliseconds since the epoch. A phone's own clock may be minutes out.

let reading;
set(Number(document.body.dataset.renderedAt));

function set(server) {
  reading = { server, wall: Date.now(), monotonic: performance.now() };
}

export function serverTime() {
  // The monotonic clock can stop while a phone sleeps, and the wall clock can be set back.
  const elapsed = Math.max(Date.now() - reading.wall, performance.now() - reading.monotonic);
  return Math.round(reading.server + elapsed);
}

// A reply was stamped at some moment of its round trip, so the time now is no earlier than the
// stamp, and at most one round trip later. An estimate within those bounds is kept.
export function setClock(stamp, roundTrip) {
  set(Math.max(stamp, Math.min(serverTime(), stamp + roundTrip)));
}
