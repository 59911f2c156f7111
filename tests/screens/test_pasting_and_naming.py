"""The fields of the home screen."""

import pytest
from textual import events

from duelhall_client.cli import menus
from duelhall_client.cli.context import CliContext
from duelhall_client.presentation.menu import Menu, MenuItem, Picked
from duelhall_client.screens.setup.address import AddressScreen
from duelhall_client.screens.setup.home import HomeScreen
from duelhall_protocol.invites import Address, Invite
from tests.support.screens import showing

MENU = Menu("What?", [MenuItem("Host a match", "")], can_join=True)


async def paste(screen, text):
    screen.app.post_message(events.Paste(text))
    await screen.settle()


@pytest.mark.parametrize("keys", [(), ("j",)], ids=["outside the field", "inside it"])
async def test_a_message_of_several_lines_is_pasted_whole(keys):
    async with showing(lambda: HomeScreen(MENU, name="Ana")) as screen:
        await screen.press(*keys)
        await paste(screen, "Join me!\r\n\u200e„a.test:81/K7QF\u200b-2M9X“\r\nAna")
        await screen.pilot.press("enter")
    assert screen.app.return_value == Picked("Ana", Invite(Address("a.test", 81), "K7QF-2M9X"))


async def test_two_pasted_invites_are_listed():
    async with showing(lambda: HomeScreen(MENU, name="Ana")) as screen:
        await paste(screen, "a.test:81/K7QF-2M9X\nb.test:81/K7QF-2M9X")
        await screen.press("enter")
        assert "2 different invites" in screen.text


async def test_an_address_is_found_in_a_paste():
    async with showing(lambda: AddressScreen("Whose?", None)) as screen:
        await paste(screen, "Ours is\n(a.test:81).")
        await screen.pilot.press("enter")
    assert screen.app.return_value == Address("a.test", 81)


@pytest.mark.parametrize("last_key", ["enter", "escape"])
async def test_a_typed_name_is_remembered_even_if_nothing_is_chosen(tmp_path, monkeypatch, last_key):
    cli = CliContext(tmp_path, None, False)
    async with showing(lambda: HomeScreen(MENU, name=cli.player_name)) as screen:
        await screen.press("tab", "tab", "Z", "o", "enter")
        await screen.pilot.press(last_key)

    class Answered:
        def pick(self, menu, *, name):
            return screen.app.return_value

    monkeypatch.setattr(menus, "front_end", lambda _: Answered())
    assert (menus.pick(cli, MENU) is None) == (last_key == "escape")
    assert CliContext(tmp_path, None, False).player_name == "Zo"


async def test_a_blank_name_is_refused_when_typed():
    async with showing(lambda: HomeScreen(MENU, name="Ana")) as screen:
        await screen.press("tab", "tab", "\u3164", "enter", "enter")
        assert "A name needs a character that can be seen" in screen.text
