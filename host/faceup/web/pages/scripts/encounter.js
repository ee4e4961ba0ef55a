// The game master's part of a fight: who is in it, initiative, turns, and each one's state.

import { conditionAdder, conditionsView } from "./conditions.js";
import { post, remove } from "./daemon.js";
import { $, button, edited, element, fill, settle } from "./dom.js";
import { orderView, roundWords, turnButton } from "./fight.js";

const joining = { sheet: "", count: "1", hidden: false };
let [chosen, adding] = [null, false];

// `source` gives the dice that the game master has chosen, if any.
export function drawEncounter(fight, menu, source) {
  const again = () => drawEncounter(fight, menu, source);
  const choose = (name) => ((chosen = chosen === name ? null : name), again());
  const fighter = fight.fighters.find(({ name }) => name === chosen);
  const on = fight.fighters.length > 0;
  const toggle = button(on ? "Add" : "Start a fight", () => ((adding = !adding), again()), { "aria-expanded": adding, "aria-label": on ? "Add to the fight" : "Start a fight" });
  const unordered = fight.fighters.some(({ initiative }) => initiative === null);
  const initiative = button("Roll initiative", () => ((adding = false), post("/api/fight/initiative", { source: source() })), { className: unordered ? "main" : "quiet" });

  $("#fight").hidden = !menu.sheets.length && !on && !fight.others.length;
  fill($("#fight"), JSON.stringify([fight.round, fight.turn, fight.fighters, fight.others, fight.ended, fight.reordered, menu.sheets, menu.conditions, chosen, adding]), () => [
    element(
      "div",
      { className: "row" },
      element("h2", { className: "grow" }, on ? roundWords(fight) : "Fight"),
      menu.sheets.length && toggle,
      on && menu.rolled_initiative && initiative,
      fight.reordered && button("Put the earlier order back", () => remove("/api/fight/initiative"), { className: "quiet" }),
      on && [button("End", () => ((adding = false), post("/api/fight/end")), { className: "quiet", "aria-label": "End the fight" }), turnButton(fight, "Turn back", true), turnButton(fight, "Next turn")],
      !on && fight.ended && button("Bring back the last fight", () => post("/api/fight/resume"), { className: "quiet" }),
    ),
    adding && adder(fight, menu),
    on && orderView(fight, choose, chosen),
    fighter && editor(fighter, menu),
    fight.others.map(({ name, conditions }) => element("div", { className: "row" }, element("b", {}, name), conditionsView(name, conditions, true))),
  ]);
}

function adder(fight, menu) {
  const foes = menu.sheets.filter((name) => !menu.players.includes(name));
  const absent = menu.players.filter((name) => !fight.fighters.some((each) => each.name === name));
  const join = (fields) => post("/api/fight/fighters", fields);
  const sheet = element("select", { name: "sheet", "aria-label": "Sheet" }, foes.map((name) => element("option", { value: name, selected: name === joining.sheet }, name)));
  const count = element("input", { name: "count", type: "number", min: 1, max: 60, value: joining.count, required: true, className: "amount", "aria-label": "How many" });
  const hidden = element("input", { name: "hidden", type: "checkbox", checked: joining.hidden });
  const oninput = () => Object.assign(joining, { sheet: sheet.value, count: count.value, hidden: hidden.checked });
  const onsubmit = (event) => {
    event.preventDefault();
    join({ sheet: sheet.value, count: count.valueAsNumber, hidden: hidden.checked });
    joining.count = "1"; // five thugs are seldom followed by five of their leader
  };
  return [
    element("div", { className: "row" }, absent.length > 1 && button("+ All the players", () => join({ sheet: "everyone" })), absent.map((name) => button(`+ ${name}`, () => join({ sheet: name }), { className: "quiet" }))),
    foes.length && element("form", { className: "row", oninput, onsubmit }, count, "×", sheet, element("label", { className: "row" }, hidden, "Hidden"), element("button", {}, "Put in")),
  ];
}

function editor({ name, initiative, damage, hidden, player }, menu) {
  const path = `/api/fight/fighters/${encodeURIComponent(name)}`;
  const number = (key, title, value, min) => {
    const input = element("input", { name: key, "data-draft": `${key} ${name}`, type: "number", min, value: value ?? "", className: "amount" });
    const send = () => {
      if (!input.value || !edited(input) || !input.validity.valid) return;
      settle(input);
      post(path, { [key]: input.valueAsNumber });
    };
    input.onchange = () => input.reportValidity() && send();
    // A number that was typed before the fight was drawn anew brings no change event.
    input.onblur = () => (input.value ? send() : (input.value = input.defaultValue));
    input.onkeydown = (event) => void (event.key === "Enter" && send());
    return element("label", { className: "row" }, title, input);
  };
  return element(
    "div",
    { className: "row fighter", role: "group", "aria-label": name },
    element("b", {}, name),
    conditionAdder(name, menu.conditions),
    number("initiative", "Initiative", initiative, -999),
    number("damage", "Damage", damage, 0),
    !player && button(hidden ? "Show" : "Hide", () => post(path, { hidden: !hidden })),
    button("Take out", () => confirm(`Take ${name} out of the fight?`) && remove(path), { className: "quiet" }),
  );
}
