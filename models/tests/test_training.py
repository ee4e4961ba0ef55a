"""Needs torch and the test fonts, so it stands apart from the other tests: make test-training."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from faceup.shipped import shipped
from faceup.vision.reading.confidence import chance
from faceup.vision.reading.network import Network, sigmoid
from training import calibrate, fonts, photographs, pictures, rendering, train
from training.grounds import world
from training.recipes.recipe import TrainingSet
from training.warm_start import warm_start


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    shard = rendering.shard(tmp_path_factory.mktemp("shards"), 1, 0, "test", size=40)
    return TrainingSet(world("test"), shard)


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(train, "CHECKPOINT_STEPS", 2)
    for name, recipe in train.RECIPES.items():
        monkeypatch.setitem(train.RECIPES, name, replace(recipe, batch=16))


@pytest.mark.parametrize("name", train.RECIPES)
def test_a_resumed_run_ends_as_an_unbroken_one_and_its_export_agrees(
    data, small, monkeypatch, tmp_path, name
):
    def run(folder):
        train.train(name, data, shipped("models"), tmp_path / folder, steps=3, seed=1)

    run("whole")
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(train, "export", lambda *_: 1 / 0)
        run("resumed")
    run("resumed")
    whole, resumed = (tmp_path / folder / f"{name}.onnx" for folder in ("whole", "resumed"))
    assert whole.read_bytes() == resumed.read_bytes()

    recipe = train.RECIPES[name]
    inputs, _ = train.batch(recipe, data, np.random.default_rng(0))
    network = recipe.network().eval()
    network.load_state_dict(torch.load(tmp_path / f"whole/{name}.pt")[1])
    expected = network(inputs).detach().numpy()
    assert Network(whole)(inputs.numpy()) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("name", ["find", "pose", "turn"])
def test_a_round_starts_where_the_last_one_ended(data, name):
    recipe, path = train.RECIPES[name], shipped("models") / f"{name}.onnx"
    inputs, _ = train.batch(recipe, data, np.random.default_rng(0))
    network = recipe.network()
    warm_start(network, path, inputs)
    assert network(inputs).detach().numpy() == pytest.approx(
        Network(path)(inputs.numpy()), abs=0.02
    )


def test_training_can_start_from_nothing(data, small, tmp_path):
    train.train("find", data, None, tmp_path, steps=2, seed=1)
    assert Network(tmp_path / "find.onnx")(np.zeros((1, 3, 64, 64), np.float32)).shape == (
        1,
        4,
        8,
        8,
    )


def test_no_photograph_is_in_two_parts():
    if not photographs.FOLDER.is_dir():
        pytest.skip("there are no real photographs; set FACEUP_PHOTOS")
    parts = ("train", "validation", "test")
    for keys in (
        photographs.pips,
        photographs.cards,
        lambda part: {each.clip for each in photographs.singles(part)},
    ):
        every = [key for part in parts for key in keys(part)]
        assert len(every) == len(set(every)) > 0
    marked = {row["file"] for row in photographs.rows("pips.csv") if row["split"] == "test"}
    assert set(photographs.pips("test")) == {photographs.FOLDER / file for file in marked}


def test_a_fitted_model_gives_the_reader_the_chances_that_it_was_fitted_to():
    rng = np.random.default_rng(0)
    measures = rng.normal((5, -40), (2, 9), (600, 2))
    truths = (rng.random(600) < sigmoid(measures[:, 0] - 5)).tolist()
    finds = [calibrate.Find("", 1, each, True) for each in measures.tolist()]
    (model,) = calibrate.fit([measures.tolist()], finds, truths)
    said = np.array([chance(model(each)) for each in measures])
    assert np.abs(said - sigmoid(measures[:, 0] - 5)).mean() < 0.05


def test_no_package_is_in_two_parts():
    numerals = [name for part in fonts.PARTS.values() for name in part["numerals"].split()]
    symbols = [name for part in fonts.PARTS.values() for name in {s[0] for s in part["symbols"]}]
    photographs = [
        name
        for part in pictures.PARTS.values()
        for name in {n for use in part.values() for n in use}
    ]
    for packages in (numerals, symbols, photographs):
        assert len(packages) == len(set(packages))
