// The self-service scale: an empty tray, tiles, one tap, the label, and an empty tray again.

import { pictureAddress, receipt, tileButton } from "./tiles.js";
import { openCamera, Watcher } from "./watcher.js";

const FRAME_SIDE = 640;
const LEFT_ALONE_MS = 20_000; // Then a search closes, and a label goes if the scale sees no produce.
const RETRY_SECONDS = [1, 2, 5, 10, 30, 60];
const KEY = "fresh-kiosk-key";

const $ = (selector) => document.querySelector(selector);
const model = new URLSearchParams(location.search).get("model");
const state = {
  key: "",
  products: [],
  watcher: null,
  scene: null,
  item: null, // What last came to rest: { glimpse, answer }. An answer with no tiles is the empty tray.
  chosen: null,
  searching: false,
  touched: 0,
  notice: "", // Why there is no live camera, or no key.
};

function call(path, fields, options = {}) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) if (value) body.append(name, value);
  const headers = { Authorization: `Bearer ${state.key}`, ...options.headers };
  return fetch(`api/v1/${path}`, { ...options, method: body ? "POST" : "GET", body, headers }).then((response) => {
    if (response.status === 401) askForKey("That key is unknown, or was revoked.");
    return response;
  });
}

function askForKey(notice) {
  localStorage.removeItem(KEY);
  state.watcher?.stop();
  Object.assign(state, { key: "", watcher: null, scene: null, notice });
  reset();
}

async function start(key) {
  if (!/^\w+$/.test(key)) return askForKey(key && "That is not a key.");
  Object.assign(state, { key, notice: "" });
  localStorage.setItem(KEY, key);
  await loadProducts();
  for (const tile of state.products) if (tile.has_picture) fetch(pictureAddress(tile), { priority: "low" }).catch(() => {});
  if (state.key) await watch();
}

async function loadProducts() {
  const response = await call(`tiles${model ? `?${new URLSearchParams({ model })}` : ""}`).catch(() => null);
  if (response?.ok) state.products = await response.json();
}

async function watch() {
  state.watcher?.stop();
  try {
    $("video").srcObject = await openCamera(FRAME_SIDE);
    const send = (photo, signal) => call("shortlists", { photo, model }, { signal });
    const wants = (scene) => !scene.answers.length && !isItem(scene);
    Object.assign(state, { notice: "", watcher: new Watcher($("video"), FRAME_SIDE, { send, wants, draw: follow }) });
  } catch (error) {
    Object.assign(state, { notice: error.message, watcher: null });
  }
  draw();
}

const isItem = (scene) => Boolean(state.item?.glimpse?.matches(scene.glimpse));
const offered = () => state.item?.answer?.tiles ?? [];

function follow(scene) {
  state.scene = scene;
  const [answer] = scene?.answers ?? [];
  if (answer && scene.steady && !isItem(scene)) {
    // A label outlasts a passing hand and a sagging bag. It goes with the product.
    const [first] = offered();
    const isSame = answer.tiles.some(({ label }) => label === first?.label);
    if (!isSame) state.chosen = null;
    if (first && !answer.tiles.length) state.searching = false;
    state.item = { glimpse: scene.glimpse, answer };
  }
  draw();
}

function reset() {
  Object.assign(state, { item: null, chosen: null, searching: false });
  draw();
}

function take(tile) {
  Object.assign(state, { chosen: tile, searching: false });
  draw();
  if (offered().length) confirm(state.item, tile);
}

async function confirm(item, tile) {
  const id = (item.latestTap = crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const fields = { photo: item.answer.frame, model: item.answer.model, label: tile.label };
  // After the tap before it, which it must replace.
  item.sent = (item.sent ?? Promise.resolve()).then(async () => {
    for (const seconds of RETRY_SECONDS) {
      if (item.latestTap !== id) return;
      const response = await call("confirmations", fields, { headers: { "Idempotency-Key": id } }).catch(() => null);
      if (response && ![408, 409, 429].includes(response.status) && response.status < 500) return;
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  });
}

async function checkFile(photo) {
  const item = (state.item = {});
  state.chosen = null;
  draw();
  const response = await call("shortlists", { photo, model }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok) item.answer = { ...body, frame: photo };
  else item.problem = { words: body?.detail ?? "Fresh does not answer. Try again." };
  state.touched = performance.now();
  draw();
}

function screen() {
  const { key, watcher, scene, item, chosen, searching, notice } = state;
  if (!key) return ["#setup", "Set up this scale", notice || "Staff make a device key on the Store page of Fresh."];
  if (searching) return ["#finding", "Find your product", ""];
  const isCurrent = !watcher || (scene && isItem(scene));
  const problem = watcher ? !isCurrent && scene?.problem : item?.problem;
  // A busy server is soon asked again, so it is no news.
  if (problem && !(watcher && problem.isBusy)) return ["#waiting", "The scale cannot look just now", problem.words];
  if (chosen) return ["#chosen", "Thank you", "Take your product off the scale."];
  if (isCurrent && offered().length) return ["#offered", "Tap your product", ""];
  if (watcher ? item && scene && !isCurrent : item && !item.answer) return ["#waiting", "One moment…", ""];
  const note = notice && !item ? `${notice} Take a photo instead.` : "If the scale does not know it, search for it.";
  return ["#waiting", "Put your fruit or vegetables on the scale", note];
}

const drawn = new Map();

// Only when its contents change, or a finger would land on a tile that is being replaced.
function fill(selector, source, children) {
  if (drawn.get(selector) !== source) $(selector).replaceChildren(...(source ? children(source) : []));
  drawn.set(selector, source);
}

function draw() {
  const [shown, title, note] = screen();
  for (const part of $("main").children) part.toggleAttribute("hidden", `#${part.id}` !== shown);
  if ($("h1").textContent !== title) $("h1").textContent = title;
  $("#note").textContent = note;
  fill("#offered", state.item?.answer, ({ tiles }) => tiles.map((tile) => tileButton(tile, take)));
  fill("#chosen", state.chosen, (tile) => [receipt(tile)]);
  $("#search").hidden = !state.key || state.searching || state.chosen;
  $("#back").hidden = !(state.searching || state.chosen);
  $("#back").textContent = state.searching ? "Back" : "Choose again";
  $("#shoot").hidden = !state.key || state.watcher || !state.notice || state.searching;
}

function drawFound() {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain($("#words").value).split(/\s+/);
  const found = state.products.filter((tile) => words.every((word) => plain(`${tile.search_text} ${tile.code}`).includes(word)));
  $("#found").replaceChildren(...(found.length ? found.map((tile) => tileButton(tile, take)) : ["Nothing has that name."]));
}

function tidyUp() {
  const { watcher } = state;
  if (state.key && isSecureContext && watcher?.track?.readyState !== "live") watch(); // It may be plugged in again.
  if (performance.now() - state.touched < LEFT_ALONE_MS) return;
  if (!watcher) reset();
  else if (state.searching || !offered().length) $("#back").click();
}

const onTap = (selector, act) => ($(selector).onclick = (event) => event.detail > 1 || act());
onTap("#search", () => {
  const before = JSON.stringify(state.products);
  $("#words").value = "";
  state.searching = true;
  draw();
  drawFound();
  $("#words").focus();
  loadProducts().then(() => JSON.stringify(state.products) === before || drawFound());
});
onTap("#back", () => draw(Object.assign(state, { searching: false, chosen: null })));
onTap("#shoot", () => $("#file").click());
$("#words").oninput = drawFound;
$("#file").onchange = ({ target }) => {
  if (target.files.length) checkFile(target.files[0]);
  target.value = "";
};
$("#setup").onsubmit = (event) => {
  event.preventDefault();
  start($("#key").value.trim().replace(/^.*#key=/, ""));
  event.target.reset();
};
for (const type of ["click", "keydown"]) addEventListener(type, () => (state.touched = performance.now()), true);
addEventListener("click", () => {
  if (!state.watcher) return; // Full screen would use up the tap that "Take a photo" needs.
  document.documentElement.requestFullscreen?.().catch(() => {}); // A browser allows it only after a tap.
  navigator.wakeLock?.request().catch(() => {});
});
addEventListener("contextmenu", (event) => state.key && event.preventDefault());
addEventListener("hashchange", () => location.reload());
setInterval(tidyUp, 3000);

// The part after # never reaches a server or its log.
const linked = new URLSearchParams(location.hash.slice(1)).get("key");
history.replaceState(null, "", location.pathname + location.search);
start(linked ?? localStorage.getItem(KEY) ?? "");
draw();
