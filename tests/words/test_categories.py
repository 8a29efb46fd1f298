import json
import math

import pytest
import typer
from typer.testing import CliRunner

from voice_host.cli.categories import categories
from voice_host.errors import HostError
from voice_host.words import categories as module
from voice_host.words.categories import Answer, Category, forget_answer, load_categories, remember_answer


def category(title, answers, people=False):
    listed = tuple(Answer(tuple(answer.split(" / "))) for answer in answers.split("; "))
    return Category("sample", title, "things", True, people, listed)


NUTS = category("Types of nuts", "acorn; Brazil nut / Brazil; hazelnut / filbert; peanut; walnut")
FILMS = category("Films", "The Godfather; 101 Dalmatians; Jaws; Up; Monsters Inc; Amélie; Émile; Lilo & Stitch")
ANIMALS = category("Animals", "cat; catfish; fish; gnu; sea lion; lion; mouse; wolf; bear; grey seal; bird of paradise")
PRESIDENTS = category("People", "Abraham Lincoln / Lincoln; Martin Van Buren / Van Buren; Henry VIII", people=True)


def texts(found):
    return [each.text if each.known else f"?{each.text}" for each in found]


def letters(found):
    return "".join(each.letter for each in found if each.known)


def test_run_on_speech_is_split_by_longest_answer():
    assert texts(NUTS.find("acorn walnut brazil nut peanut")) == ["acorn", "walnut", "Brazil nut", "peanut"]
    assert texts(ANIMALS.find("sea lion lion cat fish")) == ["sea lion", "lion", "catfish"]


def test_a_comma_or_an_and_parts_two_answers_but_not_a_title():
    assert texts(ANIMALS.find("cat, fish")) == texts(ANIMALS.find("cat and fish")) == ["cat", "fish"]
    assert texts(FILMS.find("Monsters, Inc.")) == ["Monsters Inc"]
    assert texts(FILMS.find("lilo and stitch and jaws")) == ["Lilo & Stitch", "Jaws"]


@pytest.mark.parametrize(
    ("said", "letter"),
    [
        ("the Godfather", "g"),
        ("godfather", "g"),
        ("101 Dalmatians", "o"),
        ("a hundred and one dalmatians", "o"),
        ("one hundred one dalmatians", "o"),
        ("emile", "e"),
    ],
)
def test_the_letter_is_the_lists_initial_without_its_article(said, letter):
    (found,) = FILMS.find(said)
    assert (found.known, found.letter, found.text[0].lower()) == (True, letter, letter)


def test_a_heard_answer_takes_the_lists_spelling():
    assert letters(ANIMALS.find("new bare", by_sound=True)) == "gb"
    assert letters(ANIMALS.find("new bare")) == ""


def test_each_listed_spelling_keeps_its_own_letter():
    assert letters(category("Streets", "curb / kerb").find("kerb kerbs curb")) == "kkc"


def test_articles_count_by_house_rule():
    assert texts(FILMS.find("the godfather jaws", count_articles=True)) == ["The Godfather", "Jaws"]
    assert letters(NUTS.find("a walnut the peanut", count_articles=True)) == "wp"


def test_a_person_takes_the_initial_as_spoken_and_has_one_key():
    full, short = PRESIDENTS.find("Abraham Lincoln, Lincoln")
    assert (full.letter, short.letter) == ("a", "l")
    assert full.key == short.key


def test_surnames_count_by_house_rule():
    found = PRESIDENTS.find("abraham lincoln martin van buren henry viii", by_surname=True)
    assert texts(found) == ["Lincoln", "Van Buren", "Henry"]
    assert PRESIDENTS.surname_letters == set("lvh")
    assert letters(NUTS.find("brazil nut", by_surname=True)) == "b"


def test_plurals_spacing_spelling_and_head_nouns_are_forgiven():
    found = ANIMALS.find("mice wolves sealions gray seals birds of paradise")
    assert texts(found) == ["mouse", "wolf", "sea lion", "grey seal", "bird of paradise"]
    assert texts(NUTS.find("hazel-nuts filbert nut")) == ["hazelnut", "filbert"]
    assert texts(FILMS.find("jaw")) == ["Jaws"]
    hot = category("Things that make you sweat", "chilli; hundred metres")
    assert texts(hot.find("chillies, 100 metres")) == ["chilli", "hundred metres"]


def test_unknown_stretches_come_back_without_fillers():
    found = FILMS.find("um I think Lord of the Flies er Jaws and a Bambi, yeah")
    assert texts(found) == ["?lord of the flies", "Jaws", "?bambi"]
    assert [each.letter for each in found] == ["l", "j", "b"]
    assert FILMS.find("um, oh no, come on") == FILMS.find("") == FILMS.find("wetback") == []


def test_letters_are_those_that_answers_score():
    assert FILMS.letters == set("gojumael")


def test_spoken_forms_hold_real_plurals_only():
    assert {"mouse", "mice", "wolves", "sea lions"} <= set(ANIMALS.spoken_forms)
    assert {"godfather", "the godfather", "one hundred and one dalmatians"} <= set(FILMS.spoken_forms)
    assert "ups" not in FILMS.spoken_forms


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    folder = tmp_path / "lexicon" / "categories"
    folder.mkdir(parents=True)
    (folder / "birds.txt").write_text("title: Birds\ntheme: nature\nchildren: yes\ninclude: animals\n\nowl\nhen\n")
    (folder / "animals.txt").write_text("title: Animals\ninclude: birds\n\ncat\nhen / chicken\n")
    monkeypatch.setattr(module, "LEXICON", folder.parent)
    return folder


def forms(category_id):
    return [" / ".join(answer.forms) for answer in load_categories()[0][category_id].answers]


def test_includes_are_merged_even_in_a_circle(shipped):
    loaded, problems = load_categories()
    assert (loaded["birds"].theme, loaded["birds"].for_children, loaded["animals"].for_children) == (
        "nature",
        True,
        False,
    )
    assert (forms("animals"), problems) == (["cat", "hen / chicken", "owl"], [])


def test_a_category_has_themes_and_an_age(shipped):
    (shipped / "pets.txt").write_text("title: Pets\ntheme: Nature, home\nage: 5\n\ncat\n")
    loaded = load_categories()[0]
    assert (loaded["pets"].themes, loaded["pets"].theme, forms("pets")) == (("nature", "home"), "nature", ["cat"])
    assert [loaded[name].age for name in ("pets", "birds", "animals")] == [5, 8, 13]
    assert not loaded["pets"].for_children


def test_an_age_must_be_a_number(shipped):
    (shipped / "pets.txt").write_text("title: Pets\nage: young\n\ncat\n")
    (problem,) = load_categories()[1]
    assert 'pets.txt, line 2: "age" must be a number' in problem


def test_an_unknown_include_is_named(shipped):
    (shipped / "pets.txt").write_text("title: Pets\ninclude: dogs\n\ncat\n")
    (problem,) = load_categories()[1]
    assert 'pets.txt, line 2: there is no category "dogs"' in problem
    assert forms("pets") == ["cat"]


def test_a_familys_file_adds_to_a_shipped_category(shipped, home):
    (home / "categories").mkdir(parents=True)
    (home / "categories" / "Birds.txt").write_text("emu\n")
    assert "emu" in forms("animals")
    assert load_categories()[0]["birds"].theme == "nature"
    (home / "categories" / "Birds.txt").unlink()
    assert "emu" not in forms("birds")


def test_an_allowed_answer_is_remembered_until_forgotten(shipped, home):
    remember_answer("birds", "Kea")
    remember_answer("birds", "kea!")
    assert json.loads((home / "allowed-answers.json").read_text()) == {"version": 1, "answers": {"birds": ["Kea"]}}
    assert "Kea" in forms("birds")
    assert forget_answer("birds", "kea")
    assert not forget_answer("birds", "owl")
    assert "Kea" not in forms("birds")


@pytest.mark.parametrize("damage", [b'{"version": 1, "ans', b"\xff\x00", b'{"version": 1, "answers": {"birds": [3]}}'])
def test_a_damaged_file_of_answers_is_set_aside(shipped, home, damage):
    home.mkdir()
    (home / "allowed-answers.json").write_bytes(damage)
    assert "was damaged" in load_categories()[1][0]
    (home / "allowed-answers.json").write_bytes(damage)
    remember_answer("birds", "kea")
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [damage, damage]
    assert "kea" in forms("birds")


def test_a_newer_file_of_answers_is_left_alone(shipped, home):
    home.mkdir()
    (home / "allowed-answers.json").write_text('{"version": 2}')
    with pytest.raises(HostError, match="newer"):
        remember_answer("birds", "kea")
    assert (home / "allowed-answers.json").read_text() == '{"version": 2}'


def run(*args):
    app = typer.Typer()
    app.command()(categories)
    return CliRunner().invoke(app, args)


def test_the_command_lists_categories_and_answers(shipped):
    assert "birds    Birds (3 answers, suits children)" in run().stdout
    assert run("Animals").stdout.splitlines() == ["title: Animals", "", "cat", "hen / chicken", "owl"]
    expected = {"id": "animals", "title": "Animals", "answers": ["cat", "hen", "chicken", "owl"]}
    assert json.loads(run("animals", "--json").stdout) == [expected]


def test_the_command_keeps_problems_out_of_its_json(shipped, home):
    (home / "categories").mkdir(parents=True)
    (home / "categories" / "empty.txt").touch()
    result = run("--json")
    assert [each["id"] for each in json.loads(result.stdout)] == ["animals", "birds"]
    assert "empty.txt" in result.stderr


def test_the_command_suggests_a_near_id(shipped):
    error = run("brids").exception
    assert isinstance(error, HostError)
    assert "Did you mean birds?" in str(error)


def test_what_a_family_adds_to_a_shipped_list_is_a_usual_answer(home):
    remember_answer("birds", "zorble")
    (home / "categories").mkdir()
    (home / "categories" / "Our pets.txt").write_text("Rex\nTiddles\n")
    loaded = load_categories()[0]
    assert loaded["birds"].rank("robin") < loaded["birds"].rank("Zorble") < math.inf
    assert "zorble" in loaded["animals"].usual_spoken_forms
    assert loaded["our-pets"].usual_spoken_forms == ()
