"""Works the box's menu as a person would: by reading the screen."""

from faceup.box.lettering import labels
from faceup.engine.registry import game_named

SPIN = 320  # clicks that reach the end of any list in the tests


def rows_for(check):
    """Each row that a check needs, as (title, label)."""
    name, rest = check.split(" ", 1)
    game = game_named(name)
    rows, sides = [("Saved", "none"), ("Game", game.title)], rest.split(" vs ")
    for head, side in zip(("Check", "Against"), sides, strict=False):
        kind_name, *pairs = side.split()
        kind = next(kind for kind in game.kinds if kind.name == kind_name)
        given = dict(pair.split("=") for pair in pairs)
        rows += [(head, kind.title)] if game.kinds[1:] or game.opposed else []
        for field in kind.fields:
            start = "usual" if field.setting else field.start
            rows.append((field.title, given.pop(field.name, start)))
        assert not given, f"{kind.name} has no field {given}"
    return rows + [("Against", "nobody")] * (bool(game.opposed) and len(sides) == 1)


def dial(pico, rows):
    _to_the_top(pico)
    for number, (title, label) in enumerate(rows, start=1):
        if (title, label) == ("Saved", "none") and not _finds_saved(pico):
            continue
        _turn_to(pico, title, lambda _, title=title: _is_on(pico, title))
        if not _cursor(pico).endswith((f" {label}", f">{label}")):
            pico.press("push")
            pico.turn(-SPIN)
            _turn_to(
                pico, label, lambda line, it=label: line == f"> {it}" or line.endswith(f"[{it}]")
            )
            pico.press("push")
        if number < len(rows):
            pico.turn(1)


def _to_the_top(pico):
    for _ in range(4):
        line = _cursor(pico)
        # Lists and choices have a space after the cursor.
        if line and not line.startswith("> ") and not line.endswith("]"):
            pico.turn(-SPIN)
            return
        pico.press("back")
    raise AssertionError(f"Back does not lead to the menu from {pico.lines()}")


def _turn_to(pico, wanted, found):
    while not found(_cursor(pico)):
        before = pico.lines()[-5:]
        pico.click(1)
        assert pico.lines()[-5:] != before, f"there is no {wanted!r}; the end is {pico.lines()}"


def _finds_saved(pico):
    """It is the first row or the second, where there is one."""
    if _is_on(pico, "Saved"):
        return True
    pico.turn(1)
    if _is_on(pico, "Saved"):
        return True
    pico.turn(-1)
    return False


def _is_on(pico, title):
    line = _cursor(pico)
    if len(line) < 18 or _is_row(line, title) or line.startswith(">Undo"):
        return _is_row(line, title)
    # The longest labels leave no room for the title, but their list is headed by it.
    pico.press("push")
    found = title in pico.lines()[1:3] and _cursor(pico).startswith("> ")
    pico.press("push")
    return found


def _is_row(line, title):
    """A long label cuts its row's title short, with a full stop."""
    first = line[1:].split(" ")[0]
    return line.startswith(f">{title} ") or (first.endswith(".") and title.startswith(first[:-1]))


def _cursor(pico):
    return next((line for line in pico.lines() if line.startswith(">")), "")


def to_skill(pico, people, who, skills, skill):
    """Rolls a skill from an outcome or the menu, and gives the count of clicks and presses.

    It goes the short way round each list, and spins the knob while it has far to go.
    """

    def along(names, wanted):
        shown = labels(names)
        stride, clicks = len(names) // 7 + 1 if len(names) > 15 else 1, 0
        while True:
            half = len(names) // 2
            far = (names.index(wanted) - shown.index(_cursor(pico)[2:]) + half) % len(names) - half
            if not far:
                return clicks
            spin = clicks and abs(far) > stride / 2 + 0.5
            (pico.turn if spin else pico.click)(1 if far > 0 else -1)
            clicks += 1

    if _cursor(pico):
        pico.press("back")
    else:
        pico.click(1)
    pico.press("back")
    clicks = along(people, who)
    pico.press("push")
    clicks += along(["none", *skills], skill)
    pico.press("roll")
    return 4 + clicks
