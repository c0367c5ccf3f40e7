// Gets a box's latest choice to the server, and knows whether the page has caught up with it.

const RETRY_SECONDS = [0.5, 1, 2, 3, 4, 4, 5, 5, 6];
const SILENT_SECONDS = 20; // Times the attempt, since a slow link also looks silent once its buffers are full.
const NUDGE_SECONDS = 3;
const RETRIED = [0, 404, 408, 502, 503, 504]; // 0 is no answer, and 404 a server that has not drawn the box yet.

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// It outlives the box's elements, so an upload goes on while the user is on another page.
class Sender {
  constructor(key) {
    this.key = key;
    this.view = null; // The box, while a page shows it.
    this.job = null; // The choice that is on its way, or that failed.
    this.waiting = []; // Later choices, in a box that queues them.
    this.status = null; // { words, share } or { words, problem, retry }
    this.choosing = false;
    this.shown = document.head.appendChild(document.createElement("style"));
    // What the user believes the page is about. It survives a reload, and the server may have lost it.
    this.latest = JSON.parse(this.storage((store, name) => store.getItem(name)) ?? "null");
    const resume = () => !document.hidden && this.status?.retry && this.retry();
    addEventListener("online", resume);
    document.addEventListener("visibilitychange", resume);
  }

  storage(use) {
    try {
      return use(sessionStorage, `fresh-upload-${this.key}`);
    } catch {
      return null; // Blocked along with cookies, which the route reports.
    }
  }

  remember() {
    // A phone may reload the page while its camera is open, and the new photo is then lost unseen.
    const unsent = this.choosing ? "the new photo" : this.waiting.length && `the last ${this.waiting.length + 1} photos or uploads`;
    const latest = unsent ? this.describe(unsent) : this.latest;
    this.storage((store, name) => store.setItem(name, JSON.stringify(latest)));
  }

  setChoosing(choosing) {
    this.choosing = choosing;
    this.remember();
  }

  describe(name) {
    const { held } = this.data;
    const stamp = Math.max(Date.now(), held.stamp + 1000, (this.latest?.stamp ?? 0) + 1);
    return { stamp, name, put: held.put };
  }

  // Called with each run's account of what the server holds.
  hear(data) {
    this.data = data;
    const { held, heard } = data;
    const { latest, job } = this;
    const busy = job && !this.status.problem;
    if (busy) latest.put = held.put;
    if (!latest || held.stamp >= latest.stamp || (held.put && held.put !== latest.put)) {
      job?.request?.abort();
      this.job = null;
      this.latest = held.count ? { stamp: held.stamp, name: held.name, put: held.put, arrived: true } : null;
      this.report(null);
      if (this.waiting.length) this.choose(this.waiting.shift());
    } else if (!job || (busy && heard?.[0] === latest.stamp)) {
      const fate = latest.arrived ? "The app was restarted, or left too long, and no longer has" : "The app did not get";
      // A restart lost it. Nobody can take a round's photo a second time from three shelves further on.
      if (job && data.queue) return this.choose({ files: job.files, again: true });
      this.job = null;
      this.report({ words: `${fate} ${latest.name}. Choose again.`, problem: true });
    } else {
      this.report(this.status);
    }
  }

  report(status) {
    this.status = status;
    this.remember();
    this.reveal();
    this.view?.draw();
  }

  // Under a live webcam, the last verdict would seem to be about what is in view.
  reveal() {
    const hidden = this.status || this.view?.stream;
    const rule = hidden ? "" : `.st-key-${this.data.held.results} { display: flex !important }`;
    if (this.shown.textContent !== rule) this.shown.textContent = rule;
  }

  // `files` are { name, file }, or a promise of them.
  async choose({ files = [], example = "", add = false, cancel = false, again = false }) {
    if (cancel) this.waiting = [];
    else if (this.data.queue && !again && this.job && (!this.status.problem || this.status.retry)) {
      this.waiting.push({ files });
      return this.status.retry ? this.retry() : this.report(this.status);
    }
    this.job?.request?.abort();
    const job = (this.job = { example, add, next: 0 });
    this.latest = this.describe(example || "the files");
    this.choosing = false;
    this.report({ words: "Reading…" });
    job.files = await Promise.resolve(files).catch(() => null);
    if (job !== this.job) return;
    if (!job.files) return this.report({ words: "The files could not be opened. Choose again.", problem: true });
    if (job.files.length) {
      this.latest.name = job.files.length > 1 ? `${job.files.length.toLocaleString("en")} files` : job.files[0].name;
    }
    job.nbytes = job.files.reduce((sum, { file }) => sum + file.size, 0);
    const refusal = this.overLimit(job);
    refusal ? this.report({ words: refusal, problem: true }) : this.send(job);
  }

  overLimit({ files, nbytes, add }) {
    const { held, limits } = this.data;
    if (files.length + (add ? held.count : 0) > limits.files) {
      return `This box takes ${limits.files > 1 ? `up to ${limits.files.toLocaleString("en")} files` : "one file"} at a time.`;
    }
    if (nbytes + (add ? held.nbytes : 0) <= limits.nbytes) return "";
    return limits.files > 1
      ? `That is over ${limits.words} in all, so nothing was sent. Send it in parts.`
      : `${this.latest.name} is over ${limits.words}, so it was not sent. Choose a smaller file.`;
  }

  retry() {
    this.send(this.job);
  }

  async send(job) {
    const { name, stamp } = this.latest;
    const sending = job.files.length ? `Sending ${name}` : "One moment…";
    job.sent ??= 0;
    this.report({ words: sending });
    for (let attempt = 0; job.next < Math.max(job.files.length, 1); ) {
      const onProgress = (loaded) => this.report({ words: sending, share: (job.sent + loaded) / job.nbytes });
      const answer = await this.put(job, stamp, attempt, onProgress);
      if (job !== this.job) return;
      if (answer.status === 204) {
        job.sent += job.files[job.next++]?.file.size ?? 0;
        attempt = 0;
      } else if (!RETRIED.includes(answer.status)) {
        return this.report({ words: `The app did not take ${name}. ${refusal(answer)}`, problem: true });
      } else if (attempt === RETRY_SECONDS.length) {
        const words = `${name} did not arrive. Check the connection, then try again.`;
        return this.report({ words, problem: true, retry: true });
      } else {
        if (answer.status === 404) this.view?.nudge(0);
        this.report({ words: `No connection. Still trying to send ${name}` });
        await sleep(RETRY_SECONDS[attempt++]);
        if (job !== this.job) return;
      }
    }
    this.latest.arrived = true;
    // A run that is asked for while the socket is down never starts, so ask until one answers.
    for (let words = sending; job === this.job; words = `Sent ${name}. Waiting for the app to answer`) {
      this.report({ words });
      this.view?.nudge(stamp);
      await sleep(NUDGE_SECONDS);
    }
  }

  put(job, stamp, attempt, onProgress) {
    const { name = "", file = new Blob() } = job.files[job.next] ?? {};
    const { example, add, next: index } = job;
    const query = new URLSearchParams({ stamp, count: job.files.length, index, size: file.size, name, example, add });
    return new Promise((resolve) => {
      const request = (job.request = new XMLHttpRequest()); // fetch reports no progress.
      let timer;
      const watch = () => {
        clearTimeout(timer);
        timer = setTimeout(() => request.abort(), SILENT_SECONDS * 1000 * (attempt + 1));
      };
      request.upload.onprogress = ({ loaded }) => {
        watch();
        if (job === this.job && loaded) onProgress(loaded);
      };
      request.onloadend = () => {
        clearTimeout(timer);
        resolve(request);
      };
      request.open("PUT", `upload/${encodeURIComponent(this.key)}?${query}`);
      request.send(file);
      watch();
    });
  }
}

// Our own refusals are plain sentences. A proxy's are whole pages.
function refusal(answer) {
  if (answer.getResponseHeader("Content-Type")?.startsWith("text/plain") && answer.status !== 500) return answer.responseText;
  return answer.status === 413 ? "It is larger than this site allows." : "Reload the page, then choose again.";
}
