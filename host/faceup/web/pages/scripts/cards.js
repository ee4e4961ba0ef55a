// A roll as a card in a list. The game master's cards can be corrected.

import { chooser, optionsOf } from "./choices.js";
import { post } from "./daemon.js";
import { poolsView } from "./dice.js";
import { button, element, fill, fillList, settle } from "./dom.js";
import { offersView } from "./misread.js";
import { questionView, undoButton } from "./question.js";
import { lineView, notesView } from "./roll.js";
import { snapView } from "./snap.js";
import { diceOf, heading, isOpen, textOf, version } from "./words.js";

const unfolded = new Set();

// Open rolls first, in their queue's order.
export function drawCards(list, state, { undoable } = {}) {
  const over = [state.latest, ...state.recent].filter((roll, at, all) => roll && !isOpen(roll) && all.findLastIndex((each) => each?.id === roll.id) === at);
  fillList(list, [...state.open, ...over], (roll) => roll.id, (item, roll) => {
    item.className = `card ${roll.hidden ? "secret" : ""} ${isOpen(roll) ? "open" : ""}`;
    item.id = `roll-${roll.id}`;
    const teaches = Boolean(roll.forms && roll.outcome && roll.id === state.latest?.id);
    fill(item, `${version(roll)} ${roll.id === undoable} ${teaches}`, () => [
      cardView(roll),
      teaches && offersView(roll),
      snapView(roll),
      isOpen(roll) && questionView(roll, true),
      roll.forms ? actions(roll) : roll.id === undoable && element("div", { className: "row" }, undoButton(roll)),
    ]);
  });
}

export function cardView(roll) {
  const secret = roll.hidden === true ? "Hidden" : roll.hidden && roll.sides && "The opponent is hidden";
  return [
    element("h3", { className: "line" }, lineView(roll, heading(roll)).slice(0, 2), secret && element("span", { className: "tag" }, secret)),
    poolsView(roll),
    element("p", {}, textOf(roll)),
    notesView({ ...roll, notes: [...new Set([...roll.notes, roll.change].filter(Boolean))] }),
  ];
}

function actions(roll) {
  const act = (label, verb) => button(label, () => post(`/api/rolls/${roll.id}/${verb}`));
  const editor = element("div", { className: "editor", hidden: !unfolded.has(roll.id) });
  const correct = (fields) => post(`/api/rolls/${roll.id}/correct`, fields);
  // A choice that was refused must not stay on show.
  const choose = async (fields) => (await correct(fields)) || build({});
  const build = (key = "") => editor.hidden || fill(editor, key, () => [roll.outcome && diceEditor(roll, choose), valueEditors(roll, choose, correct)]);
  // A roll of a game that is no longer installed has no forms.
  const correctable = roll.state !== "void" && roll.forms.length > 0;
  if (correctable) build();
  const toggle = button("Correct", () => {
    editor.hidden = !editor.hidden;
    unfolded[editor.hidden ? "delete" : "add"](roll.id);
    toggle.setAttribute("aria-expanded", !editor.hidden);
    build();
  }, { "aria-expanded": !editor.hidden });
  const buttons = [
    correctable && toggle,
    roll.hidden && act("Reveal", "reveal"),
    roll.outcome && act("Void", "void"),
    roll.restorable && act("Undo change", "restore"),
  ];
  return [element("div", { className: "row afterwards" }, buttons), correctable && editor];
}

function diceEditor(roll, choose) {
  const pools = roll.pools.map((name, pool) =>
    diceOf(roll, pool).map((die, index) => {
      const options = roll.pool_faces[pool][die.shape].map(([value, label]) => element("option", { value, selected: value === die.face }, label));
      return element("select", { "aria-label": `${name} die ${index + 1}`.trim(), onchange }, options);
    }),
  );
  function onchange() {
    choose({ faces: pools.map((pool) => pool.map((select) => select.value).join(",")).join("/").replace(/\/+$/, "") });
  }
  const row = pools.filter((pool) => pool.length).flatMap((pool, at) => [at > 0 && "/", pool]);
  return element("div", { className: "chooser" }, element("span", {}, "Dice"), element("div", { className: "row" }, row));
}

function textEditor(name, field, change) {
  const input = element("input", { value: field.value, "data-draft": name, "aria-label": field.title, autocapitalize: "off", spellcheck: false });
  const onsubmit = (event) => {
    event.preventDefault();
    settle(input);
    change(input.value);
  };
  return element("form", { className: "chooser", onsubmit }, element("span", {}, field.title), element("div", { className: "row" }, input, element("button", {}, "Change")));
}

function valueEditors(roll, choose, correct) {
  return roll.forms.map((fields, side) => {
    const choosers = fields.map((field) => {
      const name = `${roll.id} ${side} ${field.name}`;
      const by = (send) => (value) => send({ side, values: { [field.name]: value } });
      return field.usual.length ? chooser(name, field.title, optionsOf(field, field.value), field.value, by(choose), 3) : textEditor(name, field, by(correct));
    });
    return roll.sides ? element("div", { className: "rival", role: "group", "aria-label": roll.pools[side] }, element("b", {}, roll.pools[side]), choosers) : choosers;
  });
}
