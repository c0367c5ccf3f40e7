"""Many files at once: photos, a folder or a ZIP."""

from dataclasses import dataclass

import streamlit as st

from fresh.checking import Source
from fresh.photos.containers import Files, files_in_uploads
from fresh.photos.files import photos_among

MOST_MB = 1000  # A ZIP holds many photos. Each photo keeps its own limit.


@dataclass(frozen=True)
class Upload:
    key: tuple[str, ...]
    files: Files

    def photos(self) -> list[Source]:
        return photos_among(self.files).photos


def upload_photos(key: str) -> Upload:
    box = st.container()
    folder = st.toggle("Choose a whole folder", key=f"{key}_folder")
    uploaded = box.file_uploader(
        "Photos, or a ZIP of them",
        accept_multiple_files="directory" if folder else True,
        key=f"{key}_files_{folder}",
        max_upload_size=MOST_MB,
    )
    files = files_in_uploads((file.name, file.getvalue()) for file in uploaded)
    return Upload(tuple(file.file_id for file in uploaded), files)
