// Talks to the daemon.

import { $, element } from "./dom.js";
import { askForLink } from "./gate.js";
import { everyKey, pageKey } from "./keys.js";

const RETRY_MS = 1000;
// The daemon speaks every fifteen seconds. A phone that has slept is often not told that its line is dead.
const SILENCE_MS = 35000;
export const NOT_ANSWERING = "faceup is not answering.";

// No key has other characters, and a browser sends no request at all with most of them.
const sendable = (key) => (/^[!-~]+$/.test(key ?? "") ? key : "");

// `key` gives the role. Any other link that this browser has opened lets it watch.
export async function get(path, { key = pageKey(), ...options } = {}) {
  const keys = { Authorization: `Bearer ${sendable(key)}`, "Faceup-Watching": everyKey().map(sendable).join(" ").trim() };
  const response = await fetch(path, { ...options, headers: { ...keys, ...options.headers } });
  if ($("#trouble")?.textContent === NOT_ANSWERING) complain(null);
  if (response.headers.get("WWW-Authenticate")?.includes("link")) askForLink();
  else if (response.ok && $("#no-link")) location.reload(); // the link was another table's, and its own is back
  return response;
}

// Saves a file that only a key can fetch. Gives what went wrong, if anything did.
export async function download(path, name, options) {
  const response = await get(path, options).catch(() => null);
  if (!response?.ok) return (await response?.json().catch(() => null))?.error ?? NOT_ANSWERING;
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

let refusedRoute; // that the complaint on show is about

export function complain(message, route) {
  refusedRoute = route;
  $("#trouble").textContent = message ?? "";
  $("#trouble").hidden = !message;
}

// The answer, or { error }.
export async function attempt(path, { fields, ...options } = {}) {
  const sent = fields && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  try {
    const response = await get(path, { ...sent, ...options });
    const answer = response.status === 204 ? {} : await response.json();
    return response.ok ? answer : { ...answer, status: response.status };
  } catch {
    return { error: NOT_ANSWERING, unanswered: true };
  }
}

// The answer, or null after showing why there is none. That stays until a change is made, or the same route answers.
export async function fetched(path, options) {
  const answer = await attempt(path, options);
  const [route] = path.split("?");
  if (options?.fields || options?.method) complain(answer.error);
  else if (answer.error || route === refusedRoute) complain(answer.error, route);
  return answer.error ? null : answer;
}

let queue = Promise.resolve();

// One at a time, so that quick taps arrive in their order.
export const post = (path, fields = {}) => (queue = queue.then(() => fetched(path, { fields })));
export const remove = (path) => (queue = queue.then(() => fetched(path, { method: "DELETE" })));

// `hear` has a function for each kind of event that it wants, and perhaps one for `connected`.
// EventSource can't send a key. A browser allows a site six lines, so a page out of sight gives its own up,
// unless `needed` says otherwise.
export async function follow(hear, { secrets = false, needed = () => false, key } = {}) {
  const away = () => document.hidden && !needed();
  let line;
  document.addEventListener("visibilitychange", () => away() && line?.abort());
  for (;;) {
    while (away()) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    line = new AbortController();
    await listen(`/display/state?secrets=${secrets}`, line, hear, key).catch(() => {});
    hear.connected?.(false);
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

async function listen(path, line, hear, key) {
  let timer = setTimeout(() => line.abort(), SILENCE_MS);
  const response = await get(path, { signal: line.signal, key });
  if (!response.ok) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  hear.connected?.(true);
  for (let rest = "", part; !(part = await reader.read()).done; ) {
    clearTimeout(timer);
    timer = setTimeout(() => line.abort(), SILENCE_MS);
    const events = (rest + part.value).split("\n\n");
    rest = events.pop();
    for (const [, name, data] of events.map((event) => /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [])) {
      // Outside this function, so that a fault in drawing is not taken for a broken line.
      if (hear[name]) queueMicrotask(() => hear[name](JSON.parse(data)));
    }
  }
}
