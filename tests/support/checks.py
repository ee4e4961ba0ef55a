"""Checks and faces as a person types them, straight into the engine."""

from faceup.engine.faces import parse_faces
from faceup.engine.notation import odds_of, parse_check, rules_of


def rules(check):
    return rules_of(parse_check(check))


def faces_for(check, faces):
    return rules(check).typed(parse_faces(faces))


def resolved(check, faces):
    return rules(check).resolve(faces_for(check, faces))


def odds(check):
    return odds_of(parse_check(check))
