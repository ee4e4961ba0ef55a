// The history: past rolls with their photos and revisions, exports, and how long photos are kept.

import { cardView } from "./cards.js";
import { complain, fetched, get } from "./daemon.js";
import { $, element } from "./dom.js";
import { drawFairness } from "./fairness.js";
import { stored } from "./keys.js";
import "./nav.js";
import { photoView } from "./tray.js";
import { isOpen } from "./words.js";

const PAGE = 30;
const filters = $("#filters").elements;
let [oldest, loads] = [null, 0];

// This page may be on the TV, so it shows hidden rolls only when asked to.
const as = () => ({ key: filters.secrets.checked ? stored("master") : "" });

function query(more = {}) {
  const midnight = (date, days) => date && new Date(new Date(`${date}T00:00`).setHours(24 * days)).toISOString();
  const { who, result, label, since, until } = filters;
  const all = { who: who.value, result: result.value, label: label.value, since: midnight(since.value, 0), until: midnight(until.value, 1), ...more };
  return new URLSearchParams(Object.entries(all).filter(([, value]) => value));
}

async function load(before) {
  const mine = ++loads;
  const page = await fetched(`/api/rolls?${query({ before, limit: PAGE })}`, as());
  if (!page || mine !== loads) return;
  $("#rolls ol")[before ? "append" : "replaceChildren"](...page.rolls.map(entry));
  oldest = page.rolls.at(-1)?.id;
  $("#older").hidden = page.rolls.length < PAGE;
}

function entry(roll) {
  const when = new Date(roll.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const steps = element("ol", { className: "notes" });
  const ontoggle = async () => {
    const { revisions } = (await fetched(`/api/rolls/${roll.id}/revisions`, as())) ?? { revisions: [] };
    const lines = revisions.filter((each) => !isOpen(each)).map((each) => `${each.change} ${each.text}`.trim());
    steps.replaceChildren(...lines.filter((line, at) => line !== lines[at - 1]).map((line) => element("li", {}, line)));
  };
  return element(
    "li",
    { className: `card past ${roll.hidden ? "secret" : ""}` },
    element(
      "div",
      {},
      cardView(roll),
      element("p", { className: "notes" }, `Roll ${roll.id} · ${when}`),
      roll.change && element("details", { ontoggle }, element("summary", {}, "What it was before"), steps),
    ),
    roll.photo && element("figure", { className: "photo" }, photoView(roll)),
  );
}

async function download(form) {
  const response = await get(`/api/export.${form}?${query()}`, as()).catch(() => null);
  if (!response?.ok) return complain("faceup is not answering.");
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: `faceup-rolls.${form}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function offerKeeping() {
  const kept = await fetched("/master/photos", { key: stored("master") });
  if (!kept) return;
  const select = $("#keeping select");
  if (![...select.options].some((option) => option.value === String(kept.days ?? ""))) select.append(new Option(`${kept.days} days`, kept.days));
  select.value = kept.days ?? "";
  $("#keeping").hidden = $("#secrets").hidden = false;
  $("#keeping").onsubmit = async (event) => {
    event.preventDefault();
    const done = await fetched("/master/photos", { key: stored("master"), fields: { days: Number(select.value) || null } });
    $("#keeping output").value = done ? "Set." : "";
  };
}

$("#filters").oninput = () => load();
$("#filters").onsubmit = (event) => event.preventDefault();
$("#older").onclick = () => load(oldest);
for (const form of ["csv", "json"]) $(`#${form}`).onclick = () => download(form);

load();
if (stored("master")) offerKeeping();
fetched("/api/people").then((known) => filters.who.append(...(known?.people ?? []).map((name) => new Option(name, name))));
fetched("/api/results").then((known) => filters.result.append(...Object.entries(known?.results ?? {}).map(([key, label]) => new Option(label, key))));
fetched("/api/fairness").then((known) => known && drawFairness($("#fairness ul"), known.dice));
