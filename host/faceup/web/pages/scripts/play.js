// A player's page.

import { drawAsking, startAsking } from "./asking.js";
import { drawCards } from "./cards.js";
import { $, element, fill } from "./dom.js";
import { orderView, roundWords, turnButton } from "./fight.js";
import "./nav.js";
import { announce } from "./speech.js";
import { followTable } from "./following.js";
import { drawStatus } from "./status.js";
import { forSecondSide, isOpen } from "./words.js";

let [started, startedAs] = [];

function draw(view) {
  drawStatus(view);
  if (!view.state) return;
  const { who, state } = view;
  $("main").hidden = !who;
  $("#gate").hidden = Boolean(who);
  if (!who) return;
  $("h1 span").textContent = who;
  if ((startedAs ??= who) !== who) return location.reload();
  started ??= startAsking(who);
  drawAsking(view);
  const { fight } = state;
  $("#fight").hidden = !fight.round;
  fill($("#fight"), JSON.stringify([fight.round, fight.turn, fight.fighters]), () => fight.round && [
    element("div", { className: "row" }, element("h2", { className: "grow" }, roundWords(fight)), fight.turn === who && turnButton(fight, "End my turn")),
    orderView(fight),
  ]);
  const same = (name) => name?.toLowerCase() === who.toLowerCase();
  const own = (roll) => same(roll.who) || same(roll.thrower) || same(roll.sides?.[1].who);
  const last = [state.latest, ...state.recent].find((roll) => roll && own(roll) && !isOpen(roll));
  const opposed = (roll) => roll.sides || roll.hidden;
  const asMine = (roll) => ({ ...(same(roll.who) || !roll.sides ? roll : forSecondSide(roll)), choices: roll.choices.filter(({ key }) => key !== "cancel" || !opposed(roll)) });
  const together = state.recent.filter((roll) => own(roll) && roll.group && roll.group === last?.group);
  const mine = { open: state.open.filter(own).map(asMine), latest: last && asMine(last), recent: together.map(asMine) };
  drawCards($("#rolls ol"), mine, { undoable: last?.outcome && !mine.open.length && !opposed(last) && !last.change && !last.follows && last.id });
}

followTable({ draw, announce });
