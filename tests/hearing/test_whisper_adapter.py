import ctranslate2
import numpy as np
import pytest
from safetensors.numpy import load, save

from tests.conftest import need
from tests.hearing.tiny_whisper import tiny_whisper
from tests.voices import speak
from voice_host.audio import RATE_HZ
from voice_host.hearing.engines.transcribing.whisper import Whisper, WhisperTokenizer
from voice_host.hearing.engines.transcribing.whisper_adapter import (
    adapted_folder,
    adapter_file,
    adapter_for,
    private_copy,
    tensors_in,
)
from voice_host.models.catalogue import load_catalogue
from voice_host.models.convert import convert_whisper

# Each with its name in the published weights.
LAYERS = {
    "encoder/conv2": "model.encoder.conv2",
    "encoder/layer_0/ffn/layer_norm": "model.encoder.layers.0.final_layer_norm",
    "encoder/layer_0/ffn/linear_0": "model.encoder.layers.0.fc1",
}
ADAPTER = dict(zip(LAYERS, np.random.default_rng(1).normal(0, 0.5, (3, 2, 16)).astype(np.float32), strict=True))


def converted(folder, change=lambda tensors: None):
    files = tiny_whisper()
    change(tensors := {name: numbers.copy() for name, numbers in load(files["model.safetensors"]).items()})
    (source := folder / "published").mkdir(parents=True)
    for name, content in (files | {"model.safetensors": save(tensors)}).items():
        (source / name).write_bytes(content)
    convert_whisper(source, folder)
    return folder


def encoded(folder):
    sound = np.random.default_rng(2).normal(size=(1, 80, 40)).astype(np.float32)
    model = ctranslate2.models.Whisper(str(folder), compute_type="float32")
    return np.array(model.encode(ctranslate2.StorageView.from_array(sound)))


@pytest.fixture
def model(tmp_path):
    folder = converted(tmp_path / "model")
    np.savez(adapter_file(tensors_in(private_copy(folder)), tmp_path), **ADAPTER)
    return folder


def test_an_adapter_does_what_changing_the_published_weights_would(model, tmp_path):
    def by_hand(tensors):
        for layer, name in LAYERS.items():
            gain, offset = np.exp(ADAPTER[layer][0]), ADAPTER[layer][1]
            tensors[f"{name}.weight"] = np.ascontiguousarray((tensors[f"{name}.weight"].T * gain).T)
            tensors[f"{name}.bias"] = tensors[f"{name}.bias"] * gain + offset

    expected = encoded(converted(tmp_path / "changed", by_hand))
    with adapted_folder(model, adapter_for(model, tmp_path)) as adapted:
        assert np.allclose(encoded(adapted), expected, atol=0.02)
    assert not np.allclose(encoded(model), expected, atol=0.2)


def test_a_low_rank_update_does_what_adding_it_to_the_published_weights_would(tmp_path):
    layer, rng = "encoder/layer_0/ffn/linear_0", np.random.default_rng(3)
    up, down = rng.normal(0, 0.3, (16, 2)).astype(np.float16), rng.normal(0, 0.3, (2, 16)).astype(np.float16)
    model = converted(tmp_path / "model")
    adapter = {layer: np.zeros((2, 16)), f"{layer}/up": up, f"{layer}/down": down}
    np.savez(adapter_file(tensors_in(private_copy(model)), tmp_path), **adapter)

    def by_hand(tensors):
        tensors[f"{LAYERS[layer]}.weight"] += up.astype(np.float32) @ down

    expected = encoded(converted(tmp_path / "changed", by_hand))
    with adapted_folder(model, adapter_for(model, tmp_path)) as adapted:
        assert np.allclose(encoded(adapted), expected, atol=0.02)
    assert not np.allclose(encoded(model), expected, atol=0.1)


def test_the_model_on_disk_stays_as_it_is_and_no_copy_is_left(model, tmp_path):
    before = (model / "model.bin").read_bytes()
    with adapted_folder(model, adapter_for(model, tmp_path)) as adapted:
        assert (adapted / "model.bin").read_bytes() != before
    assert not adapted.exists()
    assert (model / "model.bin").read_bytes() == before


@pytest.mark.usefixtures("model")
def test_another_model_gets_no_adapter(tmp_path):
    other = converted(tmp_path / "other", lambda tensors: tensors["model.decoder.layer_norm.weight"].fill(1))
    assert adapter_for(other, tmp_path) is None


def test_a_format_that_we_do_not_know_gets_no_adapter(model, tmp_path):
    with (model / "model.bin").open("r+b") as file:
        file.write(b"\x63")
    assert adapter_for(model, tmp_path) is None


@pytest.mark.slow
def test_each_word_is_spelled_in_the_case_that_whisper_knows_best(whisper_model):
    tokenizer = WhisperTokenizer(whisper_model)
    assert tokenizer.text(tokenizer.bare_words("deficiency in portugal")) == "deficiency in Portugal."


@pytest.mark.slow
def test_the_catalogues_whisper_has_an_adapter(whisper_model):
    need(whisper_model.name in [model.name for model in load_catalogue()], "a Whisper model from the catalogue")
    assert Whisper(whisper_model).adapted


@pytest.mark.slow
def test_a_word_is_heard_in_a_window_of_any_length(whisper_model):
    engine, word = Whisper(whisper_model), speak("window")
    for length in range(len(word) + 1600, 2 * RATE_HZ, 2000):
        sound = np.pad(word, (1600, length - len(word) - 1600))
        [right, wrong] = engine.text_scores(sound, ["window", "noise"], lone_word=True, brief=True)
        assert right.total > max(wrong.total, -6), length
