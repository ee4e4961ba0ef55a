"""The settings that a declaration may have, in any letter case and with or without quotes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from faceup.errors import FaceupError
from faceup.words import unknown

MISTAKES = {
    "version": "The version is not 1. A newer faceup may be needed.",
    "default": "default must be true or false.",
    "faces": "The faces go under a [faces] line, one to a line: skull = 10",
}

_AS_TYPED = BeforeValidator(lambda value: str(value).strip().lower())


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Annotated[Literal["1"], _AS_TYPED] = "1"
    shape: Annotated[str, _AS_TYPED] = ""
    like: Annotated[str, _AS_TYPED] = ""
    default: Annotated[bool, _AS_TYPED] = False
    faces: dict[str, Annotated[str, _AS_TYPED]] = {}


def checked(table: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        if key in MISTAKES:
            raise FaceupError(MISTAKES[key]) from error
        raise unknown("setting", key, list(Settings.model_fields)) from error
