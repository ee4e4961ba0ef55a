// The teaching page: follows the daemon, and shows either the lesson or the choice of dice.

import { attempt, fetched, post } from "./daemon.js";
import { $ } from "./dom.js";
import { livePicture } from "./live.js";
import "./nav.js";
import { drawLesson } from "./teach-lesson.js";
import { drawSets, tell } from "./teach-sets.js";
import { capital } from "./words.js";

const GATHER_MS = 400;
let state;
let followed = false; // this page has shown the lesson, so it also shows how that ended

// Sends a change, and draws what follows from it. Gives null if it was refused.
async function act(path, fields = {}) {
  const answer = await post(`/teach/${path}`, fields);
  if (answer) draw(answer);
  return answer;
}

function draw(now) {
  const { lesson, undo } = now;
  const ended = state?.lesson && !lesson;
  state = now;
  followed ||= Boolean(lesson);
  [$("#home").hidden, $("#lesson").hidden] = [Boolean(lesson), !lesson];
  $("#saved").hidden = !(followed && undo);
  for (const each of document.querySelectorAll(".undo")) {
    Object.assign(each, { disabled: !undo, textContent: undo ? `Undo “${capital(undo)}”` : "Undo", onclick: () => act("undo") });
  }
  if (lesson) {
    tell();
    drawLesson(state, act);
    if (!$("#picture canvas")) $("#picture").append(livePicture({ onPicture }));
  } else {
    $("#picture").replaceChildren();
    drawSets(state, act, draw);
    if (ended) $("#saved a").focus();
  }
}

const onPicture = (now) => ([$("#picture").hidden, $("#no-picture").hidden] = [!now, now]);

// Throws count only while this page is in sight. No roll gets them meanwhile.
async function gather(watched) {
  if (document.hidden) return setTimeout(gather, GATHER_MS, false);
  const { revision, error } = await attempt("/teach/gather", { fields: { watched } });
  // After a break the daemon may be a new one, which counts its revisions afresh.
  if (!error && (revision !== state?.revision || !watched)) {
    const before = state;
    const now = await attempt("/teach/lesson");
    if (!now.error && state === before) draw(now);
  }
  setTimeout(gather, GATHER_MS, !error);
}

const first = await fetched("/teach/lesson");
if (first) {
  draw(first);
  gather(false);
}
