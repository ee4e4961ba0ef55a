// The page between lessons: which dice to teach, and those that have been taught.

import { complain, download, fetched } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";
import { dot, kindNamed, line, tile } from "./teach-parts.js";
import { capital } from "./words.js";

const LARGEST_LESSON = 20_000_000;
let act, draw;

export function drawSets(state, send, redraw) {
  [act, draw] = [send, redraw];
  const { games, others, own, troubles, saved } = state;
  fill($("#which .choices"), JSON.stringify(games), () => [
    games.map(gameChoice),
    button([element("b", {}, "Other dice"), element("small", {}, "A logo, stickers, or symbols of your own")], () => (location.hash = "other")),
  ]);
  fill($("#other .choices"), JSON.stringify(others), () => others.map(({ like, title }) => button(title, () => begin("begin", { like }))));
  fill($("#saved ul"), JSON.stringify(saved), () =>
    saved.length
      ? saved.map(({ name, warnings }) => [line("fine")(savedText(state, name)), warnings.map(line("poor"))])
      : line("")("Nothing was saved."),
  );
  fill($("#rivals"), troubles.join(), () => troubles.map(line("poor")));
  $("#none").hidden = own.length > 0;
  const ofGame = (kind) => own.find((set) => set.of_game && set.name === kind.name);
  fill($("#own"), JSON.stringify([own, games]), () => [
    games.filter(({ kinds }) => kinds.some(ofGame)).map((game) => gameView(game, ofGame)),
    own.filter((set) => !(set.of_game && kindNamed(state, set.name))).map(ownView),
  ]);
}

export const tell = (lines = []) => $("#told").replaceChildren(...lines.map(line("fine")));

function savedText(state, name) {
  const kind = kindNamed(state, name);
  return kind ? `The ${kind.title} is saved.` : `Your dice are saved as ${name}.`;
}

async function begin(path, fields) {
  if (!(await act(path, fields))) return;
  history.replaceState(null, "", location.pathname);
  showChoice();
  scrollTo(0, 0);
  $("#step h3")?.focus({ preventScroll: true });
}

function gameChoice({ name, title, kinds }) {
  const taught = kinds.filter((kind) => kind.taught === "yes").length;
  const all = kinds.length === 1 ? "1 kind of die" : `${kinds.length} kinds of die`;
  const status = taught ? `${taught} of ${kinds.length} taught` : all;
  return button([element("b", {}, title), element("small", {}, kinds.map(dot), status)], () => begin("begin-game", { game: name }));
}

const quiet = (label, of, onclick) => button(label, onclick, { className: "quiet", ariaLabel: `${label}: ${of}` });
const exporter = (name, title) => quiet("Export", title, async () => complain(await download(`/teach/export?name=${encodeURIComponent(name)}`, `${name}.faceup-lesson`)));

function facesView({ faces, warnings }) {
  return [
    faces.length ? element("ul", { className: "faces" }, faces.map((face) => tile(face.png && face, face.label))) : !warnings.length && element("p", {}, "Plain numerals"),
    warnings.length > 0 && element("ul", {}, warnings.map(line("poor"))),
  ];
}

function gameView({ name, title, kinds }, ofGame) {
  const kindView = (kind) => [
    element(
      "div",
      { className: "row" },
      element("h4", { className: "grow" }, dot(kind), capital(kind.title), kind.taught === "partly" && " (partly taught)"),
      quiet("Check or add", kind.title, () => begin("begin-game", { game: name, kind: kind.name })),
      quiet("Delete", kind.title, () => remove(kind.name, `the ${kind.title}`)),
    ),
    facesView(ofGame(kind)),
  ];
  const heading = element("div", { className: "row" }, element("h3", { className: "grow" }, title), exporter(name, title));
  return element("li", {}, heading, kinds.filter(ofGame).map(kindView));
}

function ownView(set) {
  const { name, like } = set;
  return element(
    "li",
    {},
    element("h3", {}, name, like && ` · ${like}`),
    facesView(set),
    element(
      "div",
      { className: "row" },
      like && [quiet("Check or add", name, () => begin("begin", { name })), exporter(name, name)],
      quiet("Rename", name, () => rename(name)),
      quiet("Delete", name, () => remove(name, name)),
    ),
  );
}

async function rename(name) {
  const to = prompt(`A new name for ${name}`, name);
  if (to && to !== name && (await act("rename", { name, to }))) {
    tell([`Renamed. A check or campaign that says dice=${name} needs the new name.`]);
  }
}

async function remove(name, title) {
  const deleted = confirm(`Delete all that was taught of ${title}?`) && (await act("delete", { name }));
  if (deleted) tell([`Deleted ${title}. The files are in ${deleted.folder}, should you want them back.`]);
}

function showChoice() {
  const other = location.hash === "#other";
  [$("#which").hidden, $("#other").hidden] = [other, !other];
  return $(other ? "#other h2" : "#which h2");
}

addEventListener("hashchange", () => showChoice().focus());
showChoice();

$("#import").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  const [body] = target.files;
  if (!body) return;
  tell();
  if (body.size > LARGEST_LESSON) complain("That file is over 20 MB, which is the limit for a lesson.");
  const answer = body.size <= LARGEST_LESSON && (await fetched("/teach/import", { method: "POST", body }));
  target.value = "";
  if (!answer) return;
  draw(answer);
  tell(answer.imported);
};
