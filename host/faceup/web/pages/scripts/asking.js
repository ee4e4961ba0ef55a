// The form that asks for a roll, with its odds shown as it is built.

import { chartView } from "./chart.js";
import { CheckForm } from "./check-form.js";
import { chooser, group, narrow } from "./choices.js";
import { attempt, complain, post } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";
import { offeredChecks } from "./offers.js";
import { throwView } from "./roll.js";
import { heading, mean, otherOdds, percent } from "./words.js";

const MENU_MS = 3000;
const EVERYONE = "everyone";
const SOURCES = [["", "The tray"], ["rng", "Software"], ["typed", "Typed"]];
const SECRECY = [["", "The table"], ["all", "Only me"], ["opponent", "The table, but hide the opponent"]];

const form = new CheckForm(draw, preview);
const picked = { who: null, source: "", secrecy: "", label: "" };
let [menu, player, previews, pending, thrown] = [null, null, 0, null, null];

// A throw that nobody asked for can be used for the check in the form, or for one that is offered.
export function drawThrown(view) {
  const { camera, simulated } = view.state.status;
  thrown = view.thrown;
  $("#thrown").hidden = $("#use").hidden = !thrown;
  $("#stand").hidden = camera !== "ok" || Boolean(simulated);
  fill($("#thrown"), JSON.stringify(thrown), () => thrown && [throwView(thrown), offeredChecks(thrown, { secrets: !player })]);
}

// With a player's name, the form asks for that player's open rolls only.
export async function startAsking(name) {
  player = name;
  $("#use").onclick = () => ask({ ...request(), source: undefined, throw: thrown.id });
  $("#stand").onclick = () => post("/api/standing", { ...request(), source: undefined });
  $("#ask").onsubmit = (event) => {
    event.preventDefault();
    ask(request());
  };
  for (;;) {
    const fresh = document.hidden ? menu : await attempt("/display/menu");
    if (fresh && !fresh.error && JSON.stringify(fresh) !== JSON.stringify(menu)) {
      menu = fresh;
      draw();
    }
    await new Promise((wake) => setTimeout(wake, MENU_MS));
  }
}

export function request() {
  const hidden = secrecy() === "all" || secrecy() || false;
  const source = picked.source && hidden === "opponent" ? `${picked.source}/rng` : picked.source;
  return { check: labelled(form.notation(menu)), who: who(), hidden, source: source || undefined };
}

const labelled = (check) => (picked.label.trim() ? `${check} # ${picked.label}` : check);
const secrecy = () => (picked.secrecy === "opponent" && !form.opposed(menu) ? "" : picked.secrecy);

function who() {
  if (player || !menu.people.length) return player ?? picked.who ?? "";
  return [...menu.people, EVERYONE].includes(picked.who) ? picked.who : menu.people[0];
}

// If the answer is lost, the same request goes again under the same key, and makes no second roll.
async function ask(fields) {
  const name = JSON.stringify(fields);
  if (pending?.name !== name) pending = { name, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const mine = pending;
  const answer = await attempt("/api/rolls", { fields: { ...fields, key: mine.key } });
  if (!answer.unanswered && pending === mine) pending = null;
  complain(answer.error);
  // A label says what one roll is for, and would be untrue of the next.
  if (!answer.error && picked.label) {
    picked.label = "";
    draw();
  }
  if (!answer.error && narrow()) $("#rolls").scrollIntoView({ behavior: "smooth" });
}

function draw() {
  const choose = (name, title, options, value) => chooser(name, title, options, value, (chosen) => ((picked[name] = chosen), draw()));
  const people = [...menu.people.map((name) => [name, name]), ...(menu.players.length > 1 ? [[EVERYONE, "Everyone"]] : [])];
  const oninput = (event) => (picked.who = event.target.value);
  const typedName = element("label", { className: "chooser" }, element("span", {}, "Who"), element("input", { name: "who", value: picked.who ?? "", maxLength: 80, oninput }));
  const label = element("input", { name: "label", value: picked.label, placeholder: "what it is for", maxLength: 120, autocomplete: "off" });
  label.oninput = () => ((picked.label = label.value), preview());
  const saved = menu.saved.filter((each) => !player || (each.who ? each.who === player : !each.group));
  const savedButton = (each) => button(each.title, () => ask({ ...request(), check: labelled(each.check), who: player ?? (each.who || who()) }));

  fill($("#troubles"), menu.troubles.join(), () => menu.troubles.join(" "));
  fill($("#fields"), {}, () => [
    saved.length && group("Saved", "group", saved.map(savedButton)),
    choose("source", "Dice from", SOURCES, picked.source),
    !player && choose("secrecy", "Shown to", SECRECY.slice(0, form.opposed(menu) ? 3 : 2), secrecy()),
    !player && (people.length ? choose("who", "Who", people, who()) : typedName),
    form.view(menu),
    element("label", { className: "chooser" }, element("span", {}, "Label"), label),
  ]);
  preview();
}

async function preview() {
  const mine = ++previews;
  if (!form.notation(menu).trim()) return $("#preview").replaceChildren(element("p", { className: "notes" }, "Tap some dice, or type them."));
  const { rolls, error } = await attempt("/api/preview", { fields: request() });
  if (mine !== previews) return;
  const line = (roll) => {
    const more = [roll.target !== undefined && !roll.title.includes(roll.chart ? roll.target : "target") && `target ${roll.target}`, ...otherOdds(roll), roll.hidden === true ? "hidden" : roll.hidden && "opponent hidden"];
    const headline = roll.chance === null ? roll.chart && `Mean ${mean(roll)}` : percent(roll.chance);
    return element("p", {}, element("b", {}, headline), ` ${[heading(roll), ...more].filter(Boolean).join(" · ")}`);
  };
  $("#preview").replaceChildren(...(error ? [element("p", { className: "failure" }, error)] : rolls.map(line)), ...(rolls?.[0].chart ? [chartView(rolls[0])] : []));
}

export const save = (title) => post("/campaign/saved", { ...request(), title, source: undefined });
