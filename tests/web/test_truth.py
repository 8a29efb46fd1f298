"""What the pages show is so, and they show all that the host says, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.harness import Party
from tests.tock.seated import opening
from tests.web.auditing import audit
from tests.web.browsing import button, type_in
from tests.web.hosting import playing
from voice_host.host.table import Command
from voice_host.host.table.messages import Typed

# Their buttons are one step in: under Explain one rule, House rules and Letters for a side, or in the question itself.
# Nobody who taps a name needs to be asked who Mum is.
REACHED_ANOTHER_WAY = ("kinship", "rules for ", "set_rule", "letters", "challenge", "missed", "objection", "appeal")
REFUSALS = ("no_teams",)  # it only says that there is nothing to do


def bomb():
    return playing("bomb", cards="ant")


def test_a_verdict_lasts_only_while_its_word_stands(serve, devices):
    host = serve(bomb())
    verdict = devices.table(host).locator(".verdict")
    for doubt, shown, replies in [
        ("referee undo", "Good", ["yes"]),
        ("Ben challenges", "Challenged", ["call a vote", "no"]),
    ]:
        host.type(word := host.good_word())
        expect(verdict).to_have_text(f"{word} Good")
        host.type(doubt)
        expect(verdict).to_have_text(f"{word} {shown}")
        host.type(*replies)
        expect(verdict).to_have_text("Waiting for a word…")
    host.skip(100)
    expect(verdict).to_have_text("0 words before the bang")


def test_a_phone_drops_a_refusal_at_its_turn_and_its_buttons_at_a_quit(serve, devices):
    host = serve(bomb())
    ben = devices.phone(host, "Ben")
    type_in(ben, "antelope")
    expect(ben.locator("#private")).to_contain_text("isn't yours")
    host.type(host.good_word())
    expect(ben.locator("#private")).to_be_empty()
    host.type("referee i give up")
    expect(button(ben, "Ready")).to_be_visible()
    host.type("referee quit")
    host.loop.post(Typed("yes"))
    expect(ben.get_by_role("heading", name="Thanks for playing")).to_be_visible()
    expect(ben.get_by_role("button")).to_have_count(0)


def test_a_phone_does_not_tell_its_holder_to_check_their_phone(serve, devices):
    log = opening("2 9", rules={"hands": "phones"}, red="red 5", green="blue 3")
    ana = devices.phone(serve(playing("tock", outcomes=log, hands="phones")), "Ana")
    button(ana, "My cards").tap()
    expect(ana.locator("#private")).to_contain_text("Two, nine. ")
    expect(ana.locator("main")).not_to_contain_text("check your phone", ignore_case=True)


def test_house_rules_in_a_game_have_the_forms_controls_and_their_current_values(serve, devices):
    host = serve(playing("bomb", bang="soft"))
    tv, phone = devices.table(host), devices.phone(host, "Ana")
    button(phone, "Commands").tap()
    button(phone, "House rules").tap()
    expect(tv.get_by_role("combobox", name="Bang")).to_have_value("soft")
    expect(tv.locator("#asking button")).to_have_text(["Done", "Hear the options"])
    phone.get_by_role("combobox", name="Extra time: Ben").select_option("2")
    expect(tv.get_by_role("combobox", name="Extra time: Ben")).to_have_value("2")
    audit(tv, phone)
    button(tv, "Done").click()
    expect(tv.locator(".burning")).to_be_visible()
    assert host.table.phase.narrator.log.extra_time("Ben") == 2


@pytest.mark.parametrize("game", ["bomb", "atoz", "tock"])
def test_every_spoken_command_has_a_button(game):
    party = Party.playing(game, rules={"hands": "phones"} if game == "tock" else {})
    choices = [each for each in party.table.menu.choices if isinstance(each.value, Command)]
    without = {each.value.name for each in choices} - {each.value.name for each in choices if each.listed}
    assert [name for name in without if not name.startswith((*REACHED_ANOTHER_WAY, *REFUSALS))] == []


def test_the_pages_show_who_spoke_a_doubt_the_awards_and_the_champion(serve, devices):
    host = serve(playing("bomb", cards="ant", length="quick"))
    pages = devices.table(host), devices.phone(host, "Ben")
    host.hear(host.good_word(), speaker="Ana")
    for page in pages:
        expect(page.locator("#captions .speaker")).to_have_text("Ana")
    host.hear("referee slower", sure=False)
    for page in pages:
        expect(page.locator(".checking #question")).to_contain_text("Did you mean")
        expect(page.locator("#asking button")).to_have_text(["Yes", "No"])
    audit(pages[0])
    host.type("no")
    host.lose_every_round()
    host.type("rematch")
    for _ in range(8):
        host.type(host.good_word())
    host.lose_every_round()
    shown = host.view()
    assert shown["awards"]
    for page in pages:
        expect(page.locator(".awards strong")).to_have_text([award["title"] for award in shown["awards"]])
        expect(page.locator(".champion .name")).to_have_text(" & ".join(shown["champion"]["players"]))
    expect(button(pages[1], "Rematch")).to_be_in_viewport()
    audit(*pages)
