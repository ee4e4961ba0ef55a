// The state of the camera and the box, and whether the daemon answers.

import { post } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";

const CAMERA = { ok: "Camera ready", lost: "Camera lost", none: "No camera: software dice" };
const BOX = { ok: "Box connected", lost: "Box lost" };

export function drawStatus({ connected, role, who, state }) {
  const { camera, box, simulated, standing } = state?.status ?? {};
  const items = connected
    ? [
        simulated ? ["Practice tray: simulated dice", "simulated"] : [CAMERA[camera], camera],
        [BOX[box], box],
        [role === "watcher" && "Watching only", "none"],
      ]
    : [["faceup is not answering. Trying again…", "lost"]];
  fill($("#status"), JSON.stringify(items), () =>
    items.map(([text, className]) => text && element("span", { className }, text)),
  );
  Object.assign($("#toss"), { hidden: !simulated || role === "watcher", disabled: Boolean(state?.tray), onclick: () => post("/display/toss") });
  const thrower = state?.private_thrower;
  const mayEnd = role !== "watcher" && (!who || who.toLowerCase() === standing?.who.toLowerCase());
  fill($("#standing"), JSON.stringify([standing, mayEnd, state?.lent, thrower]), () => (thrower ? element("span", {}, `The tray is waiting for ${thrower}’s dice.`) : standing && [
    element("span", {}, `${state.lent ? `The tray is in use for ${state.lent}. After that, each` : "Each"} throw is a roll of: ${[standing.who, standing.title].filter(Boolean).join(" · ")}`),
    mayEnd && button("End", () => post("/api/standing", { check: null }), { "aria-label": "End the standing check" }),
  ]));
  const complaints = state?.complaints.join(" ") ?? "";
  fill($("#complaints"), complaints, () => complaints);
}
