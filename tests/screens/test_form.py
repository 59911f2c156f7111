"""The form for a match's terms, on the full screen and in plain text."""

from duelhall_client.library import TimeControl
from duelhall_client.plain import form as plain_form
from duelhall_client.presentation.form import Row, Setting, TermsForm
from duelhall_client.screens.setup.form import FormScreen
from duelhall_server.gateway.hello import hello_frame
from duelhall_server.settings import Settings
from tests.support.screens import showing


def a_form(**fields):
    return TermsForm("Host a match", "Open the room", hello_frame(Settings())["about"], **fields)


async def test_a_game_its_option_and_a_typed_clock_are_chosen_with_keys_and_clicks(picture):
    listed = Row("Listing", [Setting("no", "Unlisted"), Setting("yes", "In the lobby")], "no")
    form = a_form(game="dream-duel", extra=[listed])
    async with showing(lambda: FormScreen(form)) as screen:
        await screen.press("right", "down", "right", "down", *"99d", "enter")
        assert "at most 30 days" in screen.text
        await screen.press("backspace", "backspace", "backspace", *"2d", "enter")
        assert screen.text == picture
        await screen.click("Unlisted")
        await screen.pilot.press("enter")
    assert screen.app.return_value is True
    assert (form.game, form.options) == ("seven-wonders-duel", {"draft": "preset"})
    assert (form.clock, listed.word) == (TimeControl(days=2), "yes")


def test_a_new_dream_duel_starts_at_the_second_edition_and_a_rooms_own_stays():
    assert a_form().options == a_form(game="dream-duel").options == {"edition": "2"}
    assert a_form(game="dream-duel", options={}).options == {"edition": "1"}
    changed = a_form(game="splendor-duel", options={})
    changed.rows[0].word = "dream-duel"
    assert changed.options == {"edition": "2"}


def test_a_clock_that_is_not_changed_stays_exactly_as_it_was():
    for clock in (TimeControl(seconds=100, increment=2.5), TimeControl(days=1 / 86_400), None):
        assert a_form(clock=clock).clock == clock


def test_an_increment_that_is_tiny_or_has_many_digits_stays_too():
    for increment in (0.00001, 2.0000001):
        clock = TimeControl(seconds=60, increment=increment)
        assert a_form(clock=clock).clock == clock


def test_the_plain_form_takes_numbers_and_words(monkeypatch, capsys):
    lines = iter(["1", " 7 WONDERS duel", "draft", "9", "pass", "nothing", "3", "soon", "15+10", ""])
    monkeypatch.setattr(plain_form, "read_line", lambda: next(lines))
    form = a_form()
    assert plain_form.fill_in(form)
    assert (form.game, form.options) == ("seven-wonders-duel", {"draft": "pass"})
    assert form.clock == TimeControl(seconds=900, increment=10)
    warnings = capsys.readouterr().err
    assert all(each in warnings for each in ('"9" is not a choice', "not a line", '"soon" is not a clock'))
