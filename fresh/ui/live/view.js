// The page's live camera. It follows watcher.js and tiles.js.

const REST_MS = 1500; // Between looks at a scene that has its answer, since a change may be too small to see here.
const HAND_DRIFT = 3;
const MOST_TAGS = 6; // Beyond that, only what may not be sold as it is gets a tag.
const views = new WeakMap();

// The strictest of a scene's last few answers, so that it does not flicker. Nothing goes on sale on one frame's word.
function steadyAnswer(scene) {
  if (!scene?.steady || !scene.answers.length) return null;
  const strictest = scene.answers.reduce((one, other) => (other.strictness >= one.strictness ? other : one));
  return strictest.on_sale && (scene.answers.length < 2 || scene.problem) ? null : strictest;
}

// The same holds for each item: one that is on sale is drawn only if the other frames found it no worse.
function steadyItems(scene, answer) {
  const others = scene.answers.filter((each) => each !== answer);
  const bearsOut = (other, item) => {
    const middle = (axis) => (item.box[axis] + item.box[axis + 2]) / 2 + other.drift[axis] - answer.drift[axis];
    const there = other.items.filter(({ box }) => [0, 1].every((axis) => box[axis] <= middle(axis) && middle(axis) <= box[axis + 2]));
    return there.length > 0 && there.every((each) => each.strictness <= item.strictness);
  };
  const isSure = (item) => others.length > 0 && !scene.problem && others.every((other) => bearsOut(other, item));
  return answer.items.filter((item) => !item.on_sale || isSure(item));
}

class LiveView {
  constructor(root) {
    this.$ = (selector) => root.querySelector(selector);
    this.shown = undefined;
    this.closed = false;
  }

  async start() {
    this.draw(null);
    try {
      this.$("video").srcObject = await openCamera(this.data.side);
    } catch (error) {
      return this.report(error.message);
    }
    this.watcher = new Watcher(this.$("video"), this.data.side, {
      send: (body, signal) => fetch("camera/frames", { method: "POST", body, signal, headers: { "Fresh-Camera": this.data.token } }),
      wants: ({ answers }) => {
        const last = answers.at(-1);
        if (!last || last.tiles.length) return !last;
        const sells = last.items.some((item) => item.on_sale);
        return (sells && answers.length < 2) || performance.now() - last.at > Math.max(REST_MS, last.took);
      },
      draw: (scene) => this.draw(scene),
      drift: HAND_DRIFT,
    });
    this.watcher.track.onended = () => this.report("The camera was disconnected.");
    if (this.closed) this.watcher.stop();
  }

  stop() {
    this.closed = true;
    this.watcher?.stop();
  }

  draw(scene) {
    const answer = steadyAnswer(scene);
    const waiting = !scene ? "Opening the camera…" : scene.steady ? "Looking…" : "Hold still";
    if (!answer || answer !== this.shown) {
      const headline = this.$("#headline");
      if (headline.textContent !== (answer?.headline ?? waiting)) headline.textContent = answer?.headline ?? waiting;
      headline.className = answer ? "" : "waiting";
      headline.style.color = answer?.colour ? `var(--st-${answer.colour}-text-color)` : "";
      this.$("#finding").textContent = answer?.finding ?? "";
      this.$("#message").textContent = answer?.message ?? scene?.problem?.words ?? "";
    }
    const moved = answer?.drift.map((then, axis) => `${100 * (scene.drift[axis] - then)}%`).join(" ") ?? "none";
    for (const layer of ["svg", "#tags"]) this.$(layer).style.translate = moved;
    this.drawItems(answer ? steadyItems(scene, answer) : []);
    if (answer !== this.shown) this.drawTiles(answer?.tiles ?? [], null);
    this.shown = answer;
  }

  drawItems(items) {
    const line = (points, stroke, width) => {
      const polygon = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
      polygon.setAttribute("points", points.join(" "));
      Object.assign(polygon.style, { stroke, strokeWidth: width });
      return polygon;
    };
    const ink = (item) => `var(--st-${item.colour}-color)`;
    const lines = (item) => item.outline.flatMap((points) => [line(points, "white", 6), line(points, ink(item), 3.5)]);
    this.$("svg").replaceChildren(...items.flatMap(lines));
    const tag = (item) => {
      const [left, top, right] = item.box;
      const made = element("span", "", item.words);
      Object.assign(made.style, { left: `${50 * (left + right)}%`, top: `${100 * top}%`, borderColor: ink(item) });
      return made;
    };
    const tagged = items.filter((item) => item.words && (items.length <= MOST_TAGS || item.strictness > 1));
    this.$("#tags").replaceChildren(...tagged.map(tag));
  }

  drawTiles(tiles, chosen) {
    const again = element("button", "pill", "Choose again");
    again.onclick = (event) => event.detail > 1 || this.drawTiles(tiles, null);
    this.$("#tiles").replaceChildren(...(chosen ? [] : tiles.map((tile) => tileButton(tile, () => this.drawTiles(tiles, tile)))));
    this.$("#chosen").replaceChildren(...(chosen ? [receipt(chosen), again] : []));
    this.$("#headline").hidden = Boolean(chosen);
  }
}

export default ({ parentElement, data, setTriggerValue }) => {
  const root = parentElement.querySelector(".live");
  const isNew = !views.has(root) || views.get(root).closed;
  if (isNew) views.set(root, new LiveView(root));
  const view = Object.assign(views.get(root), { data, report: (words) => setTriggerValue("problem", words) });
  root.classList.toggle("scale", data.scale);
  if (isNew) view.start();
  return () => view.stop();
};
