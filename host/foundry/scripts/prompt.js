// Says in Foundry's dialog what to throw, and asks about a doubtful die. The table's screen knows nothing of a private roll.

const CLASS = "faceup-prompt";

/**
 * Without a roll that is still open, the dialog is left as Foundry made it.
 * @param {import("./dialogs.js").Dialog} dialog @param {FaceupRoll} [roll] @param {(choice: string) => void} [answer]
 */
export function showPrompt({ element }, roll, answer) {
  element?.querySelector(`.${CLASS}`)?.remove();
  if (!element || !roll?.choices.length) return;
  const choices = new Map(roll.choices.map(({ key, label }) => [key, label]));
  roll.question?.faces.forEach((face, at) => choices.set(`face:${face}`, roll.question?.labels[at] ?? face));
  const prompt = Object.assign(document.createElement("div"), { className: CLASS, role: "status" });
  prompt.style.cssText = "display: flex; flex-wrap: wrap; gap: 0.3em";
  const text = Object.assign(document.createElement("p"), { textContent: `faceup: ${roll.text}` });
  text.style.flexBasis = "100%";
  const buttons = [...choices].map(([key, label]) => Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: () => answer?.(key) }));
  for (const button of buttons) button.style.width = "auto";
  prompt.append(text, ...buttons);
  (element.querySelector(".window-content") ?? element).append(prompt);
}
