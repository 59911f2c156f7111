"""The screens that lead up to a match: menus, an address, and its terms."""
