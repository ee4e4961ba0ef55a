// The one thing that a lesson asks for: a throw, or the answer to a question.

import { button, element } from "./dom.js";
import { image, plural } from "./teach-parts.js";
import { capital } from "./words.js";

const MOST_SHOWN = 4; // pictures of a group, beside another group

const pictures = (group, caption, most) =>
  element(
    "figure",
    {},
    element("div", { className: "shown" }, group.pictures.slice(0, most).map((picture) => image(picture, "A face of a die"))),
    caption && element("figcaption", {}, capital(caption)),
  );

// `kind` is the game's die, if it is one. Gives a heading, a hint, and what goes under them.
export function step(lesson, kind, act) {
  const { question } = lesson;
  if (!question) return throwing(lesson, kind);
  const answer = (path, fields) => () => act(path, { question: question.id, ...fields });
  return question.asked === "face" ? whichFace(question, kind, answer) : yesOrNo(question, kind, answer);
}

function throwing({ faces, numerals, like, can_be_saved }, kind) {
  const labels = (test) => faces.filter(test).map(({ label }) => label).join(", ");
  const missing = labels(({ needs, pictures }) => needs && !pictures.length);
  const few = labels(({ needs, pictures }) => needs && pictures.length);
  if (!numerals.length && !faces.some(({ pictures }) => pictures.length)) {
    const which = kind ? `${kind.colour ? `It is usually a ${kind.colour}` : "It is a"} ${kind.shape}. ` : "";
    const how = kind && !faces.length ? "One throw is enough, to show its colour." : "Throw as many as you have, or one again and again.";
    return [`Throw your ${kind ? plural(kind) : like.replace(/^d\d+$/, "$&s")}`, which + how];
  }
  if (!missing && !few) {
    const more = kind ? "To add pictures in this light, throw the dice." : "If they have other symbols, throw until each has come up.";
    return [can_be_saved ? "Throw again, or save" : "Throw them again", more];
  }
  const lacking = [missing && ["Still missing: ", missing], few && ["More pictures needed of: ", few]];
  return [
    "Throw them again",
    "A face that won’t come up can be laid that side up.",
    lacking.map((each) => each && element("p", { className: "lacking" }, each[0], element("b", {}, each[1]))),
  ];
}

function whichFace({ groups: [group], choices }, kind, answer) {
  const choice = ({ face, label, picture }) =>
    button([picture && image(picture), capital(label)], answer("choose", { face }), { className: picture ? "known" : "" });
  const [symbols, numerals] = [false, true].map((numeral) => choices.filter((each) => each.numeral === numeral));
  const quiet = (label, path) => button(label, answer(path), { className: "quiet" });
  return [
    symbols.length ? "Which face is this?" : "Which number does this symbol replace?",
    "",
    pictures(group),
    symbols.length > 0 && element("div", { className: "choices" }, symbols.map(choice)),
    numerals.length > 0 && element("div", { className: "choices numbers" }, numerals.map(choice)),
    element(
      "div",
      { className: "row" },
      quiet(numerals.length ? "It is a plain number, or unclear" : "None of these, or unclear", "leave-out"),
      group.pictures.length > 1 && quiet("They are not all the same", "split"),
    ),
  ];
}

function yesOrNo({ asked, groups: [group, other] }, kind, answer) {
  const dice = kind ? `your ${plural(kind)}` : "the dice that you are teaching";
  const [heading, hint] = {
    colour: [`Is this one of ${dice}?`, "Its colour is not the one that faceup expected."],
    numbered: [`Do you use plain numbered dice as ${dice}?`, "If so, faceup needs only their colour."],
    guess: ["Are these the same face?", ""],
    claim: ["Are these really the same face?", "You gave both the same answer, but they look different. After a No, each is asked about again."],
    twins: ["Are these the same face?", "You gave them different answers, but they look the same. After a Yes, they are asked about again."],
  }[asked];
  return [
    heading,
    hint,
    other
      ? element("div", { className: "pair" }, pictures(group, group.label || "this one", MOST_SHOWN), pictures(other, other.label, MOST_SHOWN))
      : pictures(group),
    element("div", { className: "choices two" }, button("Yes", answer("agree", { yes: true })), button("No", answer("agree", { yes: false }))),
  ];
}
