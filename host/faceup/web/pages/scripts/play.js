// A player's page.

import { startAsking } from "./asking.js";
import { drawCards } from "./cards.js";
import { $ } from "./dom.js";
import "./nav.js";
import { announce } from "./speech.js";
import { followTable } from "./following.js";
import { drawStatus } from "./status.js";
import { isOpen } from "./words.js";

let started;

function draw(view) {
  drawStatus(view);
  if (!view.state) return;
  const { who, state } = view;
  $("main").hidden = !who;
  $("#gate").hidden = Boolean(who);
  if (!who) return;
  $("h1 span").textContent = who;
  started ??= startAsking(who);
  const same = (name) => name?.toLowerCase() === who.toLowerCase();
  const own = (roll) => same(roll.who) || same(roll.sides?.[1].who);
  const last = [state.latest, ...state.recent].find((roll) => roll && own(roll) && !isOpen(roll));
  const mine = { open: state.open.filter(own), latest: last, recent: state.recent.filter((roll) => own(roll) && roll.group && roll.group === last?.group) };
  drawCards($("#rolls ol"), mine, { undoable: last?.outcome && !last.hidden && same(last.who) && last.id });
}

followTable({ draw, announce });
