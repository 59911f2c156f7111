"""A button that stands for a key."""

from textual.content import ContentText
from textual.widgets import Button


def key_button(label: ContentText, action: str, *, id: str | None = None) -> Button:
    """A click runs the screen's action. It never takes the focus, or Enter would press it."""
    button = Button(label, id=id, compact=True, action=f"screen.{action}")
    button.can_focus = False
    return button
