"""`faceup doctor`."""

from dataclasses import asdict

import typer

from faceup.cli.output import AsJson, Box, Camera, Data, say, show

SIGNS = {"ok": "ok     ", "note": "note   ", "problem": "PROBLEM"}


def doctor(
    camera: Camera = None, box: Box = "auto", data: Data = None, json: AsJson = False
) -> None:
    """Check the data folder, models, camera and box. Each problem gets its cure."""
    from faceup.cli.doctor_checks import examine

    findings = []
    for finding in examine(data, camera, box):
        findings.append(finding)
        if not json:
            show(f"{SIGNS[finding.state]} {finding.part:7} {finding.text}")
    problems = sum(finding.state == "problem" for finding in findings)
    summary = f"Problems: {problems}." if problems else "No problems."
    say(json, {"findings": [asdict(finding) for finding in findings]}, summary)
    raise typer.Exit(1 if problems else 0)
