// The keys that came in links. One browser may hold one of each kind.

const KINDS = ["master", "table", "player", "camera", "watch"];
const PAGES = { "/master": "master", "/campaign": "master", "/play": "player", "/camera": "camera" };
const own = PAGES[location.pathname] ?? "table";

// The game master's key never crosses the network in the clear, though an earlier release may have left it here.
export const stored = (kind) => (kind === "master" && !isSecureContext ? null : localStorage.getItem(`faceup-${kind}`));
export const store = (kind, key) => localStorage.setItem(`faceup-${kind}`, key);
export const pageKey = () => stored(own) ?? (["table", "camera"].includes(own) ? (stored("table") ?? stored("master")) : null);
export const everyKey = () => KINDS.map(stored);
export const keep = (key) => store(own === "table" && key.startsWith("watch-") ? "watch" : own, key);

export const keyIn = (link) => new URLSearchParams(link.split("#")[1]).get("key");

function takeKey() {
  const key = keyIn(location.hash);
  if (!key) return false;
  keep(key);
  // A display is often filmed or shared, so the key leaves the address bar.
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

takeKey();
addEventListener("hashchange", () => takeKey() && location.reload());
