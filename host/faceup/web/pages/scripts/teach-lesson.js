// A lesson in progress: the game's kinds of die, the step that it is at, and the faces so far.

import { $, button, element, fill } from "./dom.js";
import { dot, image, kindNamed, line, tile } from "./teach-parts.js";
import { step } from "./teach-step.js";
import { capital } from "./words.js";

const TAUGHT = { yes: "taught", partly: "partly taught", no: "not taught" };
let lesson, act;

const key = (value) => JSON.stringify(value, (name, each) => (name === "png" ? undefined : each));
const leave = (path, fields) => {
  if (!lesson.answered || confirm("These dice have not been saved. Leave them?")) act(path, fields);
};

export function drawLesson(state, send) {
  [{ lesson }, act] = [state, send];
  const kinds = state.games.find(({ name }) => name === lesson.game)?.kinds ?? [];
  const kind = kinds.find(({ name }) => name === lesson.name);
  $("#teaching").textContent = kind ? capital(kind.title) : lesson.name;
  drawKinds(kinds);
  drawStep(kind);
  drawNotes(state);
  drawFaces(kind);
  const enough = !lesson.question && !lesson.faces.some(({ needs }) => needs);
  Object.assign($("#save"), { hidden: !lesson.can_be_saved, className: enough ? "main" : "quiet" });
  $("#save").textContent = enough ? "Save these dice" : "Save without the rest";
  $("#skip").hidden = kinds.length < 2;
}

function drawKinds(kinds) {
  const chip = (kind) => {
    const current = kind.name === lesson.name;
    const label = [dot(kind), capital(kind.title.replace(/ die$/, ""))];
    const properties = { className: `taught-${kind.taught}`, ariaLabel: `${capital(kind.title)}, ${TAUGHT[kind.taught]}`, "aria-current": current ? "step" : "false" };
    return element("li", {}, button(label, () => current || leave("skip", { dice: lesson.name, to: kind.name }), properties));
  };
  fill($("#kinds"), key([kinds, lesson.name]), () => {
    // On a phone they are a row that scrolls.
    queueMicrotask(() => $('#kinds [aria-current="step"]')?.scrollIntoView({ inline: "center", block: "nearest" }));
    return kinds.length > 1 && kinds.map(chip);
  });
}

function drawStep(kind) {
  const [heading, hint, ...rest] = step(lesson, kind, act);
  const answering = $("#step").contains(document.activeElement);
  fill($("#step"), key([lesson.name, heading, hint, lesson.question ?? lesson.faces]), () => {
    // Focus must not stay on a button that now answers another question.
    if (answering) queueMicrotask(() => $("#step h3").focus({ preventScroll: true }));
    return [element("h3", { tabIndex: -1 }, heading), hint && element("p", {}, hint), rest];
  });
  $("#step").dataset.question = lesson.question?.id ?? "";
  fill($("#said"), `${lesson.name} ${heading} ${lesson.question?.id}`, () => element("span", {}, heading));
}

function drawNotes(state) {
  const fresh = !lesson.answered && state.saved.slice(-1);
  const saved = (fresh || []).map(({ name }) => `The ${kindNamed(state, name)?.title ?? name} is saved.`);
  const poor = [...(fresh || []).flatMap(({ warnings }) => warnings), ...state.notes];
  fill($("#notes"), key([saved, poor]), () => [saved.map(line("fine")), poor.map(line("poor"))]);
}

function drawFaces(kind) {
  const { faces, numerals } = lesson;
  const status = ({ needs, pictures }) =>
    element("small", { className: needs ? "" : "fine" }, needs ? (pictures.length ? `${needs} more` : "missing") : "done");
  $("#progress").hidden = !faces.length && !numerals.length;
  fill($("#progress .faces"), key([faces, numerals]), () => [
    faces.map((face) => tile(face.pictures[0], face.label, status(face))),
    numerals.map(({ pictures, label }) => tile(pictures[0], label, element("small", {}, "plain"))),
  ]);
  const shown = [...faces.filter(({ pictures }) => pictures.length), ...numerals];
  $("#progress details").hidden = !shown.length;
  fill($("#review"), key(shown), () => shown.map((group) => review(group, !kind && faces.includes(group))));
}

function review({ id, label, pictures }, nameable) {
  const askAgain = async () => (await act("ask-again", { group: id })) && $("#step h3").focus();
  const call = () => {
    const name = prompt(`A name for the symbol ${label}, such as skull`);
    if (name) act("call", { group: id, name });
  };
  return element(
    "li",
    {},
    element(
      "div",
      { className: "row" },
      element("b", { className: "grow" }, capital(label)),
      nameable && button("Name it", call, { className: "quiet", ariaLabel: `Name it: ${label}` }),
      button("Ask again", askAgain, { className: "quiet", ariaLabel: `Ask again: ${label}` }),
    ),
    element("div", { className: "row" }, pictures.map((picture) => image(picture))),
  );
}

$("#save").onclick = () => act("save", { dice: lesson.name });
$("#skip").onclick = () => leave("skip", { dice: lesson.name });
$("#stop").onclick = () => leave("stop");
$("#adopt").onclick = () => act("adopt");
