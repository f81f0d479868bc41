// Every page works without this. It posts forms in place, and follows the host's acts.
"use strict";

const POLL = 2000, PATIENCE = 15000;
const main = () => document.querySelector("main");
let sending = false, sent = 0, nextTurn = null;

function warn(text) {
  const warning = document.getElementById("warning");
  if (warning.textContent !== text) warning.textContent = text;
}

async function get(path, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  try {
    const reply = await fetch(path, { ...options, signal: stop.signal });
    return { ok: reply.ok, text: await reply.text() };
  } finally {
    clearTimeout(timer);
  }
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const next = page.querySelector("main[data-page]");
  if (!next) throw new Error("not a page of this room");
  if (next.dataset.page === "refused") return warn(next.querySelector("p").textContent);
  const moved = next.dataset.page !== main().dataset.page;
  const turning = document.activeElement.id === "discovery";
  main().replaceWith(next);
  document.title = page.title;
  warn("");
  const start = (!moved && document.getElementById(turning ? "discovery" : "list")) || next;
  start.focus({ preventScroll: true });
  if (moved) scrollTo(0, 0);
  else if (start.getBoundingClientRect().top < 0) start.scrollIntoView();
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button && button.name) body.set(button.name, button.value);
  sending = true;
  sent += 1;
  main().setAttribute("aria-busy", "true");
  try {
    show((await get("./", { method: "POST", body, headers: { "Paris-Script": "1" } })).text);
  } catch {
    warn("The room did not reply, so that may not be saved. Try again: it counts only once.");
  }
  main().removeAttribute("aria-busy");
  sending = false;
  const dial = document.getElementById("discovery"), wanted = nextTurn;
  nextTurn = null;
  if (dial && wanted !== null) {
    dial.value = wanted;
    send(dial.form);
  }
}

async function follow() {
  const stage = main().dataset.stage, before = sent;
  if (!stage || sending || document.hidden) return;
  try {
    const now = await get("stage");
    if (!now.ok || now.text === stage) return;
    const page = await get("./");
    if (sent === before) show(page.text);
  } catch {
    // The phone is asleep or the host is restarting: the next look will tell.
  }
}

document.documentElement.classList.add("scripted");
document.addEventListener("submit", (event) => {
  if (!event.target.elements.seq || "whole" in event.target.dataset) return;
  event.preventDefault();
  if (!sending) send(event.target, event.submitter);
});
document.addEventListener("change", ({ target }) => {
  if (target.id !== "discovery") return;
  if (sending) nextTurn = target.value;
  else send(target.form);
});
document.addEventListener("visibilitychange", follow);
addEventListener("pageshow", ({ persisted }) => persisted && follow());
(async () => {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL));
    await follow();
  }
})();
