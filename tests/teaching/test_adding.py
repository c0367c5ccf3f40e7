"""A user's own ONNX classifier, from its file to its verdicts."""

import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from scipy.special import expit, softmax

from benchmarks.drawn_labels import barcode, jpeg, stuck
from fresh.catalogue.cards import card
from fresh.checking import check
from fresh.cli.main import main
from fresh.data.examples import synthetic
from fresh.errors import FreshError
from fresh.explain.engine import explain
from fresh.grades import GRADES
from fresh.photos.intake import read_photo
from fresh.predictions import HELD, OWN_SET, load_predictions
from fresh.products.editing import save_typed
from fresh.runtime.classifier import running
from fresh.runtime.classifier.settling import Told
from fresh.store.models import delete_model, taught_cards
from fresh.teaching.adding import add_model, plan_model, read_classes
from tests.networks import POOL, exported, linear, network, node
from tests.pictures import ON_SALE, drawn, saved, write_classes

COLOUR = np.array([200, 120, 40])
UNIT = COLOUR / 255
IMAGENET = (UNIT - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
RGB = ["red", "green", "blue"]


def photo_of(pixels):
    return read_photo(saved(Image.fromarray(np.uint8(pixels))))


PLAIN = photo_of(np.full((64, 96, 3), COLOUR))


def add(model, classes=RGB, grades=None, **told):
    data = model if isinstance(model, bytes) else model.SerializeToString()
    return add_model(plan_model("mine", data, classes, Told(**told), grades), data, overwrite=True).card


def chances(photo=PLAIN):
    return list(check(photo, "mine").record()["probabilities"].values())


def after(*steps, **options):
    """Pools what the steps make of `x`, which they call `in`."""
    pool = node("GlobalAveragePool", ["in"], ["pooled"])
    return network([*steps, pool, POOL[1]], **options)


def ending(*steps, **options):
    return network([*POOL, *steps], **{"outputs": "z"} | options)


def noted(model, **notes):
    helper.set_model_props(model, {f"Image.{name}": value for name, value in notes.items()})
    return model


@pytest.fixture
def said(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("library", ["torchvision", "timm"])
def test_a_real_export_answers_as_pytorch_does_and_is_explained(library, tmp_path, said):
    import timm
    import torch
    import torchvision
    from torchvision import transforms

    torch.manual_seed(0)
    if library == "torchvision":  # With every default: a fixed batch of 1, and logits out.
        module, options, export = torchvision.models.resnet18(num_classes=3), [], {}
        normalise = transforms.Normalize(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD)
        prepare = transforms.Compose([transforms.Resize((64, 96)), transforms.ToTensor(), normalise])
    else:
        vit = timm.create_model("vit_tiny_patch16_224", num_classes=3, img_size=64, depth=2)
        torch.nn.init.normal_(vit.head.weight, std=0.1)
        module, export = torch.nn.Sequential(vit, torch.nn.Softmax(1)), {"dynamic_axes": {"x": {0: "batch"}}}
        prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(vit) | {"input_size": 64})
        options = ["--crop", "0.9", "--resample", "bicubic", "--normalisation", "signed"]
    picture = Image.fromarray(read_photo(synthetic("Spoiled").data).pixels[40:341, :397])
    picture.save(file := tmp_path / "photo.png")
    (tmp_path / "net.onnx").write_bytes(exported(module, prepare(picture)[None], **export))
    with torch.no_grad():
        expected = module(prepare(picture)[None])[0]
    expected = (expected.softmax(0) if library == "torchvision" else expected).numpy()
    assert expected.max() - expected.min() > 0.05

    said("add-model", tmp_path / "net.onnx", "--name", "mine", "--classes", "c,a,b", *options)
    (tmp_path / "net.onnx").unlink()
    record = json.loads(said("predict", file, "--model", "mine", "--format", "jsonl").splitlines()[0])
    assert record["probabilities"] == pytest.approx(dict(zip("cab", expected, strict=True)), abs=1e-5)
    assert (record["label"], record["action"]) == ("cab"[expected.argmax()], None)
    explanation = explain(check(read_photo(file.read_bytes()), "mine").worst.piece.game)
    assert expit(explanation.base + explanation.shap.sum(axis=1)) == pytest.approx(expected, abs=1e-4)


CHANNELS_FIRST = node("Transpose", ["x"], ["in"], perm=[0, 3, 1, 2])
READ = {
    "the defaults": (network(), {}, IMAGENET),
    "a fixed batch of 3": (network(shape=(3, 3, 16, 24)), {}, IMAGENET),
    "any size": (network(shape=("n", "c", "h", "w")), {"size": (40, 30)}, IMAGENET),
    "no batch": (
        network([node("ReduceMean", ["x"], ["y"], axes=[1, 2], keepdims=0)], (3, 32, 32)),
        {},
        IMAGENET,
    ),
    "channels last": (after(CHANNELS_FIRST, shape=(None, 32, 32, 3)), {}, IMAGENET),
    "half precision": (network(kind=TensorProto.FLOAT16), {}, IMAGENET),
    "scores as 3 x 1 x 1": (network([node("GlobalAveragePool", ["x"], ["y"])]), {}, IMAGENET),
    "a softmax": (ending(node("Softmax", ["y"], ["z"])), {}, IMAGENET),
    "a log-softmax": (ending(node("LogSoftmax", ["y"], ["z"])), {}, IMAGENET),
    "a softmax by hand": (ending(node("LogSoftmax", ["y"], ["l"]), node("Exp", ["l"], ["z"])), {}, IMAGENET),
    "a label first": (ending(node("ArgMax", ["y"], ["z"], axis=1), outputs="zy"), {}, IMAGENET),
    "its own scaling": (after(node("Div", ["x", "k"], ["in"]), k=np.float32(255)), {}, UNIT),
    "its own centring": (after(node("Sub", ["x", "k"], ["in"]), k=np.float32(0.5)), {}, UNIT),
    "bytes": (
        after(
            node("Cast", ["x"], ["f"], to=TensorProto.FLOAT),
            node("Mul", ["f", "k"], ["in"]),
            kind=TensorProto.UINT8,
            k=np.float32(0.1),
        ),
        {},
        COLOUR / 10,
    ),
    "notes": (noted(network(), NominalPixelRange="Normalized_0_1", BitmapPixelFormat="Bgr8"), {}, UNIT[::-1]),
    "told of -1 to 1": (network(), {"normalisation": "signed"}, 2 * UNIT - 1),
    "told of blue first": (network(), {"bgr": True}, IMAGENET[::-1]),
    "told a mean": (network(), {"mean": (0.1, 0.2, 0.3), "std": (0.5,)}, (UNIT - [0.1, 0.2, 0.3]) / 0.5),
    "told a mean of bytes": (network(), {"mean": (100, 110, 20), "std": (50,)}, [2, 0.2, 0.4]),
    "told probabilities": (network(), {"normalisation": "unit", "probabilities": True}, np.log(UNIT)),
}


@pytest.mark.parametrize("case", READ)
def test_how_to_run_it_is_read_from_the_graph_or_told(case):
    model, told, logits = READ[case]
    add(model, **told)
    assert chances() == pytest.approx(softmax(logits), abs=2e-3)


@pytest.mark.parametrize("last", ["Sigmoid", "Identity"])
def test_one_output_in_grey_is_the_second_of_two_classes(last):
    added = add(
        ending(node(last, ["y"], ["z"]), shape=(1, 1, 28, 28)), ["dark", "light"], normalisation="unit"
    )
    assert chances()[1] == pytest.approx(expit(UNIT @ [0.299, 0.587, 0.114]), abs=1e-4)
    assert "in grey" in added.preprocessing and "of the second class" in added.preprocessing


def test_what_was_only_assumed_is_said():
    assert add(network(shape=(1, 3, "h", "w"))).preprocessing.count("(assumed)") == 2
    assert "assumed" not in add(network(), normalisation="imagenet").preprocessing


def outside(where):
    weights = numpy_helper.from_array(np.ones(3, np.float32), "k")
    onnx.external_data_helper.set_external_data(weights, "weights.bin")
    weights.ClearField("raw_data")
    constant, use = node("Constant", [], ["k"], value=weights), node("Mul", ["y", "k"], ["z"])
    if where == "branch":
        branch = helper.make_graph([constant], "branch", [], [helper.make_empty_tensor_value_info("k")])
        return ending(node("If", ["c"], ["z"], then_branch=branch, else_branch=branch), c=True)
    model = ending(*[constant] * (where == "node"), use)
    model.graph.initializer.extend([weights] * (where == "weights"))
    return model


def endless():
    values = [("turn", TensorProto.INT64), ("go", TensorProto.BOOL), ("v", TensorProto.FLOAT)]
    body = helper.make_graph(
        [node("Identity", ["go"], ["on"]), node("Neg", ["v"], ["next"])],
        "body",
        [helper.make_tensor_value_info(name, kind, None if name == "v" else []) for name, kind in values],
        list(map(helper.make_empty_tensor_value_info, ["on", "next"])),
    )
    return ending(node("Loop", ["", "c", "y"], ["z"], body=body), c=True)


NOISE = [node("RandomNormalLike", ["y"], ["z"])]
REFUSED = {
    "empty": (b"", {}, "not an ONNX model"),
    "a photo": (synthetic("Fresh").data, {}, "not an ONNX model"),
    "cut short": (linear(np.eye(3))[:150], {}, "cut short"),
    "a checkpoint": (b"PK\x03\x04" + bytes(40), {}, "PyTorch or Keras checkpoint"),
    **{f"outside {where}": (outside(where), {}, "another file") for where in ("weights", "node", "branch")},
    "two inputs": (network(inputs="xv"), {}, "takes 2 inputs"),
    "text": (network(shape=(1, 128), kind=TensorProto.INT64), {}, "is no picture"),
    "sound": (network(shape=(1, 80, 300)), {"layout": "nhwc"}, "3 channels or 1"),
    "four channels": (network(shape=(1, 4, 32, 32)), {}, "4 × 32 × 32 does not have 3 channels"),
    "a mask": (network([node("Relu", ["x"], ["y"])]), {}, "3 × 32 × 32 values a picture"),
    "only a label": (ending(node("ArgMax", ["y"], ["z"], axis=1)), {}, "no fixed list of scores"),
    "other classes": (linear(np.ones((3, 5))), {}, "5 scores a picture, and 3 classes"),
    "an unknown step": (ending(node("Magic", ["y"], ["z"])), {}, "cannot load it.*Magic"),
    "NaN": (ending(node("Sub", ["y", "k"], ["z"]), k=np.float32("nan")), {}, "answers NaN"),
    "dropout": (ending(*NOISE), {}, "two different answers"),
    "no end": (endless(), {}, "took more than"),
    "huge": (network(shape=(1, 3, 50_000, 50_000)), {}, "8 to 1024 pixels"),
    "another size": (network(), {"size": (64, 64)}, "only pictures of 32 × 32"),
    "not probabilities": (network(), {"probabilities": True}, "not probabilities"),
    "no spread": (network(), {"std": (0,)}, "above 0"),
    "a tiny crop": (network(), {"crop": 0.01}, "central crop"),
    "one name twice": (network(), {"classes": ["a", "b", "A"]}, "Classes 1 and 3"),
    "a nameless class": (network(), {"classes": ["a", "", "c"]}, "Class 2 needs a name"),
    "some grades": (network(), {"grades": {"red": "fresh"}}, "Say which grade 'green'"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause_and_keeps_the_earlier_model(case, monkeypatch, home):
    earlier, (model, told, cause) = add(network()), REFUSED[case]
    files = set((home / "models").iterdir())
    monkeypatch.setattr(running, "MOST_SECONDS", 0.2 if case == "no end" else 60)
    with pytest.raises(FreshError, match=cause):
        add(model, **told)
    assert taught_cards() == [earlier] and set((home / "models").iterdir()) == files


@pytest.mark.parametrize("text", ["a,b b,c", " a, b b ,c\n", "\ufeffa\r\nb b\r\nc\r\n", "['a', 'b b', 'c']"])
def test_classes_as_people_write_them(text):
    assert read_classes(text) == ["a", "b b", "c"]


@pytest.mark.parametrize("crop", [0, 0.8])
def test_lime_and_shap_point_at_what_the_network_reads(crop):
    pixels = np.full((200, 300, 3), [110, 125, 110])
    pixels[30:90, 160:220] = [255, 0, 0]
    add(network(shape=(1, 3, 96, 96)), crop=crop)
    evidence = explain(check(photo_of(pixels), "mine").worst.piece.game).of(RGB, "red")
    for values in (evidence.lime, evidence.shap):
        rows, columns = (
            np.nonzero(evidence.segments == values.argmax()) / np.c_[list(evidence.segments.shape)]
        )
        assert 0.15 < rows.mean() < 0.45 and 0.53 < columns.mean() < 0.73
    assert (evidence.segments[0, 0] == evidence.players) == bool(crop)


def test_a_photo_that_gives_no_number_gets_no_grade():
    steps = node("Add", ["y", "k"], ["shifted"]), node("Log", ["shifted"], ["z"])
    add(ending(*steps, k=np.float32(1.5)), ["fresh", "half-fresh", "spoiled"])
    record = check(photo_of(np.full((64, 64, 3), [250, 20, 0])), "mine").record()
    assert (record["label"], record["probabilities"], record["action"]) == (None, None, "inspect")


def test_a_model_of_grades_sells_only_what_scoring_has_proved(tmp_path, said, home):
    def redness(data):
        return np.mean(read_photo(data).pixels, (0, 1)) @ [1, -1, 0]

    good, bad = sorted(drawn("Fresh", 12), key=redness)[4:], drawn("Spoiled", 8)
    folder = write_classes(tmp_path / "photos", {"Good": good, "rotten": bad, "other": drawn("Apples", 1)})
    middle = (redness(good[0]) + max(map(redness, bad))) / 2

    def added(sharpness, classes, *options, bias=0):
        weights = sharpness * np.outer([1, -1, 0], [1, 0])
        (tmp_path / "net.onnx").write_bytes(linear(weights, [bias - sharpness * middle, 0]))
        grades = "--grade", "good=fresh", "--grade", "rotten=spoiled", "--normalisation", "none", "--replace"
        return said(
            "add-model", tmp_path / "net.onnx", "--name", "mine", "--classes", classes, *grades, *options
        )

    def actions(photos):
        return {check(read_photo(each), "mine").record()["action"] for each in photos}

    assert "sells nothing" in added(20, "good,rotten")
    assert (actions(good), actions(bad)) == ({"inspect"}, {"discard"})
    assert "no stored predictions" in said("cost", "--model", "mine", status=1)

    scored = said("evaluate", folder, "--model", "mine")
    assert "(16): 100.0%" in scored and "no such class: other" in scored
    # What Costs prices is what the store is told: a photo with too few spoiled ones like it stays held.
    stored = load_predictions(card("mine"), OWN_SET)
    statuses = dict(zip(stored.checksums, stored.statuses, strict=True))
    held = [each for each in good if statuses[read_photo(each).checksum] == HELD]
    assert actions(set(good) - set(held)) == {"sell"} and actions(held) <= {"inspect"}
    assert actions(bad) == {"discard"}
    assert check(read_photo(good[0]), "mine").record()["label"] == "good"
    assert actions([saved(Image.new("RGB", (99, 99), "red"))]) == {"inspect"}  # Sure that this is good, too.
    assert json.loads(said("cost", "--model", "mine", "--format", "json"))["accuracy"] == 1
    assert "added" in said("store")

    assert "missed 8 of the 8 spoiled" in added(0, "good,rotten", "--score", folder, bias=30)
    assert not actions(good + bad) & set(ON_SALE)
    assert "100% right with: good, rotten" in added(20, "rotten,good", "--score", folder)
    assert not actions(good + bad) & set(ON_SALE)

    assert "No photo is in a folder named" in said("evaluate", folder / "other", "--model", "mine", status=1)
    assert card("mine").figures["own"]["photos"] == 16
    assert len(list((home / "models").iterdir())) == 3
    delete_model("mine")
    assert not list((home / "models").iterdir())


def test_auto_uses_it_only_for_the_product_whose_barcode_is_in_the_photo():
    add(linear(np.zeros((3, 3)), [0, 0, 9]), list(GRADES))
    ground = Image.fromarray(read_photo(synthetic("Fresh").data).pixels)
    photo = read_photo(jpeg(stuck(ground, barcode("4006381333931", "EAN13", 2))))
    assert check(photo).record().get("graded_by") != "mine"
    save_typed({"name": "Chops", "code": "4006381333931", "price": "3,50", "model": "mine"})
    result = check(photo)
    record = result.record()
    assert (record["product"], record["graded_by"], record["action"]) == ("Chops", "mine", "discard")
    assert result.worst.scenario.full_price == 3.5
