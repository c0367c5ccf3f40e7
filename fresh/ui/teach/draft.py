"""What a visitor has brought and chosen to teach. It is part of their visit, so it outlasts a reload."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from fresh.data.folders import LabelledPhoto, PhotoSet, labelled
from fresh.names import name_key
from fresh.photos.containers import Files, files_in_uploads
from fresh.photos.files import photos_among
from fresh.teaching.jobs import Job, Progress
from fresh.teaching.report import Report
from fresh.ui.changes import showing
from fresh.ui.upload.inbox import Batch, Inboxes
from fresh.ui.visit import visit

FOLDERS = ""  # In place of a class, for the box whose folders name the classes.


@dataclass(frozen=True)
class Brought:
    label: str
    batch: Batch


@dataclass
class Draft:
    boxes: dict[str, str] = field(default_factory=dict)  # The class of each upload box, by its key.
    named: list[str] = field(default_factory=list)  # Classes that the user asked for a box for.
    uploads: dict[str, Brought] = field(default_factory=dict)  # By the batch's id.
    choices: dict[str, Any] = field(default_factory=dict)  # By the widget's key.
    job: Job[Report] | None = None
    teaching: str = ""  # The name of the job's model.
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def nbytes(self) -> int:
        return sum(each.batch.nbytes for each in self.uploads.values())

    def box_for(self, label: str) -> str:
        key = f"teach-{label.encode().hex() or 'folders'}"
        self.boxes = self.boxes | {key: label}
        return key

    def collect(self, inboxes: Inboxes) -> None:
        """Empties the boxes into the draft, so that the next upload adds to the last one."""
        with self._lock:
            for key, label in self.boxes.items():
                if (batch := inboxes[key].batch).files:
                    self.uploads = self.uploads | {batch.id: Brought(label, batch)}
                    inboxes[key].clear(batch)

    def is_receiving(self, inboxes: Inboxes) -> bool:
        return any(inboxes[key].arriving.stamp for key in self.boxes)

    def remove(self, ids: list[str]) -> None:
        with self._lock:
            self.uploads = {key: self.uploads[key] for key in self.uploads if key not in ids}

    def start(self, name: str, teach: Callable[[Progress], Report], ids: list[str]) -> None:
        """Once, however often it is asked. The uploads `ids` go only when the model has them."""

        def work(progress: Progress) -> Report:
            report = teach(progress)
            self.remove(ids)
            self.choices = {}
            return report

        with self._lock:
            if self.job is None or self.job.error:
                self.job, self.teaching = Job(work), name

    def choice(self, key: str, default: Any = None, options: Sequence[str] = ()) -> dict[str, Any]:
        """The arguments of a widget whose value stays until the model is ready."""
        return showing(
            key, self.choices.get(key, default), lambda value: self.choices.update({key: value}), options
        )


def current_draft() -> Draft:
    draft = visit().of(Draft)
    draft.collect(visit().of(Inboxes))
    return draft


def photos_in(uploads: Iterable[Brought], known: list[str]) -> PhotoSet:
    """A class among `known`, or met earlier, takes its spelling from there."""
    by_label: dict[str, list[tuple[str, bytes]]] = {}
    for each in uploads:
        by_label.setdefault(each.label, []).extend((file.name, file.data) for file in each.batch.files)
    files: dict[str, Files] = {label: files_in_uploads(given) for label, given in by_label.items()}
    found = labelled(files.pop(FOLDERS, {}), known)
    spelling = {name_key(label): label for label in [*(photo.label for photo in found.photos), *known]}
    for label, given in files.items():
        among, label = photos_among(given), spelling.setdefault(name_key(label), label)
        for name, read in among.photos:
            named = [spelling[key] for key in map(name_key, name.split("/")[:-1]) if key in spelling]
            if named and named[-1] != label:
                found.skipped.append(f"{name} is in a folder for {named[-1]}, but in the box for {label}.")
            else:
                found.photos.append(LabelledPhoto(name, label, read))
        found.skipped += among.skipped
    return found
