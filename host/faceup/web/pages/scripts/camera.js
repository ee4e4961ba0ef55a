// The page that makes a phone, or any browser, the table's camera.

import { attempt } from "./daemon.js";
import { $, element, fill } from "./dom.js";
import { followTable, stayAwake } from "./following.js";
import { senseGravity } from "./gravity.js";
import { Lens } from "./lens.js";
import { stageKey, stageView } from "./roll.js";
import { Sender } from "./sender.js";
import { isOpen } from "./words.js";

const [TICK_MS, REOPEN_MS, LONG_SILENCE_MS, OUTLINE_MS] = [66, 3000, 20000, 1500];
const READY = "Prop this device over the tray, and throw. Keep this page in view.";
const MARKED = "Prop this device so that the outline is on the tray, or mark the tray again under Set-up. Keep this page in view.";
const [lens, sender] = [new Lens($("video")), new Sender($("video"))];
let [lastLive, lastConnected, hasRead, marked] = [performance.now(), performance.now(), false, false];

// The state in a word, its class, what to do, and a button that does it.
function condition() {
  const { refusal } = sender;
  if (lens.trouble) return ["No camera", "lost", lens.trouble, ["Try again", () => lens.open()]];
  if (refusal) return ["Not in use", "lost", refusal.error, refusal.status === 409 && ["Use this one instead", () => sender.takeOver()]];
  if (!lens.live) return ["Starting the camera…", "none", "Allow the camera when the browser asks."];
  if (sender.connected) return ["Connected", "ok", hasRead ? "" : marked ? MARKED : READY];
  if (performance.now() - lastConnected < LONG_SILENCE_MS) return ["Connecting…", "lost", ""];
  return ["Connecting…", "lost", "faceup is not answering. Check that it runs, and the Wi-Fi. If it has a new address, scan its code again."];
}

function drawCondition() {
  const [word, className, advice, mend] = condition();
  fill($("#status"), word, () => element("span", { className }, word));
  fill($("#advice"), advice, () => advice);
  $("#mend").hidden = !mend;
  if (mend) $("#mend").onclick = mend[1];
  fill($("#mend"), mend?.[0], () => mend?.[0]);
  $("#read").hidden = className !== "ok";
  $("#torch").hidden = !lens.hasTorch;
  $("#torch").ariaPressed = String(lens.torch);
  $("#other").hidden = lens.others.length < 2;
}

function tick() {
  const now = performance.now();
  if (lens.live) sender.tick();
  if (sender.connected || !lens.live) lastConnected = now;
  if (lens.live || lens.opening || document.hidden) lastLive = now;
  else if (now - lastLive > REOPEN_MS && !lens.denied) {
    lastLive = now;
    lens.open();
  }
  drawCondition();
}

// The corners outlast this page, and whoever opens it again must put the device back to suit them.
async function drawOutline() {
  const { corners } = sender.connected && !sender.refusal ? await attempt("/camera/outline") : {};
  const { videoWidth: width, videoHeight: height } = $("video");
  marked = Boolean(corners);
  $("#picture svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("#picture polygon").setAttribute("points", corners?.map(([x, y]) => [x * width, y * height]).join(" ") ?? "");
  setTimeout(drawOutline, OUTLINE_MS);
}

function drawRead(view) {
  const { state, roll, thrown, glimpse, old } = view;
  const shown = Boolean(glimpse || ((thrown || roll) && (!old || (!thrown && isOpen(roll)))));
  hasRead ||= shown;
  fill($("#read"), shown && stageKey(view), () => shown && stageView(view));
  const complaints = state?.status.camera === "ok" && !sender.refusal ? state.complaints.join(" ") : "";
  fill($("#complaints"), complaints, () => complaints);
}

if (isSecureContext) {
  $("#torch").onclick = () => lens.light(!lens.torch);
  $("#other").onclick = () => lens.next();
  const timer = new Worker("/pages/scripts/ticks.js");
  timer.onmessage = () => (timer.postMessage(TICK_MS), tick());
  timer.postMessage(0);
  followTable({ draw: drawRead });
  addEventListener("click", stayAwake); // Safari grants it only after a tap
  senseGravity();
  drawOutline();
  lens.open().then(stayAwake);
} else {
  const { link } = await attempt("/setup/phone");
  if (link) location.replace(link);
  $("#picture").hidden = true;
  $("#advice").textContent = "A browser opens its camera only over HTTPS. Scan the code under Set-up.";
}
