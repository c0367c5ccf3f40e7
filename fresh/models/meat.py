"""What the meat models share: the finder's survey, and its verdict on whether the photo is familiar."""

from abc import abstractmethod
from functools import cached_property

from fresh.models.base import Model, Piece, Reading, Status
from fresh.models.familiarity import Familiarity
from fresh.models.finder import Survey, survey
from fresh.photos.intake import Photo

NO_MEAT = "No raw meat was found in this photo. Photograph one raw piece from close by."


class MeatModel(Model):
    @cached_property
    def familiarity(self) -> Familiarity:
        return Familiarity(self.held_out_fold)

    def read(self, photo: Photo) -> Reading:
        found = survey(photo, self.runtime)
        return Reading(self.grade(photo, found), found.meat, found.scene_embedding)

    @abstractmethod
    def grade(self, photo: Photo, found: Survey) -> list[Piece]: ...


def outcome(found: Survey, doubt: str) -> tuple[Status, str]:
    if not found.has_raw_meat:
        return "refused", NO_MEAT
    return ("unfamiliar" if doubt else "ok"), doubt
