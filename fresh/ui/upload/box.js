// The box itself: the file dialog, drag and drop, the cameras and the examples. It follows sender.js.

const senders = new Map();
const boxes = new WeakMap();

class Box {
  constructor(root, sender) {
    this.root = root;
    this.sender = sender;
    this.unfolded = false;
    this.adding = false;
    this.stream = null;
    this.cameraProblem = "";
    this.listen();
  }

  $(selector) {
    return this.root.querySelector(selector);
  }

  listen() {
    const input = this.$("input");
    const clicks = {
      browse: () => this.open(),
      shoot: () => this.open({ camera: true }),
      folder: () => this.open({ folder: true }),
      add: () => this.open({ add: true }),
      clear: () => this.choose({ cancel: true }),
      retry: () => this.sender.retry(),
      webcam: () => (this.stream ? this.stopWebcam() : this.startWebcam()),
      snap: () => this.snap(),
      unfold: () => {
        this.unfolded = !this.unfolded;
        this.draw();
      },
    };
    for (const [id, act] of Object.entries(clicks)) this.$(`#${id}`).onclick = (event) => event.detail > 1 || act();
    input.oncancel = () => this.closed();
    input.onchange = () => {
      const files = [...input.files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));
      if (files.length) this.choose({ files, add: this.adding });
      this.closed();
    };
    this.root.ondragover = (event) => {
      event.preventDefault();
      this.root.classList.add("dragging");
    };
    this.root.ondragleave = () => this.root.classList.remove("dragging");
    this.root.ondrop = (event) => {
      event.preventDefault();
      this.root.classList.remove("dragging");
      if (event.dataTransfer.files.length) this.choose({ files: droppedFiles(event.dataTransfer) });
    };
  }

  // One input serves every dialog. With `capture`, a phone opens its rear camera, also over plain HTTP.
  open({ camera = false, folder = false, add = false } = {}) {
    const input = this.$("input");
    camera ? input.setAttribute("capture", "environment") : input.removeAttribute("capture");
    input.accept = camera ? "image/*" : this.sender.data.types.map((type) => `.${type}`).join();
    input.webkitdirectory = folder;
    this.adding = add;
    this.sender.setChoosing(this.sender.data.phone);
    input.click();
  }

  closed() {
    Object.assign(this.$("input"), { value: "", webkitdirectory: false });
    this.adding = false;
    this.sender.setChoosing(false);
  }

  choose(choice) {
    this.unfolded = false;
    this.sender.choose(choice);
    // The shutter stays under the thumb while the list scrolls, but its answer comes at the top.
    if (this.root.classList.contains("shutter")) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    this.stopWebcam();
  }

  async startWebcam() {
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { width: 1920, height: 1080 } });
      this.stopWebcam();
      this.$("video").srcObject = this.stream = stream;
      if (!this.root.isConnected) this.stopWebcam();
    } catch {
      this.cameraProblem = isSecureContext
        ? "The camera could not be opened. Allow it in the browser, or upload a photo."
        : "A browser lends its webcam only over HTTPS or on localhost. Upload a photo instead.";
    }
    this.sender.reveal();
    this.draw();
  }

  stopWebcam() {
    this.stream?.getTracks().forEach((track) => track.stop());
    this.stream = null;
    this.cameraProblem = "";
    this.sender.reveal();
    this.draw();
  }

  snap() {
    const video = this.$("video");
    if (!video.videoWidth) return;
    const canvas = Object.assign(document.createElement("canvas"), { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
    const shot = new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    const files = shot.then((file) => [{ file, name: "Camera photo" }]);
    this.choose({ files, add: this.sender.data.limits.files > 1 && !this.sender.data.queue });
  }

  draw() {
    const { data, status, job, waiting } = this.sender;
    const { held, phone, camera, folded, queue } = data;
    const many = data.limits.files > 1;
    const holding = held.count > 0 && !status;
    const problem = status?.problem || (!status && this.cameraProblem);
    const visible = {
      "#shoot": camera && phone,
      "#unfold": folded,
      ".ways": !folded || this.unfolded,
      "#webcam": camera && !phone,
      "#folder": many && !phone,
      "#add": many && holding && !queue,
      "#clear": many && (queue ? status : held.count || status),
      ".viewfinder": this.stream,
      ".status": status || problem,
      "#retry": status?.retry,
      progress: !problem,
    };
    for (const [selector, shown] of Object.entries(visible)) this.$(selector).hidden = !shown;
    const texts = {
      "#unfold": folded,
      "#label": holding ? held.name : data.label,
      "#hint": data.hint,
      "#clear": queue ? "Cancel" : "Clear",
      "#message": status ? status.words + (waiting.length ? ` (${waiting.length} more waiting)` : "") : this.cameraProblem,
    };
    for (const [selector, text] of Object.entries(texts)) {
      if (this.$(selector).textContent !== text) this.$(selector).textContent = text;
    }
    this.root.classList.toggle("shutter", queue && phone);
    Object.assign(this.$("input"), { multiple: many, ariaLabel: data.label });
    this.$("#unfold").setAttribute("aria-expanded", this.unfolded);
    this.$("#webcam").setAttribute("aria-pressed", Boolean(this.stream));
    this.$(".status").classList.toggle("problem", Boolean(problem));
    status?.share ? (this.$("progress").value = status.share) : this.$("progress").removeAttribute("value");
    this.drawExamples(status ? job?.example : !held.count && (held.example || data.examples[0]));
  }

  drawExamples(chosen) {
    const { examples } = this.sender.data;
    const group = this.$("#examples");
    if (group.textContent !== examples.join("")) {
      const pill = (example) => {
        const onclick = (event) => event.detail > 1 || this.choose({ example });
        return Object.assign(document.createElement("button"), { className: "small", textContent: example, onclick });
      };
      group.replaceChildren(...examples.map(pill));
    }
    for (const pill of group.children) pill.setAttribute("aria-pressed", pill.textContent === chosen);
    this.root.classList.toggle("with-examples", examples.length > 0);
  }
}

async function droppedFiles({ items }) {
  const dropped = [...items].filter((item) => item.kind === "file");
  const found = dropped.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : [{ file, name: file.name }];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile) return [{ file: await new Promise(entry.file.bind(entry)), name: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) {
    files.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
  return files;
}

export default ({ parentElement, data, setStateValue }) => {
  if (!senders.has(data.key)) senders.set(data.key, new Sender(data.key));
  const sender = senders.get(data.key);
  const root = parentElement.querySelector(".box");
  if (boxes.get(root)?.sender !== sender) boxes.set(root, new Box(root, sender));
  const box = (sender.view = boxes.get(root));
  box.nudge = (stamp) => setStateValue("sent", [stamp, Date.now()]);
  sender.hear(data);
  return () => {
    box.stopWebcam();
    if (sender.view === box) sender.view = null;
  };
};
