// The game master's page.

import { chosenSource, drawAsking, save, startAsking } from "./asking.js";
import { drawCards } from "./cards.js";
import { fetched, post } from "./daemon.js";
import { $ } from "./dom.js";
import { drawEncounter } from "./encounter.js";
import { admit } from "./gate.js";
import "./inviting.js";
import "./nav.js";
import { drawDiscord } from "./online.js";
import { announce } from "./speech.js";
import { followTable } from "./following.js";
import { drawStatus } from "./status.js";

const OLDER = 25;
let [started, state, limit, older] = [null, null, 0, []];

function draw(view) {
  drawStatus(view);
  if (!view.state || !admit(view.role === "game master")) return;
  state = view.state;
  started ??= startAsking(null, (menu) => drawEncounter(state.fight, menu, chosenSource));
  drawAsking(view);
  drawRolls();
  drawDiscord(state.discord);
  if (limit) loadOlder();
  $("#undo").disabled = !state.undoable;
}

function drawRolls() {
  const last = older.findIndex(({ id }) => id === state.recent.at(-1)?.id);
  const recent = [...state.recent, ...(last < 0 ? [] : older.slice(last + 1))];
  drawCards($("#rolls ol"), { ...state, recent });
  $("#older").hidden = recent.length >= state.count;
}

async function loadOlder() {
  const asked = state;
  const answer = await fetched(`/display/older?limit=${limit}`);
  if (!answer || asked !== state) return;
  older = answer.rolls;
  drawRolls();
}

$("#undo").onclick = () => post("/api/undo", { roll: state.undoable });
$("#older").onclick = () => {
  limit = Math.max(limit, state.recent.length) + OLDER;
  loadOlder();
};

$("#save").onsubmit = async (event) => {
  event.preventDefault();
  if (await save($("#saved-title").value)) event.target.reset();
};

followTable({ draw, announce, secrets: true });
