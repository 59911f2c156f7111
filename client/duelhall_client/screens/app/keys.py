"""Names a key as the bindings do, whatever Caps Lock and the keyboard's layout make of it."""

import re

# For terminals that report Ctrl with a Cyrillic letter, and not which key that is. The layout is Russian,
# with the one letter of the Ukrainian layout that differs.
_LATIN_KEYS = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_LETTER_KEY = re.compile(r"(?P<ctrl>ctrl\+)?(?P<letter>\w)|shift\+(?P<shifted>\w)")


def binding_key(key: str) -> str:
    """Return `q` for `Q`, and `ctrl+c` for Ctrl with the Cyrillic letter on that key."""
    if not (match := _LETTER_KEY.fullmatch(key)):
        return key
    letter = (match["letter"] or match["shifted"]).lower()
    # A letter alone is not guessed, since other Cyrillic layouts would then press the wrong board keys.
    return f"ctrl+{_LATIN_KEYS.get(letter, letter)}" if match["ctrl"] else letter
