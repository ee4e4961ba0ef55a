// The table display.

import { drawBox } from "./box.js";
import { complain } from "./daemon.js";
import { $, element, fill, fillList } from "./dom.js";
import { orderView, stepsView, turnButton } from "./fight.js";
import { misreadView } from "./misread.js";
import "./nav.js";
import { offeredChecks, offersKey } from "./offers.js";
import { questionView, undoButton } from "./question.js";
import { lineView, stageKey, stageView } from "./roll.js";
import { announce, speaking } from "./speech.js";
import { followTable } from "./following.js";
import { drawStatus } from "./status.js";
import { liveView, photoView } from "./tray.js";
import { heading, isOpen, verdict, version } from "./words.js";

let shown;

function draw(view) {
  drawStatus(view);
  if (!view.state) return;
  const { group, thrown, glimpse, next, old, state } = view;
  const roll = thrown ? null : view.roll;
  const { status, open, recent, fight } = state;
  const seated = view.role !== "watcher";
  if (stageKey(view) !== shown) complain(null);
  shown = stageKey(view);
  const key = `${shown} ${seated}`;

  $("#stage").className = roll && !group && !glimpse && !isOpen(roll) ? `${verdict(roll)[2]}-glow ${old ? "" : "fresh"}` : "";
  fill($("#roll"), key, () => (roll || thrown || glimpse ? stageView(view, { old }) : welcome(seated || status.box === "ok")));
  $("#fight").hidden = !fight.round;
  fill($("#fight"), JSON.stringify([fight.round, fight.turn, fight.fighters, seated]), () => fight.round && [element("h2", {}, `Round ${fight.round}`), orderView(fight), seated && turnButton(fight, "Next turn")]);
  const steps = fight.steps.filter(({ chain }) => (group || [roll]).some((each) => chain === (each?.chain ?? each?.id)));
  fill($("#question"), `${key} ${version(view.roll)} ${state.undoable} ${JSON.stringify(steps)} ${thrown && offersKey(state)}`, () => {
    if (glimpse) return null;
    // The dice may be for a roll that waits for typed faces.
    if (thrown) return seated && [offeredChecks(thrown), isOpen(view.roll) && [element("p", {}, heading(view.roll)), questionView(view.roll, true)]];
    if (isOpen(roll)) return questionView(roll, seated);
    const afterwards = seated && !group && roll?.outcome && [roll.id === state.undoable && undoButton(roll), misreadView(roll)];
    return [seated && stepsView(steps), afterwards && element("div", { className: "row afterwards" }, afterwards)];
  });
  const queued = open.filter((each) => each.id !== roll?.id);
  const coming = next ? `${heading(next)}. ${next.text}` : queued.slice(0, 3).map(heading).join(", then ");
  $("#next").textContent = coming && `Next: ${coming}`;

  const awaited = !roll || (roll.id === state.tray && !roll.loose.length);
  const live = seated && status.camera === "ok" && awaited;
  $("#tray").hidden = !live && !roll?.photo;
  fill($("#tray"), live ? "live" : key, () => (live ? liveView(status.simulated) : roll?.photo && photoView(roll)));
  $("#box").hidden = !seated || status.box === "ok";
  fillList($("#recent ol"), recent.filter((each) => !isOpen(each)), (each) => each.id, (item, each) => {
    const words = [heading(each), each.effect].filter(Boolean).join(": ");
    fill(item, version(each), () => lineView(each, words));
  });
}

function welcome(hasBox) {
  const hint = hasBox ? "Choose a check on the box, and press Roll." : "To roll from here, open the table's link.";
  return [element("h2", { className: "prompt" }, "Ready to roll"), element("p", { className: "reason" }, hint)];
}

followTable({ draw, announce, box: drawBox, needed: speaking });
