// Watches a camera: when the scene changes, when it has settled, and what the server says about it.

const COLUMNS = 48;
const ROWS = 36;
const LOOK_MS = 40;
const ASK_AFTER_MS = 70; // Of stillness. The server works while the scene proves itself steady.
const STEADY_MS = 300;
const NOISE = 7; // In levels of 255.
const CHANGED_SHARE = 0.004;
const ANSWER_MS = 60_000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Resolves to the stream, or rejects with words for the user.
export async function openCamera(width) {
  if (!navigator.mediaDevices) {
    throw new Error("A browser lends its camera to a page only over HTTPS, and this page came over plain HTTP.");
  }
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width } });
  } catch (error) {
    const why = {
      NotAllowedError: "This browser was told not to lend its camera. Allow it in the site's settings.",
      NotFoundError: "This device has no camera.",
    };
    throw new Error(why[error.name] ?? "The camera could not be opened. Another program may be using it.");
  }
}

// A tiny picture, and the range of colours around each cell. A shaking hand stays within that range.
class Glimpse {
  constructor(cells) {
    this.cells = cells;
    this.low = cells.slice();
    this.high = cells.slice();
    for (let row = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++) {
        const here = 4 * (row * COLUMNS + column);
        for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, ROWS - 1); y++) {
          for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, COLUMNS - 1); x++) {
            for (let channel = 0; channel < 3; channel++) {
              const value = cells[4 * (y * COLUMNS + x) + channel];
              if (value < this.low[here + channel]) this.low[here + channel] = value;
              if (value > this.high[here + channel]) this.high[here + channel] = value;
            }
          }
        }
      }
    }
  }

  // Whether the other shows the same, moved by so many cells.
  matches(other, [across, down] = [0, 0]) {
    const outside = (value, range, at) => value < range.low[at] - NOISE || value > range.high[at] + NOISE;
    const differs = (here, there) => outside(this.cells[here], other, there) || outside(other.cells[there], this, here);
    let room = CHANGED_SHARE * COLUMNS * ROWS;
    for (let row = Math.max(0, -down); row < Math.min(ROWS, ROWS - down); row++) {
      for (let column = Math.max(0, -across); column < Math.min(COLUMNS, COLUMNS - across); column++) {
        const here = 4 * (row * COLUMNS + column);
        const there = here + 4 * (down * COLUMNS + across);
        room -= differs(here, there) || differs(here + 1, there + 1) || differs(here + 2, there + 2);
        if (room < 0) return false;
      }
    }
    return true;
  }
}

// Every move of up to so many cells, the smallest first.
function movesWithin(reach) {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  const moves = steps.flatMap((across) => steps.map((down) => [across, down]));
  return moves.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
}

// A scene lasts while every frame matches its first, so a slow pan ends it too. An answer belongs to its scene:
// one that arrives late is dropped. Only one frame is ever on its way.
export class Watcher {
  // `send(frame, signal)` resolves to a Response. `wants(scene)` says whether to ask about it now.
  // `draw(scene)` is called whenever the scene, its drift, its steadiness, its answers or its problem change.
  // A camera in a hand may `drift` by so many cells. A scene has its drift in shares of the picture.
  constructor(video, side, { send, wants, draw, drift = 0 }) {
    this.moves = movesWithin(drift);
    Object.assign(this, { video, side, send, wants, draw, scene: null, asking: false, running: true });
    this.small = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    Object.assign(this.small.canvas, { width: COLUMNS, height: ROWS });
    this.timer = setInterval(() => this.look(), LOOK_MS);
  }

  stop() {
    this.running = false;
    clearInterval(this.timer);
    this.video.srcObject?.getTracks().forEach((track) => track.stop());
  }

  get track() {
    return this.video.srcObject?.getVideoTracks()[0];
  }

  look() {
    const { video, track } = this;
    // A frozen picture would pass for a steady one.
    const blind = document.hidden || track?.readyState !== "live" || track.muted || video.paused || video.readyState < 2;
    if (blind) {
      if (video.paused && !document.hidden) video.play().catch(() => {});
      return this.scene && this.draw((this.scene = null));
    }
    this.small.imageSmoothingQuality = "high";
    this.small.drawImage(video, 0, 0, COLUMNS, ROWS);
    const glimpse = new Glimpse(this.small.getImageData(0, 0, COLUMNS, ROWS).data);
    const now = performance.now();
    const move = this.moves.find((each) => this.scene?.glimpse.matches(glimpse, each));
    if (!move) {
      const still = { move: this.moves[0], drift: [0, 0] };
      this.draw((this.scene = { glimpse, ...still, since: now, steady: false, answers: [], problem: null }));
    } else if (move !== this.scene.move) {
      this.draw(Object.assign(this.scene, { move, drift: [move[0] / COLUMNS, move[1] / ROWS] }));
    }
    const { scene } = this;
    if (!scene.steady && now - scene.since >= STEADY_MS) this.draw(Object.assign(scene, { steady: true }));
    if (!this.asking && now - scene.since >= ASK_AFTER_MS && this.wants(scene)) this.ask(scene);
  }

  async ask(scene) {
    this.asking = true;
    const started = performance.now();
    const [frame, drift] = [this.frame(), scene.drift];
    let pause = 0;
    try {
      const response = await this.send(frame, AbortSignal.timeout(ANSWER_MS));
      const body = await response.json();
      if (response.ok) {
        const at = performance.now();
        scene.answers = [...scene.answers.slice(-2), { ...body, frame, drift, at, took: at - started }];
      }
      const seconds = response.headers.get("Retry-After");
      scene.problem = response.ok ? null : { isBusy: seconds === "1", words: body.detail };
      pause = response.ok ? 0 : 1000 * Math.min(seconds ?? 1, 5);
    } catch {
      scene.problem = { words: "Fresh does not answer. Trying again…" };
      pause = 1000;
    }
    if (this.running && scene === this.scene) this.draw(scene);
    await sleep(pause);
    this.asking = false;
  }

  // `toBlob` would wait for the browser to be idle, which a playing video can put off.
  frame() {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, this.side / Math.max(videoWidth, videoHeight));
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: Math.round(videoWidth * scale), height: Math.round(videoHeight * scale) });
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(this.video, 0, 0, canvas.width, canvas.height);
    const text = atob(canvas.toDataURL("image/jpeg", 0.92).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Blob([bytes], { type: "image/jpeg" });
  }
}
