// A roll in words.

// The sign and the class of each tone.
const TONES = { good: ["✓", "success"], mixed: ["≈", "mixed"], bad: ["✕", "failure"], neutral: ["=", "neutral"] };
const MOST_SPOKEN = 12;
const SOURCES = { camera: "seen by the camera", rng: "software dice", typed: "typed" };

export const faceText = (face) => (face === "*" ? "★" : face);
export const textOf = (roll) => (roll.dice.some((die) => die.face === "*") ? roll.text.replace("*", "★") : roll.text);
export const titleOf = (roll) => [roll.label && `“${roll.label}”`, roll.title].filter(Boolean).join(" ");
export const heading = (roll) => [roll.who, titleOf(roll)].filter(Boolean).join(" · ");
export const isOpen = (roll) => ["waiting", "asking"].includes(roll?.state);
export const version = (roll) => roll && `${roll.time} ${roll.id} ${roll.revision}`;
export const diceOf = (roll, pool) => roll.dice.filter((die) => die.pool === pool);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const clock = (roll) => new Date(roll.time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });

// Its sign, word and class. Against secret dice nobody knows yet who has won.
export function verdict(roll) {
  if (!roll.verdict) return roll.state === "void" ? ["∅", "Void", "void"] : ["…", "Waiting", "void"];
  const { label, tone, striking } = roll.verdict;
  const [sign, className] = TONES[tone] ?? TONES.neutral;
  if (roll.outcome === "undecided") return ["?", label, className];
  return striking ? ["★", label, tone === "bad" ? className : "critical"] : [sign, label, className];
}

// Only a certainty shows as 0% or 100%.
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (chance === 0 || chance === 1) return `${rounded}%`;
  return rounded === 0 ? "<1%" : rounded === 100 ? ">99%" : `${rounded}%`;
}

export const mean = (roll) => String(Math.round(10 * roll.chart.mean) / 10).replace("-", "−");

// The chances that the headline leaves unsaid: all but those of plain success and failure.
export const otherOdds = (roll) =>
  roll.chances.filter(({ key, chance }) => chance && !["success", "failure"].includes(key)).map(({ label, chance }) => `${percent(chance)} ${label.toLowerCase()}`);

export function facts(roll) {
  const sources = capital([...new Set(roll.dice.map((die) => SOURCES[die.source]))].join(", "));
  const before = roll.chance === null ? roll.chart && `the mean is ${mean(roll)}` : `the chance was ${percent(roll.chance)}`;
  const line = [sources, roll.simulated && sources && "simulated throw", roll.outcome && before];
  return [
    line.filter(Boolean).join(" · "),
    roll.dice.some((die) => !die.confirmed) && "A die marked ? was hard to read, but could not change the result.",
    ...roll.notes,
  ].filter(Boolean);
}

export function announcement(roll) {
  const about = [roll.who, roll.label].filter(Boolean).join(", ");
  const who = about && `${about}: `;
  if (isOpen(roll)) return `${who}${roll.text}`;
  const margin = roll.verdict?.margin ? ` ${roll.verdict.margin}` : "";
  const faces = roll.outcome && roll.dice.length <= MOST_SPOKEN && !(margin && allSymbols(roll.dice)) ? `${spoken(roll.dice)}. ` : "";
  return `${who}${faces}${verdict(roll)[1]}${margin}. ${roll.effect ?? ""}`.trim();
}

// Voices pass over a sign that stands alone.
const SIGNS = new Map([["*", "star"], ["★", "star"], ["+", "plus"], ["−", "minus"]]);
export const spokenFace = ({ label }) => SIGNS.get(label) ?? label;
const spoken = (dice) => dice.map((die) => ((die.sure ?? die.confirmed) ? spokenFace(die) : "unclear")).join(", ");
export const signOf = (die) => faceText(die.sign) || die.label;

// What a throw comes to, if that is more than its one die.
export const resultOf = (thrown) => capital(thrown.result) || (thrown.dice.length > 1 && thrown.total !== null && `Sum ${thrown.total}`);
export const throwAnnouncement = (thrown) =>
  [!(thrown.result && allSymbols(thrown.dice)) && spoken(thrown.dice), resultOf(thrown)].filter(Boolean).map((words) => `${words}.`).join(" ");
// Symbols that add up and cancel are not worth hearing one by one.
const allSymbols = (dice) => dice.every((die) => /^[a-z]/.test(die.face));

// An opposed roll's verdict is its first side's.
export function forSecondSide(roll) {
  const [label, tone] = { good: ["You lose", "bad"], bad: ["You win", "good"] }[roll.verdict?.tone] ?? [];
  return label ? { ...roll, verdict: { ...roll.verdict, label, tone, striking: false } } : roll;
}
