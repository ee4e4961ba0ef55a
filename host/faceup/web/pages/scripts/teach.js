// The teaching page: follows the lesson, and shows either its groups or the saved sets.

import { attempt, fetched, post } from "./daemon.js";
import { $, element, fill } from "./dom.js";
import { livePicture } from "./live.js";
import "./nav.js";
import { drawGroups, nameAll } from "./teach-groups.js";
import { drawSets } from "./teach-sets.js";

const GATHER_MS = 400;
let state;

const line = (className) => (text) => element("li", { className }, text);

// Sends a change, and draws what follows from it. Gives null if it was refused.
async function act(path, fields = {}) {
  const answer = await post(`/teach/${path}`, fields);
  if (answer) draw(answer);
  return answer;
}

function draw(now) {
  state = now;
  const { lesson } = state;
  $("#sets").hidden = Boolean(lesson);
  $("#lesson").hidden = $("#progress").hidden = !lesson;
  drawSets(state, act, tell);
  drawGroups(lesson, act);
  if (!lesson) return;
  tell();
  $("#teaching").textContent = `Teaching ${lesson.name}`;
  const problems = [...lesson.notes, ...lesson.warnings];
  fill($("#next"), `${lesson.next} ${problems}`, () => [lesson.next.map(line("")), problems.map(line("poor"))]);
}

function tell(good = [], poor = []) {
  $("#learnt").replaceChildren(...good.map(line("fine")), ...poor.map(line("poor")));
}

// Throws count only while this page is in sight. No roll gets them meanwhile.
async function gather(watched) {
  if (document.hidden) return setTimeout(gather, GATHER_MS, false);
  const { revision, error } = await attempt("/teach/gather", { fields: { watched } });
  if (!error && revision !== state?.revision) {
    const before = state;
    const now = await attempt("/teach/lesson");
    if (!now.error && state === before) draw(now);
  }
  setTimeout(gather, GATHER_MS, !error);
}

$("#adopt").onclick = () => act("adopt");
$("#abandon").onclick = () => {
  if (!state.lesson.groups.length || confirm(`Leave without saving ${state.lesson.name}?`)) act("abandon");
};
$("#finish").onclick = async ({ detail: clicks }) => {
  if (clicks > 1 || !(await nameAll())) return;
  const unnamed = state.lesson.groups.some(({ face, plain, looks_like }) => !face && !plain && !looks_like);
  if (unnamed && !confirm("Some pictures have no name, and will be left out. Save all the same?")) return;
  const report = await act("finish");
  if (!report) return;
  const tried = report.held_out.right + report.held_out.asked + report.held_out.wrong;
  const saved = `Saved. A check can name these dice as dice=${report.name}.`;
  if (report.held_out.wrong) tell([saved], [report.summary, ...report.warnings]);
  else tell(tried ? [saved, report.summary] : [saved], report.warnings);
};

const onPicture = (now) => ([$("#picture").hidden, $("#no-picture").hidden] = [!now, now]);
$("#picture").append(livePicture({ onPicture }));
const first = await fetched("/teach/lesson");
if (first) {
  draw(first);
  gather(false);
}
