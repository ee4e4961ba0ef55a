// The set-up page: from no camera to a first throw that is read.

import { cornerMarker } from "./corners.js";
import { attempt, fetched, post } from "./daemon.js";
import { $, button, element, fill } from "./dom.js";
import { livePicture } from "./live.js";
import "./nav.js";

const [STATE_MS, ADVICE_MS] = [400, 1200];
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
// `marked` is how many corners are on the picture, and `saved` those that the daemon has.
let [state, webcams, hasPicture, busy, changes] = [{}, [], false, 0, 0];
let [marked, saved, proposed, untested] = [0, null, null, undefined];
let refused; // the camera that was last chosen, if it did not open

const marker = cornerMarker($("#picture"), (corners) => {
  marked = corners.length;
  if (marked === 4) mark(corners);
  else drawMarking();
});

// While a change is on its way, the state that was asked for before it is out of date.
async function change(path, fields) {
  busy += 1;
  const answer = await post(path, fields);
  busy -= 1;
  changes += 1;
  return answer;
}

async function mark(corners) {
  const answer = await change("/setup/tray", { corners });
  // The daemon puts corners in its own order, which must not move the one that has the focus.
  if (answer) [saved, state.corners] = [JSON.stringify(answer.corners), answer.corners];
  marked = corners?.length ?? 0;
  drawMarking(Boolean(answer && corners));
}

function setCorners(corners) {
  marker.set(corners);
  marked = corners?.length ?? 0;
}

function drawMarking(accepted = Boolean(state.corners)) {
  const proposing = Boolean(proposed) && !marked;
  marker.propose(proposing ? proposed : null);
  $("#accept").hidden = !proposing;
  $("#place").hidden = marked > 0;
  $("#unmark").hidden = !marked;
  $("#marking").className = accepted ? "fine" : "";
  const words = accepted
    ? "The tray is marked. Only that part is read, shown or kept. Move a corner by dragging, or with the arrow keys."
    : marked === 4
      ? "Move the points on to the tray's corners."
      : marked
        ? `Click the four corners of the tray's rim: ${4 - marked} to go.`
        : proposing
          ? "Is the dashed line your tray? Then nothing outside it need be read."
          : "All of the picture is read, which suits a bare table, and only the dice are shown or kept. To leave some out, click the tray's four corners.";
  fill($("#marking"), words, () => words);
}

async function choose(name) {
  $("#opening").textContent = name === "none" ? "" : "Opening it…";
  const answer = await change("/setup/camera", { camera: name });
  $("#opening").textContent = "";
  refused = !answer && name;
  draw(answer);
}

// A camera that is in use tries again by itself. One that was refused just now is chosen again.
async function trust(place) {
  draw(await change("/setup/trust", { place }));
  if (refused) choose(refused);
}

async function forget(name) {
  if (confirm(`Forget ${name}, with its address, password and corners?`)) draw(await change("/setup/forget", { name }));
}

function drawStreams({ streams, changed_certificates: changed }) {
  fill($("#streams"), JSON.stringify(streams), () => streams.map((name) => element(
    "li",
    { className: "row" },
    button(`Use ${name}`, () => choose(name)),
    button("Forget", () => forget(name), { className: "quiet", "aria-label": `Forget ${name}` }),
  )));
  fill($("#certificates"), JSON.stringify(changed), () => changed.map((place) => element(
    "li",
    { className: "row" },
    element("span", { className: "poor" }, `The camera at ${place} has a new certificate. Trust it only if you have reset or replaced that camera.`),
    button("Trust the new certificate", () => trust(place)),
  )));
}

function drawCamera() {
  const { camera, browser, trouble, mirrored } = state;
  const names = [...webcams.map((name) => [name, name]), ...(camera ? [["none", "Use no camera"]] : [])];
  fill($("#webcams"), JSON.stringify([names, camera]), () => [
    names.map(([name, label]) => element("button", { onclick: () => choose(name), ariaPressed: String(name === camera) }, label)),
    element("button", { onclick: async () => draw(await fetched("/setup/camera")) }, "Look for webcams"),
  ]);
  const using = hasPicture && camera && `Using ${camera}.${mirrored ? " Its picture was mirrored, and has been put right." : ""}`;
  fill($("#chosen"), using, () => using);
  $("#chosen").className = using ? "fine" : "";
  fill($("#unrest"), hasPicture && trouble, () => hasPicture && trouble);
  $("#no-picture").textContent = camera ? trouble : "No camera is open. Its picture appears here when you choose one.";
  // The code folds away once there is a picture, and comes back when a phone is missed.
  const wanted = !hasPicture && (browser || !camera);
  if ($("#phone").dataset.wanted !== String(wanted)) [$("#phone").open, $("#phone").dataset.wanted] = [wanted, wanted];
}

// What happened before the page was opened is no test. A hand that passes leaves the last verdict standing.
function drawTrial({ trial: { time, thrown, lines }, in_play: inPlay }) {
  if (untested === undefined || !hasPicture) untested = time;
  $("#in-play").hidden = !inPlay;
  if (!time || time === untested || (!thrown && $("#test .fine"))) return;
  fill($("#test"), time, () => lines.map(([fine, text]) => element("li", { className: fine ? "fine" : "poor" }, text)));
}

function draw(news) {
  if (!news) return;
  if (news.camera !== state.camera) fill($("#test"), null, () => null);
  [state, webcams] = [news, news.webcams ?? webcams];
  drawCamera();
  drawStreams(news);
  if (news.trial) drawTrial(news);
  if (JSON.stringify(news.corners) === saved) return;
  saved = JSON.stringify(news.corners);
  setCorners(news.corners);
  drawMarking();
}

function onPicture(now) {
  hasPicture = now;
  [$("#picture").hidden, $("#no-picture").hidden] = [!now, now];
  for (const step of document.querySelectorAll(".needs-picture")) step.inert = !now;
}

async function keepUp() {
  const before = changes;
  const news = !document.hidden && (await fetched("/setup/state"));
  if (!busy && changes === before) draw(news);
  setTimeout(keepUp, STATE_MS);
}

async function advise() {
  const seen = hasPicture && !document.hidden && (await attempt("/setup/advice"));
  if (seen.advice) {
    const lines = seen.advice.map(({ fine, text }) => [fine ? "fine" : "poor", text]);
    if (!seen.dice) lines.push(["", "Put a few dice in the tray, to have focus and size checked."]);
    fill($("#advice"), String(lines), () => lines.map(([className, text]) => element("li", { className }, text)));
    proposed = seen.proposed;
    if (!marked) drawMarking();
  }
  setTimeout(advise, ADVICE_MS);
}

function drawPhone(phone) {
  if (!phone) return;
  [$("#pairing").hidden, $("#no-lan").hidden] = [!phone.link, Boolean(phone.link)];
  $("#this-device").href = isSecureContext ? phone.page : phone.link;
  if (!phone.link) return;
  [$("#code").src, $("#phone-link").href] = [phone.code, phone.link];
  $("#proceed").textContent = `Proceed to ${new URL(phone.link).hostname} (unsafe)`;
}

$("#address").onsubmit = (event) => (event.preventDefault(), choose($("#stream").value));
$("#accept").onclick = () => (setCorners(proposed), mark(proposed), marker.focus());
$("#place").onclick = () => (setCorners(proposed ?? INSET), drawMarking(), marker.focus());
$("#unmark").onclick = () => (setCorners(null), mark(null).then(() => $("#place").focus()));
$("#picture").prepend(livePicture({ whole: true, onPicture }));
onPicture(false);
draw(await fetched("/setup/camera"));
drawPhone(await fetched("/setup/phone"));
keepUp();
advise();
