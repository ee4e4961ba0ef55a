"""What requests' bodies have in common."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.params import Depends
from pydantic import BaseModel, ConfigDict, create_model
from starlette.requests import ClientDisconnect

from faceup.errors import FaceupError

Acts = dict[str, Callable[..., object]]  # by their paths


class Body(BaseModel):
    # A misspelt "hidden" must not give an open roll.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


async def _raw(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect as error:  # as a phone does at the edge of the Wi-Fi
        raise FaceupError("What was sent was cut short.") from error


RawBody = Annotated[bytes, Depends(_raw)]


def posts(
    router: APIRouter, answer: Callable[[Any], object], acts: Acts, guards: Sequence[Depends] = ()
) -> None:
    """Makes a page's routes of functions, whose parameters are the fields of their JSON.

    `answer` is given what the function returns.
    """

    def route(path: str, act: Callable[..., object]) -> None:
        fields: dict[str, Any] = {
            name: (each.annotation, ... if each.default is each.empty else each.default)
            for name, each in inspect.signature(act).parameters.items()
        }
        model = create_model(act.__name__, __base__=Body, **fields)

        def post(given: Body) -> Any:
            answered = answer(act(**dict(given)))
            return Response(status_code=204) if answered is None else answered

        post.__annotations__["given"] = model
        router.post(path, dependencies=guards)(post)

    for path, act in acts.items():
        route(path, act)
