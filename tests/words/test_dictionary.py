import pytest

from voice_host.words import index_cache, indexing
from voice_host.words.dictionary import Dictionary, dictionary
from voice_host.words.lists import read_list

TAKEN = {
    "inflections": "bosses hopping hoped happier mice geese ran walruses",
    "names": "priya mohammed siobhan obama beyonce einstein pikachu gandalf",
    "places": "paris swindon albuquerque ouagadougou kyiv yorkshire",
    "brands": "lego adidas ikea netflix toyotas nutella",
    "slang": "gonna bling yeet selfies knackered boing vroom",
    "loan words": "blitzkrieg schadenfreude quesadilla tzatziki namaste",
    "recent words": "podcast covid emoji deepfake bootcamp rewatch",
    "both spellings": "colour color organise organize tyre tire pyjamas pajamas",
    "initials that are said": "nasa ufo dvd",
}
REFUSED = {
    "typos": "teh recieve seperate definately untill wierd freind runing makeing usefull suprise alot",
    "shorthand": "govt dept approx blvd kg mph pls http xviii",
    "junk": "asdf qwer zxcv aaaa tion ofthe bo0 blorp",
}


@pytest.mark.parametrize("kind", TAKEN)
def test_takes_what_a_table_would(kind):
    assert [word for word in TAKEN[kind].split() if word not in dictionary()] == []


@pytest.mark.parametrize("kind", REFUSED)
def test_refuses_what_is_no_word(kind):
    assert [word for word in REFUSED[kind].split() if word in dictionary()] == []


def test_words_are_single_and_commonest_first():
    known = dictionary()
    assert known.words[0] == "the"
    assert known.commonest(50) == list(known.words[:50])
    assert len(known.commonest(10**7)) == len(known.words)
    assert all(word.isalpha() and word == word.lower() for word in known.words)
    assert known.zipf("cat") > known.zipf("walrus") > known.zipf("asdf") == 0


def test_sounds_have_no_stress_and_are_shared_between_spellings():
    known = dictionary()
    assert known.sounds("night") == ("N AY T",)
    assert set(known.sounds("read")) == {"R EH D", "R IY D"}
    assert known.sounds("organise") == known.sounds("organize") != ()
    assert known.sounds("asdf") == ()


def test_homophones_are_those_that_a_table_knows():
    known = dictionary()
    assert known.homophones("right")[:1] == ("write",)
    assert "kerb" in known.homophones("curb")
    assert "wheel" not in known.homophones("well")
    assert "fur" not in known.homophones("for")
    assert "kat" not in known.homophones("cat")


def test_first_names_come_from_many_cultures():
    names = dictionary().first_names
    assert len(names) > 1400
    assert {"ana", "ben", "priya", "kwame", "mei", "fatima", "santiago"} <= set(names)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """A two-word dictionary in a cache of its own; the list grows with every build."""
    made = []

    def build_rows():
        made.append(1)
        return [("boss", 500, 1, "B AA S\t\t\t"), ("mambo", 300, 0, "\t\t\t")]

    monkeypatch.setattr(indexing, "build_rows", build_rows)
    monkeypatch.setattr(index_cache, "cache_folder", lambda: tmp_path / "cache")
    return made


def test_the_index_is_built_once(builds):
    assert index_cache.load_index() == index_cache.load_index()
    assert len(builds) == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"bo", b"xx")])
def test_a_damaged_index_is_built_again(builds, tmp_path, damage):
    index_cache.load_index()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert Dictionary(index_cache.load_index()).words == ("boss", "mambo")
    index_cache.load_index()
    assert len(builds) == 2


def test_a_changed_list_makes_a_new_index(builds, tmp_path, monkeypatch):
    monkeypatch.setattr(index_cache, "FOLDER", tmp_path)
    for words in ("boss", "mambo"):
        (tmp_path / "slang.txt").write_text(words)
        index_cache.load_index()
    assert len(builds) == 2


def test_it_works_without_a_cache(builds, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert "mambo" in Dictionary(index_cache.load_index())


def test_regional_words_count_and_sound_as_they_are_said_there():
    assert all(word in dictionary() for word in ("doona", "paneer", "ute", "eejit", "toonie", "bakkie", "pickney"))
    assert dictionary().sounds("braai") == ("B R AY",)
    assert dictionary().sounds("bach") == ("B AA K", "B AE CH")
    assert "veld" not in dictionary().sound_alikes("felt")


def test_every_written_sound_is_for_a_word_and_in_arpabet():
    phones = {
        phone for word in dictionary().words[:5000] for sound in dictionary().sounds(word) for phone in sound.split()
    }
    for word, _, written in (line.partition(" ") for line in read_list("pronunciations")):
        assert set(written.split(", ")) <= set(dictionary().sounds(word)), word
        assert set(written.replace(",", "").split()) <= phones, word
