// The tray: its photo with each reading marked on it, or its live picture.

import { get } from "./daemon.js";
import { element } from "./dom.js";
import { livePicture } from "./live.js";
import { faceText, signOf } from "./words.js";

const [MOST_PHOTOS, RETRY_MS] = [6, 2000];
const unused = new FinalizationRegistry(URL.revokeObjectURL);

// An image can't send a key, so it is fetched.
function image(photo, properties, onGone = () => {}) {
  const picture = element("img", properties);
  const load = async () => {
    const response = await get(`/api/photos/${photo}`);
    if (response.status === 404) return onGone();
    if (!response.ok) throw new Error(response.statusText);
    picture.src = URL.createObjectURL(await response.blob());
    unused.register(picture, picture.src);
  };
  const keepTrying = () => load().catch(() => setTimeout(() => picture.isConnected && keepTrying(), RETRY_MS));
  keepTrying();
  return picture;
}

export function photoView(roll) {
  const marks = [
    ...roll.dice.map((die) => {
      const label = signOf(die) + (die.confirmed ? "" : "?");
      return [die.mark, label, die.counted ? "counted" : ""];
    }),
    ...roll.loose.map(({ mark, likely, reason }) =>
      reason ? [mark, `? ${reason}`, "doubtful"] : [mark, faceText(likely[0]), ""],
    ),
    ...roll.ignored.map((die) => [die.mark, "not counted", "ignored"]),
  ];
  // A roll of several throws has a photo of each.
  const photos = new Set([...marks.map(([mark]) => mark?.photo).filter(Boolean), roll.photo]);
  return [...photos].slice(-MOST_PHOTOS).map((photo) => markedPhoto(photo, marks.filter(([mark]) => mark?.photo === photo), roll.simulated));
}

function markedPhoto(photo, marks, simulated) {
  const drawn = marks.map(([{ x, y, width }, label, kind]) => {
    const style = { "--x": x, "--y": y, "--width": width };
    const className = `mark ${kind} ${y < 0.2 ? "high" : ""}`;
    return element("span", { className, style }, element("b", {}, label));
  });
  const gone = () => link.parentElement.replaceWith(element("p", { className: "notes" }, "The photo is no longer kept."));
  const picture = image(photo, { alt: "The tray, as it was read", onload: () => (link.href = picture.src) }, gone);
  const link = element("a", { target: "_blank", title: "Enlarge" }, picture);
  return element("div", {}, link, drawn, simulated && element("span", { className: "caption" }, "Simulated"));
}

export function liveView(simulated) {
  const caption = element("span", { className: "caption" }, simulated ? "Simulated" : "Live");
  return [element("div", {}, livePicture(), caption)];
}

export function enlarged({ photo, x, y, width }) {
  const size = { width: 400, height: 400 };
  const canvas = element("canvas", { ...size, role: "img", "aria-label": "The die in question" });
  const picture = image(photo);
  picture.onload = () => {
    const side = 1.5 * width * picture.width;
    const [left, top] = [x * picture.width - side / 2, y * picture.height - side / 2];
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, left, top, side, side, 0, 0, size.width, size.height);
  };
  return canvas;
}
