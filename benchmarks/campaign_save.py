"""Times the rolls that a daemon makes while a campaign of 490 sheets is changed."""

import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from faceup.campaign.store import example_of
from tests.support.daemon import serve

SHEETS, REPEATS = 490, 5
SHEET = """
[[character]]
name = "Extra {n}"
player = false
attributes = {{ Build = 1, Agility = 1, Dexterity = 2, Awareness = 1, Will = -1, Toughness = 1 }}
aptitudes = {{ Firearms = "superior", Subterfuge = "strong" }}
skills = {{ Handguns = 4, Longarms = 7, Stealth = 5, Swimming = {level} }}
weapons = ["Pistol", "Rifle"]
"""


def main() -> None:
    extras = "".join(SHEET.format(n=n, level=n % 10) for n in range(SHEETS - 5))
    text = example_of("blue-planet")[1] + extras
    with tempfile.TemporaryDirectory() as data, serve(Path(data)) as daemon:
        master, file = daemon.master, Path(data, "campaigns/big.toml")

        def post(route: str, **given: object) -> None:
            master.post(f"/campaign/{route}", json=given, timeout=120).raise_for_status()

        def with_level(level: int) -> str:
            return text.replace("Handguns = 6", f"Handguns = {level}")

        def on_the_form(level: int) -> None:
            skills = mara["skills"] | {"Handguns": level}
            post(
                "sheet", name="big", section="character", was=mara, values=mara | {"skills": skills}
            )
            mara["skills"] = skills

        def as_text(level: int) -> None:
            stamp = master.get("/campaign/file?name=big", timeout=120).json()["stamp"]
            post("file", name="big", text=with_level(level), stamp=stamp)

        def in_an_editor(level: int) -> None:
            file.with_suffix(".draft").write_text(with_level(level), "utf-8")
            file.with_suffix(".draft").replace(file)

        def timed(change: Callable[[int], None], level: int) -> tuple[float, float]:
            """Seconds until the change is saved and counts, and of the slowest roll meanwhile."""
            with ThreadPoolExecutor(1) as pool:
                start, slowest, check = time.perf_counter(), 0.0, ""
                saving = pool.submit(change, level)
                while not saving.done() or f"level={level} " not in check:
                    if saving.done():
                        saving.result()
                    asked = time.perf_counter()
                    roll = {"check": "mara shoots", "source": "rng"}
                    check = master.post("/api/rolls", json=roll, timeout=120).json()["check"]
                    slowest = max(slowest, time.perf_counter() - asked)
                    time.sleep(0.05)
                return time.perf_counter() - start, slowest

        post("file", name="big", text=text, stamp="")
        post("use", name="big")
        mara = master.get("/campaign/forms?name=big", timeout=120).json()["sections"][0]["sheets"][
            0
        ]
        print(f"{SHEETS} sheets, {len(text) // 1000} kB; medians of {REPEATS}")
        for number, change in enumerate((on_the_form, as_text, in_an_editor), 1):
            times = [timed(change, 10 * number + n) for n in range(REPEATS)]
            whole, slowest = (median(each) for each in zip(*times, strict=True))
            how = change.__name__.replace("_", " ")
            print(f"A change {how} takes {whole:.2f} s. The slowest roll takes {slowest:.2f} s.")


if __name__ == "__main__":
    main()
