// Follows the table, and decides which roll is on show and what is news.

import { follow } from "./daemon.js";
import { usePictures } from "./dice.js";
import { announcement, isOpen, throwAnnouncement, version } from "./words.js";

// An outcome stays up this long before a roll that was queued behind it takes its place.
const OUTCOME_MS = 5000;

const upNext = (state) => state.open.find((roll) => roll.id === state.tray) ?? state.open[0];

// `draw` gets { connected, role, who, state, roll, group, thrown, glimpse, next, old }, and `announce` each piece of news.
export function followTable({ draw, announce = () => {}, box, ...options }) {
  const view = { connected: true };
  let known = null; // what has been said of each roll; nothing is news until the first state has come
  let [held, fresh, freshThrow] = [null, null, null];

  function redraw() {
    const { state } = view;
    const tray = state && upNext(state);
    const holding = tray?.state === "waiting" && held?.version === version(state.latest) && held.behind === tray.id;
    const roll = holding ? state.latest : (tray ?? state?.latest);
    const thrown = state?.tray === null && state.throw;
    // Real dice come one roll at a time, and each has its turn on the screen.
    const group = roll?.outcome && roll.dice.every((die) => die.source === "rng") && state.group.length > 1 && state.group;
    const old = thrown ? thrown.id !== freshThrow : version(roll) !== fresh;
    draw({ ...view, roll, group, thrown, glimpse: state?.glimpse, next: holding && tray, old });
  }

  function update(state) {
    const rolls = [...state.recent].reverse().concat(state.latest ?? []).filter((roll) => roll.outcome || roll.state === "void");
    const up = upNext(state);
    if (up) rolls.push(up);
    const said = new Map(rolls.map((roll) => [`${roll.time} ${roll.id}`, announcement(roll) + roll.text]));
    const news = new Map(rolls.map((roll) => [roll.id, roll]).filter(([, roll]) => {
      const name = `${roll.time} ${roll.id}`;
      return known && known.get(name) !== said.get(name);
    }));
    if (news.has(state.latest?.id)) fresh = version(state.latest);
    if (news.has(state.latest?.id) && !isOpen(state.latest) && view.state.open.some((roll) => roll.id === up?.id)) {
      held = { version: fresh, behind: up.id };
      setTimeout((mine) => mine === held && ((held = null), redraw()), OUTCOME_MS, held);
    }
    const thrown = known && state.throw && JSON.stringify(state.throw) !== JSON.stringify(view.state.throw) && state.throw;
    if (thrown) freshThrow = thrown.id;
    const { turn } = state.fight;
    const words = [thrown && throwAnnouncement(thrown), ...[...news.values()].map(announcement), known && turn && turn !== view.state.fight.turn && `${turn}’s turn.`];
    [known, view.state] = [said, state];
    redraw();
    if (words.some(Boolean)) announce(words.filter(Boolean).join(" "));
  }

  const hear = {
    box,
    pictures: usePictures,
    state: update,
    role: (role) => Object.assign(view, role).state && redraw(),
    connected(now) {
      [view.connected, known, fresh, freshThrow] = [now, null, null, null];
      if (!now) redraw();
    },
  };
  follow(hear, options);
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}

// Browsers drop the lock when the page is out of sight, offer none over plain HTTP, and may refuse it.
export const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
