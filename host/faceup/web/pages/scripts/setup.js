// The set-up page: from no camera to a first read roll.

import { cornerMarker } from "./corners.js";
import { attempt, fetched, follow, post } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";
import { livePicture } from "./live.js";
import "./nav.js";

const ADVICE_MS = 1200;
let [camera, hasPicture, testRoll] = [null, false, null];

const setCorners = cornerMarker($("#picture"), async (corners) => {
  drawMarking(corners.length, corners.length === 4 && (await post("/setup/tray", { corners })));
});

function drawMarking(count, saved) {
  $("#unmark").hidden = !count;
  $("#marking").className = saved ? "fine" : "";
  $("#marking").textContent = saved
    ? "The tray is marked. Only that part is read, shown or kept. Drag a corner to move it."
    : count === 4
      ? "Drag the points on to the tray's corners."
      : `In the picture, click the four corners of the tray's rim: ${4 - count} to go.`;
}

function draw(state) {
  if (!state) return;
  camera = state.camera;
  const choose = (name) => async () => {
    $("#chosen").textContent = "Opening it…";
    draw((await post("/setup/camera", { camera: name })) || (await fetched("/setup/camera")));
  };
  const names = state.webcams.map((name) => [name, name]);
  $("#webcams").replaceChildren(
    ...[...names, ...(camera ? [["none", "Use no camera"]] : [])].map(([name, label]) =>
      element("button", { onclick: choose(name), ariaPressed: String(name === camera) }, label),
    ),
    element("button", { onclick: async () => draw(await fetched("/setup/camera")) }, "Look for webcams"),
  );
  $("#address").onsubmit = (event) => (event.preventDefault(), choose($("#stream").value)());
  $("#chosen").textContent = camera
    ? `Using ${camera}.`
    : names.length
      ? "Choose one to see its picture."
      : "No webcam is plugged in.";
  setCorners(state.corners);
  drawMarking(state.corners?.length ?? 0, Boolean(state.corners));
}

function onPicture(now) {
  hasPicture = now;
  [$("#picture").hidden, $("#no-picture").hidden] = [!now, now];
  $("#no-picture").textContent = camera
    ? "No picture comes. Check the cable or address, and close other programs that use the camera."
    : "No camera is open. Its picture appears here when you choose one.";
  for (const step of document.querySelectorAll(".needs-picture")) step.inert = !now;
}

async function advise() {
  const seen = hasPicture && (await fetched("/setup/advice"));
  if (seen) {
    const lines = seen.advice.map(({ fine, text }) => [fine ? "fine" : "poor", text]);
    if (!seen.dice) lines.push(["", "Put a few dice in the tray, to have focus and size checked."]);
    fill($("#advice"), String(lines), () => lines.map(([className, text]) => element("li", { className }, text)));
  }
  setTimeout(advise, ADVICE_MS);
}

function drawTest(roll) {
  if (!roll || roll.id !== testRoll?.id || roll.revision < testRoll.revision) return;
  testRoll = roll;
  const faces = roll.dice.map((die) => die.face).join(", ");
  const done = roll.state === "resolved";
  const link = roll.state !== "waiting" && element("a", { href: "/" }, done ? "Go to the table" : "Answer at the table");
  $("#test").className = done ? "fine" : "";
  fill($("#test"), `${roll.id} ${roll.revision}`, () => [
    done ? `It read ${faces}. If your dice show that, you are ready to play. ` : `${roll.text} `,
    link,
  ]);
}

const testButton = (words, check) =>
  button(`Test with ${words}`, async () => {
    if (testRoll?.choices.length) await post(`/api/rolls/${testRoll.id}/answer`, { choice: "cancel" });
    testRoll = await post("/api/rolls", { check, who: "Test throw", source: "camera" });
    drawTest(testRoll);
  });

// A game may have dice of its own, so each is offered with its smallest check.
function smallestCheck({ name, kinds: [kind] }) {
  const needed = kind.fields.filter((field) => field.default === null);
  return [name, kind.name, ...needed.map((field) => `${field.name}=${field.usual[0]}`)].join(" ");
}

attempt("/display/menu").then(({ games = [] }) =>
  $("#tests").append(
    ...["d6", "d10", "d20"].map((die) => testButton(`a ${die}`, `${die} dice=${die}`)),
    ...games.filter((game) => !game.by_name && !game.keys).map((game) => testButton(`the dice of ${game.title}`, smallestCheck(game))),
  ),
);
$("#unmark").onclick = async () => draw(await post("/setup/tray", { corners: null }));
$("#picture").prepend(livePicture({ whole: true, onPicture }));
onPicture(false);
draw(await fetched("/setup/camera"));
follow({ state: ({ recent }) => recent.forEach(drawTest) });
advise();
