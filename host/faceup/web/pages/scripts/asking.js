// The form that asks for a roll, with its odds shown as it is built.

import { chartView } from "./chart.js";
import { CheckForm } from "./check-form.js";
import { chooser, group, narrow } from "./choices.js";
import { addTyped, conditionAdder, conditionsOf, conditionsView } from "./conditions.js";
import { attempt, complain, post } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";
import { stepsView, turnButton } from "./fight.js";
import { offeredChecks, offersKey } from "./offers.js";
import { throwView } from "./roll.js";
import { heading, mean, otherOdds, percent, version } from "./words.js";

const MENU_MS = 3000;
const MOST_NAMES = 50; // that lie open, as a list would take two taps
const EVERYONE = "everyone";
const SOURCES = [["", "The tray"], ["rng", "Software"], ["typed", "Typed or photo"]];
const HIDDEN = { all: true, opponent: "opponent", open: false };

const form = new CheckForm(draw, preview);
const picked = { who: null, source: "", secrecy: "", label: "", rolledFor: null };
let [menu, player, previews, pending, thrown] = [null, null, 0, null, null];
let [fight, turn, known, menuKnown] = [null, null, {}, () => {}];

export const chosenSource = () => picked.source || undefined;

export function drawAsking(view) {
  const changed = (name, value) => known[name] !== (known[name] = JSON.stringify(value));
  fight = view.state.fight;
  drawThrown(view);
  const steps = fight.steps.filter(({ people }) => !player || people.includes(player));
  const onwards = fight.turn && !player && narrow() && turnButton(fight, `End ${fight.turn}’s turn`);
  // On a phone the order and the form are far above the rolls.
  if (onwards) onwards.addEventListener("click", () => $("main").scrollIntoView({ behavior: "smooth" }));
  fill($("#steps"), JSON.stringify([steps, fight.turn]), () => [stepsView(steps, chosenSource), onwards]);
  if (changed("fighters", fight.fighters.map(({ name, hidden }) => [name, hidden]).sort())) return loadMenu();
  if (!menu) return;
  menuKnown(menu);
  // Conditions and earlier shots change the odds.
  const [afflicted, rolled] = [changed("conditions", conditionsOf(fight, who())), changed("rolls", [fight, view.state.recent.map(version)])];
  if (followTurn() || afflicted) draw();
  else if (rolled && !document.hidden) preview();
}

// At each new turn, the form goes to the likeliest check of whoever has it.
function followTurn() {
  if (turn === (turn = `${fight.round} ${fight.turn} ${fight.likely.length > 0}`)) return false;
  const likely = fight.likely.find((each) => each.shortcut && (!player || each.who === player));
  if (!likely && (player || !menu.people.includes(fight.turn))) return false;
  picked.who = likely?.who ?? fight.turn;
  form.clear();
  if (likely) form.take(menu, likely.shortcut);
  return true;
}

async function loadMenu() {
  const mine = (known.menu = {});
  const fresh = await attempt("/display/menu");
  if (fresh.error || mine !== known.menu) return;
  const changed = JSON.stringify(fresh) !== JSON.stringify(menu);
  menu = fresh;
  menuKnown(menu);
  if (followTurn() || changed) draw();
}

// A throw that nobody asked for can be used for the check in the form, or for one that is offered.
function drawThrown(view) {
  const { camera } = view.state.status;
  thrown = view.thrown;
  $("#thrown").hidden = $("#use").hidden = !thrown;
  $("#stand").hidden = camera !== "ok";
  fill($("#thrown"), offersKey(view.state), () => thrown && [throwView(thrown), offeredChecks(thrown, { secrets: !player })]);
}

// With a player's name, the form asks for that player's open rolls only. `told` gets the menu at each change.
export async function startAsking(name, told = menuKnown) {
  [player, menuKnown] = [name, told];
  $("#use").onclick = () => whenWhole(() => ask({ ...request(), source: undefined, throw: thrown.id }));
  $("#stand").onclick = () => whenWhole(() => post("/api/standing", { ...request(), source: undefined }));
  $("#ask").onsubmit = (event) => {
    event.preventDefault();
    whenWhole(() => ask(request()));
  };
  for (;;) {
    await new Promise((wake) => setTimeout(wake, MENU_MS));
    if (!document.hidden) await loadMenu();
  }
}

const whenWhole = async (act) => (await addTyped($("#ask"))) && act();

function request(name = who()) {
  const hidden = HIDDEN[secrecy()];
  const source = picked.source && hidden === "opponent" ? `${picked.source}/rng` : picked.source;
  return { check: labelled(form.notation(menu)), who: name, hidden, source: source || undefined };
}

const labelled = (check) => (picked.label.trim() ? `${check} # ${picked.label}` : check);

// Unless the game master says, faceup hides whatever a hidden foe has a part in.
function secrecies() {
  const foes = fight.fighters.some((each) => each.hidden);
  return [
    ["", foes ? "The table, unless a foe in it is hidden" : "The table"],
    ["all", "Only me"],
    form.opposed(menu) && ["opponent", "The table, but hide the opponent"],
    foes && ["open", "The table, hidden foe and all"],
  ].filter(Boolean);
}

const secrecy = () => (secrecies().some(([value]) => value === picked.secrecy) ? picked.secrecy : "");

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
  if (!answer.error) picked.rolledFor = picked.who;
  // A label, and leave to show a hidden foe, are for one roll.
  if (!answer.error && (picked.label || picked.secrecy === "open")) {
    Object.assign(picked, { label: "", secrecy: picked.secrecy.replace("open", "") });
    draw();
  }
  if (!answer.error && narrow()) $("#rolls").scrollIntoView({ behavior: "smooth" });
}

function pick(name, value) {
  if (name === "who") form.reset(menu, 0, "who");
  picked[name] = value;
  draw();
}

function draw() {
  const choose = (name, title, options, value, most) => chooser(name, title, options, value, (chosen) => pick(name, chosen), most);
  const people = [...menu.people.map((name) => [name, name]), ...(menu.players.length > 1 ? [[EVERYONE, "Everyone"]] : [])];
  // A name that is typed after a roll is another person's.
  const oninput = ({ target }) => {
    const { rolledFor } = picked;
    Object.assign(picked, { who: target.value, rolledFor: null });
    if (rolledFor) pick("who", target.value);
  };
  const typedName = element("label", { className: "chooser" }, element("span", {}, "Who"), element("input", { name: "who", value: picked.who ?? "", maxLength: 80, oninput }));
  const label = element("input", { name: "label", value: picked.label, placeholder: "what it is for", maxLength: 120, autocomplete: "off" });
  label.oninput = () => ((picked.label = label.value), preview());
  // One of several with a sheet has its saved checks on their turn.
  const lent = (each) => fight.likely.find(({ check }) => check === each.check) ?? each;
  const saved = menu.saved.map(lent).filter((each) => !player || (each.who ? each.who === player : !each.group));
  const borne = conditionsOf(fight, who());
  known.conditions = JSON.stringify(borne);
  const savedButton = (each) => button(each.title, () => whenWhole(() => ask({ ...request(player ?? (each.who || who())), check: labelled(`${each.check} ${form.added(menu)}`.trim()) })));
  const savedView = saved.length && group("Saved", "group", saved.map(savedButton));

  fill($("#troubles"), menu.troubles.join(), () => menu.troubles.join(" "));
  fill($("#fields"), {}, () => [
    !fight.round && savedView,
    !player && (people.length ? choose("who", "Who", people, who(), MOST_NAMES) : typedName),
    form.shortcutsView(menu, Object.hasOwn(menu.shortcuts, who()) ? menu.shortcuts[who()] : []),
    form.view(menu),
    (player || menu.people.includes(who())) && group("Conditions", "group", [conditionsView(who(), borne, true), conditionAdder(who(), menu.conditions)]),
    choose("source", "Dice from", SOURCES, picked.source),
    !player && choose("secrecy", "Shown to", secrecies(), secrecy()),
    element("label", { className: "chooser" }, element("span", {}, "Label"), label),
    fight.round && savedView,
  ]);
  for (const each of document.querySelectorAll("#summary button, #save button")) each.disabled = false;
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

// The saved check has the modifiers and the label from then on, so the form must not add them again.
export const save = (title) => whenWhole(async () => {
  if (!(await post("/campaign/saved", { ...request(), title, source: undefined }))) return false;
  form.dropModifiers(0, 1);
  pick("label", "");
  return true;
});
