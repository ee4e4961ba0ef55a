"""Which dice the watch takes for thrown, and when."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from faceup.simulator.noise import paint
from faceup.vision.reading.readings import ANY
from faceup.vision.tracking.tracks import AT_REST, FOCUS_WAIT
from faceup.vision.tracking.watch import VANISHED, Watch
from tests.support.camera import RATE, Camera, faces
from tests.support.shapes import GRID, one_of_each, resting, touching

SEVEN = resting("d10", "7", (0, 0))
FIVE = [resting("pips", face, GRID[3 * at + 2]) for at, face in enumerate("22346")]
PLAIN = np.full((3, 540, 960), 0.4, np.float32)


def blank(placed):
    return replace(placed, die=replace(placed.die, designs=("",) * len(placed.die.designs)))


def palm(frame, left=380, right=580, bottom=390):
    """One whose arm is of the rim's colour, so that it does not seem to reach in."""
    return cv2.rectangle(frame.copy(), (left, 170), (right, bottom), (60, 70, 130), -1)


def moved(frame, x, y=0, turn=0, zoom=1):
    matrix = cv2.getRotationMatrix2D((480, 270), turn, zoom) + np.array([[0, 0, x], [0, 0, y]])
    return cv2.warpAffine(frame, matrix, (960, 540), borderMode=cv2.BORDER_REPLICATE)


class Mistaken:
    """A reader that sees another picture, as one seems to now and then in a blur or a pattern."""

    def __init__(self, reader):
        self._reader, self.confidence, self.imagined = reader, reader.confidence, None

    def finds(self, picture, *rest):
        return self._reader.finds(picture if self.imagined is None else self.imagined, *rest)


def test_a_throw_of_every_shape_is_followed(reader):
    dice, truth = one_of_each()
    rest, waited = Camera(reader).throw(dice)
    readings = [die.read(ANY) for die in rest.thrown]
    assert sorted((each.shape, each.face) for each in readings if each.sure) == truth
    assert waited < AT_REST + 2 / RATE


@pytest.mark.parametrize("kinds", [("d10", "d10"), ("d12", "d12"), ("d20", "pips")])
def test_two_dice_that_touch_are_two_dice(reader, kinds):
    assert faces(Camera(reader).throw(touching(kinds, (-10, 5), 20))[0].thrown) == ["3", "3"]


@pytest.mark.parametrize("frames", [9, 15, 30])
def test_a_throw_counts_though_a_hand_and_its_shadow_are_on_their_way(reader, frames):
    camera = Camera(reader)
    film = [*camera.stage.throw(FIVE, frames=4, hand=True), *camera.stage.grab(frames)]
    assert camera.thrown(film) == [list("22346")]


def test_a_throw_counts_while_a_hand_keeps_moving_beside_it(reader):
    camera = Camera(reader)
    camera.play(camera.stage.throw([resting("d10", "7", (70, 25))], frames=4))
    waving = [camera.stage.frame(hand=np.array([-60, y])) for y in (-10, 0, 10, 0)]
    assert [faces(rest.thrown) for rest in camera.play(waving * 3)] == [["7"]]


def test_a_throw_waits_for_its_last_die(reader):
    camera, late = Camera(reader), resting("d10", "3", (60, 25))
    film = list(camera.stage.throw([SEVEN], frames=3))
    film += [camera.stage.frame([resting("d10", "8", (x, 30), 9 * x)]) for x in range(-60, 60, 6)]
    assert camera.thrown([*film, camera.stage.frame([late])]) == [["3", "7"]]


def test_a_die_that_spins_where_it_is_has_not_stopped(reader):
    camera = Camera(reader)
    spinning = [camera.stage.frame([resting("pips", "3", (0, 0), 25 * at)]) for at in range(7)]
    assert camera.thrown([*spinning * 4, camera.stage.frame([resting("pips", "5", (4, 2))])]) == [
        ["5"]
    ]


@pytest.mark.parametrize("empty", [1, 4, 18])
@pytest.mark.parametrize("frames", [0, 4])
def test_the_same_faces_that_land_elsewhere_are_a_throw_though_no_hand_was_seen(
    reader, empty, frames
):
    camera = Camera(reader)
    camera.throw(FIVE)
    camera.stage.dice = []
    film = [camera.stage.frame()] * empty
    again = [
        resting("pips", f, np.add(GRID[3 * at + 2], (-14, 5)), 70) for at, f in enumerate("22346")
    ]
    assert camera.thrown([*film, *camera.stage.throw(again, frames)]) == [list("22346")]


@pytest.mark.parametrize("stage", [{}, {"ground": PLAIN, "walls": False}], ids=["tray", "bare"])
@pytest.mark.parametrize("speed", [1, 6, 40])
def test_a_camera_that_moves_over_dice_throws_nothing(reader, stage, speed):
    camera = Camera(reader, **stage)
    camera.throw([*FIVE, resting("d10", "7", (88, 0))])
    frame, film = camera.stage.frame(), []
    for leg in (1, -1):  # there and back, with a pause
        steps = range(0, 160, speed) if speed > 1 else range(40)
        film += [moved(frame, at, at / 4, at / 20, 1 + at / 900) for at in steps][::leg]
        film += film[-1:] * 15
    assert camera.thrown(film) == []
    assert camera.thrown(camera.stage.throw([resting("d12", "11", (-40, 30))], frames=4)) == [
        ["11"]
    ]


@pytest.mark.parametrize("after", [0, 5])
def test_a_throw_that_jogs_the_camera_counts(reader, after):
    camera = Camera(reader)
    camera.throw([resting("d6", "2", (60, 20))])
    film = list(camera.stage.throw([SEVEN], frames=6))
    film += film[-1:] * 20
    jogs = [0, 0, 8, -6, 5, -4, 3, -3, 3, -2, 2] + [after] * 16
    assert camera.thrown(moved(frame, 0, y) for frame, y in zip(film, jogs, strict=True)) == [["7"]]


def test_a_lost_focus_is_waited_for(reader):
    camera = Camera(reader)
    sharp, camera.stage.sensor = camera.stage.sensor, replace(camera.stage.sensor, blur=4)
    camera.play([camera.stage.frame()] * 2)
    camera.play(camera.stage.throw([SEVEN], frames=4))
    assert camera.play([camera.stage.frame()] * round(0.7 * FOCUS_WAIT * RATE)) == []
    camera.stage.sensor = sharp
    assert faces(camera.until_rest()[0].thrown) == ["7"]


def test_a_white_floor_that_burns_out_holds_up_no_throw(reader):
    grain = np.random.default_rng(0).uniform(0.55, 0.8, (1, 540, 960)).repeat(3, 0)
    camera = Camera(reader, ground=grain.astype(np.float32), walls=False)
    camera.stage.sensor = replace(camera.stage.sensor, exposure=2.2)
    rest, waited = camera.throw([SEVEN])
    assert len(rest.thrown) == 1
    assert waited < AT_REST + 3 / RATE


def test_the_noise_of_a_black_floor_is_no_hand(reader):
    camera = Camera(reader, ground=PLAIN / 400, walls=False)
    camera.stage.sensor = replace(camera.stage.sensor, noise=4, sharpening=1)
    camera.watch = Watch(reader, camera.stage.frame(), camera.now)
    film = [*camera.stage.throw([SEVEN], frames=4), *(camera.stage.frame() for _ in range(12))]
    assert [len(rest.thrown) for rest in camera.play(film)] == [1]


def test_the_noise_of_a_dark_bare_table_is_no_sign_that_the_camera_moves(reader, monkeypatch):
    camera, rng = Camera(reader, ground=PLAIN / 60, walls=False), np.random.default_rng(0)

    def noisy(frame):
        blotches = cv2.resize(rng.normal(0, 4, (108, 192, 3)), (960, 540))
        return cv2.add(frame, blotches, dtype=cv2.CV_8U)

    bare = camera.stage.frame()
    camera.watch = Watch(reader, noisy(bare), camera.now)
    camera.play(noisy(bare) for _ in range(RATE // 2))
    moves = []
    monkeypatch.setattr(camera.watch.viewpoint, "moved", lambda: moves.append(camera.now))
    assert camera.thrown(map(noisy, camera.stage.throw([SEVEN], frames=6, hand=True))) == [["7"]]
    assert moves == []


def test_a_floor_whose_colour_burns_out_is_no_hand_once_the_exposure_falls(reader):
    camera = Camera(reader, felt_colour=paint(0.42, 0.85, 0.8), slant=35, azimuth=-90)
    usual, camera.stage.sensor = camera.stage.sensor, replace(camera.stage.sensor, exposure=3)
    camera.watch = Watch(reader, camera.stage.frame(), camera.now)
    camera.until_rest()
    camera.stage.sensor = usual
    camera.play([camera.stage.frame()] * (RATE // 2))
    assert camera.thrown(camera.stage.throw([SEVEN], frames=4, hand=True)) == [["7"]]


def test_squares_on_the_cloth_that_pass_for_small_dice_do_not_make_a_die_a_hand(reader):
    mistaken, small = Mistaken(reader), replace(SEVEN.die, width=7)
    camera = Camera(mistaken)
    squares = [replace(resting("d10", "7", at), die=small) for at in GRID[:5] + GRID[-5:]]
    mistaken.imagined = camera.stage.frame(squares)
    camera.play([*camera.stage.reach((0, -70), (0, -50), (0, -120)), *[camera.stage.frame()] * 15])
    mistaken.imagined = camera.stage.frame([*squares, SEVEN])
    assert camera.thrown(camera.stage.throw([SEVEN], frames=6, hand=True)) == [["7"]]


@pytest.mark.parametrize("frames", [7, 8])
def test_a_die_that_a_fingertip_half_hides_for_a_moment_is_not_thrown(reader, frames):
    camera = Camera(reader)
    bare = camera.throw([SEVEN])[0].picture
    touched = cv2.circle(bare.copy(), (455, 300), 26, (60, 70, 130), -1)
    assert camera.thrown([*[touched] * frames, bare]) == []


def test_a_hand_that_fills_the_picture_does_not_blind_the_watch(reader):
    squares = np.random.default_rng(0).choice([0.03, 0.7], (1, 27, 48)).astype(np.float32)
    ground = squares.repeat(3, 0).repeat(20, 1).repeat(20, 2)
    camera = Camera(reader, ground=ground, walls=False)
    bare = camera.stage.frame()
    camera.play(cv2.rectangle(bare.copy(), (0, 0), (x, 540), (60, 70, 130), -1) for x in (250, 500))
    camera.play([bare] * RATE)
    assert camera.thrown(camera.stage.throw([SEVEN], frames=4)) == [["7"]]


def test_a_white_die_on_white_is_followed(reader):
    camera = Camera(reader, felt_colour=paint(0.12, 0.1, 0.92))
    assert faces(camera.throw([resting("pips", "4", (0, 0), body="ivory")])[0].thrown) == ["4"]


def test_a_die_that_is_read_otherwise_in_a_blur_was_not_thrown(reader):
    camera = Camera(mistaken := Mistaken(reader))
    other = camera.stage.frame([resting("d10", "3", (0, 0))])
    camera.throw([SEVEN])
    mistaken.imagined, camera.stage.sensor = other, replace(camera.stage.sensor, blur=5)
    rest, _ = camera.until_rest()
    assert (faces(rest.dice), rest.thrown, rest.tipped) == (["7"], [], [])


def test_a_figure_on_the_cloth_neither_swallows_a_die_nor_is_thrown(reader):
    camera = Camera(mistaken := Mistaken(reader))
    figure = mistaken.imagined = camera.stage.frame([resting("d10", "3", (0, 0))])
    camera.stage.sensor = replace(camera.stage.sensor, exposure=1.5)
    assert camera.thrown(camera.stage.reach((70, -70), (70, 0), (70, -110))) == []
    mistaken.imagined = None
    assert faces(camera.throw([resting("d10", "7", (6, 0))])[0].thrown) == ["7"]
    mistaken.imagined, camera.stage.dice = figure, []
    assert camera.thrown([camera.stage.frame()]) == []


def test_a_figure_on_the_cloth_is_not_thrown_by_a_die_that_lands_on_its_rim(reader):
    mistaken, figure = Mistaken(reader), resting("pips", "3", (0, -16))
    camera = Camera(mistaken)
    mistaken.imagined, camera.stage.dice = camera.stage.frame(), [figure]  # overlooked at first
    camera.watch = Watch(mistaken, camera.stage.frame(), camera.now)
    camera.until_rest()
    mistaken.imagined = None
    assert camera.thrown(camera.stage.throw([SEVEN], frames=4)) == [["7"]]


def test_a_film_that_is_played_again_is_thrown_again_though_it_was_joined_at_its_end(reader):
    camera = Camera(reader)
    camera.stage.dice = [SEVEN]
    camera.watch = Watch(reader, camera.stage.frame(), camera.now)
    camera.until_rest()
    camera.stage.dice = []
    camera.until_rest()
    assert faces(camera.throw([SEVEN])[0].thrown) == ["7"]


def test_a_die_that_the_finder_overlooks_is_read_where_it_landed(reader, monkeypatch):
    camera = Camera(reader)
    camera.throw([resting("d10", "2", (60, 20))])
    monkeypatch.setattr("faceup.vision.reading.search.find", lambda *_: [])
    assert faces(camera.throw([SEVEN])[0].thrown) == ["7"]


def test_what_flew_in_and_cannot_be_made_out_is_asked_about(reader):
    camera = Camera(mistaken := Mistaken(reader))
    mistaken.imagined = camera.stage.frame()
    assert faces(camera.throw([SEVEN])[0].thrown) == ["?"]


@pytest.mark.parametrize("earlier", [False, True])
def test_one_frame_of_a_hand_does_not_make_a_throw_set_down(reader, earlier):
    camera = Camera(reader)
    there, away = (camera.stage.frame([], np.array(at)) for at in ([-50, 12], [60, -30]))
    hand, *_, landed = camera.stage.throw([resting("d10", "7", (-50, 0))], frames=6, hand=True)
    assert camera.thrown([*([there, *[away] * 4] if earlier else []), hand, landed]) == [["7"]]


def test_a_hand_that_comes_and_goes_in_a_moment_sets_nothing_down(reader):
    camera, die = Camera(reader), resting("d10", "7", (-50, 0))
    over, off = (camera.stage.frame([die], np.array([-50, y])) for y in (12, -6))
    assert camera.thrown([over, off, camera.stage.frame([die])]) == [["7"]]


def test_a_die_is_not_thrown_by_a_hand_that_rests_on_it_trembles_and_leaves(reader):
    camera = Camera(reader)
    (die,) = camera.throw([SEVEN])[0].thrown
    frame = camera.stage.frame()
    rests = camera.play([palm(frame)] * 15 + [palm(frame, bottom=398)] * 90 + [frame] * 30)
    assert [die for rest in rests for die in (*rest.thrown, *rest.tipped)] == []
    assert [each.id for each in rests[-1].dice] == [die.id]


def test_a_hand_that_passes_for_a_die_is_not_a_throw(reader):
    camera = Camera(mistaken := Mistaken(reader))
    mistaken.imagined = camera.stage.frame([blank(SEVEN)])
    assert len(reader.sight(mistaken.imagined)) == 1
    assert camera.thrown([palm(camera.stage.frame(), 470, 700)] * 60) == []
    mistaken.imagined = None
    camera.until_rest()
    assert len(camera.throw([blank(SEVEN)])[0].thrown) == 1


def test_a_die_that_a_hand_obscures_has_not_tipped(reader):
    camera = Camera(mistaken := Mistaken(reader))
    obscured = camera.stage.frame([blank(SEVEN).moved(np.array([-5, 0, 0]))])
    camera.throw([SEVEN])
    mistaken.imagined = obscured
    (rest,) = camera.play([palm(camera.stage.frame(), 470, 700)] * (RATE // 2))
    assert (len(rest.dice), rest.thrown, rest.tipped) == (1, [], [])


def test_what_is_hardly_a_die_beside_an_unseen_hand_is_not_a_die_that_tipped(reader, monkeypatch):
    camera = Camera(reader)
    camera.throw([SEVEN])
    monkeypatch.setattr(reader, "confidence", replace(reader.confidence, die=lambda _: -0.7))
    camera.stage.dice = [blank(SEVEN).moved(np.array([0, -6, 0]))]
    assert camera.until_rest()[0].tipped == []


def test_a_film_that_begins_with_a_hand_in_it_loses_no_throw(reader):
    camera = Camera(reader)
    camera.watch = Watch(reader, camera.stage.frame(hand=np.array([0, 25])), camera.now)
    film = [camera.stage.frame(hand=np.array([0, y])) for y in (25, 15, 0, -20, -50)]
    film += camera.stage.throw([resting("d10", "7", (0, -10))], frames=5)
    assert camera.thrown(film + film[-1:] * RATE) == [["7"]]


@pytest.mark.parametrize("size", [(32, 32), (32, 1920), (1920, 32)])
@pytest.mark.parametrize("corners", [None, [(0, 0.5), (1, 0.5), (1, 0.521), (0, 0.521)]])
def test_the_smallest_and_thinnest_trays_can_be_watched(reader, size, corners):
    noise = np.random.default_rng(0).integers(0, 255, (12, *size, 3), np.uint8)
    watch = Watch(reader, noise[0], 0, corners)
    rests = [watch.see(frame, second) for second, frame in enumerate([*noise, *[noise[-1]] * 3])]
    assert any(rests)
    assert watch.settled


def test_a_die_that_rolls_out_of_view_is_told_of_and_a_passing_hand_is_not(reader):
    camera = Camera(reader)
    bare = camera.throw([SEVEN])[0].picture
    *rolling, _ = camera.stage.throw([resting("d4", "2", (-20, 10))], frames=8)
    camera.stage.dice = [SEVEN]
    for film, told in ((rolling, True), (camera.stage.reach((0, -70), (40, 20), (0, -95)), False)):
        rests = camera.play([*film, *[bare] * RATE])
        assert [VANISHED in rest.complaints for rest in rests] == [told]


def test_a_change_of_light_that_passes_for_a_hand_keeps_no_dice_in_a_busy_tray(reader):
    camera = Camera(reader)
    stage, patch = camera.stage, np.zeros((540, 960, 3), np.uint8)
    cv2.rectangle(patch, (330, 200), (640, 540), (0, 0, 70), -1)

    def play(frames):  # with pauses that are each too short to tell
        frames = [cv2.add(frame, patch) for frame in frames]
        return camera.play(frames + frames[-1:] * RATE)

    play(stage.throw([resting("d10", "7", (38, 0))], frames=4))
    play(stage.clear())
    assert play(stage.reach((-80, -70), (-80, 0), (-80, -120)))[-1].dice == []


def test_dice_that_passed_for_one_are_not_thrown_by_the_hand_that_parts_them(reader):
    camera = Camera(mistaken := Mistaken(reader))
    near, far = resting("d10", "7", (0, -8)), resting("d10", "3", (0, 8))
    mistaken.imagined = camera.stage.frame([near])
    camera.throw([near, far])
    mistaken.imagined = None
    film = list(camera.stage.nudge(1, 8))
    film[4:4] = [cv2.circle(film[3].copy(), (x, 150), 22, (60, 70, 130), -1) for x in (750, 700)]
    assert camera.thrown([*film, camera.stage.frame()]) == []


def test_a_die_that_another_half_hides_is_not_thrown_with_it(reader):
    camera = Camera(reader, slant=50, azimuth=-90)
    behind, before = resting("d10", "7", (-62, 10)), resting("d10", "3", (-62, -16), body="ivory")
    (old,) = camera.throw([behind])[0].thrown
    camera.stage.dice = [resting("d10", "5", (-62, 10))]  # as what is left of it may be read
    over = camera.stage.frame(hand=np.array([-62, 30]))
    camera.play([over, *camera.stage.throw([before], frames=6, hand=True)])
    rest, _ = camera.until_rest()
    assert (faces(rest.thrown), rest.knocked) == (["3"], [])
    assert old.id in [die.id for die in rest.dice]


def test_figures_on_the_cloth_do_not_set_the_size_of_the_first_die(reader, monkeypatch):
    camera, small = Camera(mistaken := Mistaken(reader)), replace(SEVEN.die, width=7)
    with monkeypatch.context() as patch:
        patch.setattr(reader, "confidence", replace(reader.confidence, die=lambda _: 2.0))
        mistaken.imagined = camera.stage.frame([replace(SEVEN, die=small)])
        camera.play([camera.stage.frame(hand=np.array([0, 20]))] * 15)
        camera.play([camera.stage.frame()] * 15)
    mistaken.imagined = None
    monkeypatch.setattr("faceup.vision.reading.search.find", lambda *_: [])
    assert faces(camera.throw([resting("d10", "7", (50, 0))])[0].thrown) == ["7"]


def test_a_die_that_leaves_its_place_much_as_it_looked_is_thrown(reader, monkeypatch):
    camera = Camera(reader)
    monkeypatch.setattr("faceup.vision.tracking.history.UNCHANGED", -1)  # as on a tray's edge
    assert camera.thrown(camera.stage.throw([resting("d10", "7", (30, 0))], frames=8)) == [["7"]]
