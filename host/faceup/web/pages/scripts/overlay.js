// The overlay for a stream: the roll while it is open, and its outcome for a while.

import { $, fill } from "./dom.js";
import { rollView } from "./roll.js";
import { followTable } from "./following.js";
import { isOpen, verdict, version } from "./words.js";

const seconds = Number(new URLSearchParams(location.search).get("seconds") ?? 12);
let [shown, timer] = [];

function draw({ roll, old, connected }) {
  const wanted = Boolean(connected && roll && (isOpen(roll) || !old));
  if (wanted && version(roll) === shown) return;
  shown = wanted && version(roll);
  clearTimeout(timer);
  $("#roll").hidden = !wanted;
  if (!wanted) return;
  $("#roll").className = isOpen(roll) ? "roll" : `roll fresh ${verdict(roll)[2]}-glow`;
  fill($("#roll"), shown, () => rollView(roll));
  if (!isOpen(roll) && seconds > 0) timer = setTimeout(() => ($("#roll").hidden = true), 1000 * seconds);
}

followTable({ draw, always: true });
