"""Many files at once: photos, a folder or ZIPs."""

from functools import cached_property

from fresh.photos.containers import Files, files_in_uploads
from fresh.photos.files import Found, photos_among
from fresh.photos.intake import MAX_BYTES
from fresh.ui.upload.box import Look, upload_box
from fresh.ui.upload.inbox import Batch, Inbox, Inboxes, Limits
from fresh.ui.visit import visit

LIMITS = Limits(1000 * 2**20, "1 GB", files=20_000)  # A ZIP is one file. Each photo keeps its own limit.


class Upload:
    def __init__(self, inbox: Inbox, batch: Batch) -> None:
        self.batch, self._inbox = batch, inbox

    @cached_property
    def files(self) -> Files:
        return files_in_uploads((file.name, file.data) for file in self.batch.files)

    @cached_property
    def found(self) -> Found:
        return photos_among(self.files)

    def clear(self) -> None:
        """Empties the box. A click cannot cut it short."""
        self._inbox.clear(self.batch)


class _Opened(dict[str, Upload]):
    """By box, so that a ZIP is listed once."""


def upload_photos(
    key: str,
    label: str = "Photos, or a ZIP of them",
    camera: bool = False,
    folded: str = "",
    queue: bool = False,
) -> Upload:
    hint = f"Up to {MAX_BYTES >> 20} MB a photo, {LIMITS.words} in all"
    batch = upload_box(key, LIMITS, Look(label, hint, camera=camera, folded=folded, queue=queue))
    opened = visit().of(_Opened)
    upload = opened.get(key)
    if upload is None or upload.batch is not batch:
        upload = opened[key] = Upload(visit().of(Inboxes)[key], batch)
    return upload
