import gc
import logging
import os
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import pytest

from voice_host.paths import model_folders
from voice_host.words import categories, matcher

# Kept between runs, since the dictionary's index takes seconds to build.
os.environ["XDG_CACHE_HOME"] = str(Path(__file__).parents[1] / ".test_cache")
# Some tests start the program afresh, and compiling it is a third of that.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def need(present, what):
    """Skip for want of something, except in CI, which must supply it."""
    if not present:
        (pytest.fail if os.environ.get("VOICE_HOST_NO_SKIPS") else pytest.skip)(f"needs {what}")


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "vosk_model", "recordings"} & set(item.fixturenames):
            item.add_marker("slow")


def pytest_collection_finish():
    """Left alone, the collector takes a twentieth of the run, mostly in walking modules and tests that never go."""
    gc.freeze()
    gc.set_threshold(50_000, 50)


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections walk all that the tests left


@pytest.fixture(scope="session", autouse=True)
def shared_word_lists():
    """The host keeps the last few cards and categories, and the tests come back to the same few dozen."""
    with pytest.MonkeyPatch.context() as patch:
        for module, name in ((matcher, "_answers"), (categories, "_index"), (categories, "_spoken_forms")):
            patch.setattr(module, name, lru_cache(maxsize=256)(getattr(module, name).__wrapped__))
        yield


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """Removed at once, which costs far less than when a later run finds it on the disk."""
    with tempfile.TemporaryDirectory() as parent:
        folder = Path(parent, "home")
        monkeypatch.setenv("VOICE_HOST_HOME", str(folder))
        monkeypatch.setattr(os, "fsync", lambda _: None)  # only a real power cut could tell
        yield folder


@pytest.fixture(autouse=True)
def failures():
    """The host recovers from its own faults, so a test must look for them. One that expects some clears this list."""
    handler, logged = logging.Handler(logging.ERROR), []
    handler.emit = lambda record: logged.append(logging.Formatter().format(record))
    loggers = [logging.getLogger(f"voice_host.{name}") for name in ("host", "app")]
    for logger in loggers:
        logger.addHandler(handler)
    yield logged
    for logger in loggers:
        logger.removeHandler(handler)
    assert not logged, logged[0]


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "none"))


@pytest.fixture(scope="session")
def vosk_model():
    found = [mdl.parents[1] for folder in model_folders() for mdl in sorted(folder.glob("*/am/final.mdl"))]
    need(found, "a Vosk model")
    return found[0]


@pytest.fixture(scope="session")
def recordings():
    folder = Path(__file__).parents[2] / "shared" / "hearing"
    need(folder.is_dir(), "the recordings in ../shared/hearing")
    return folder
