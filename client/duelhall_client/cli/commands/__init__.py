"""The commands.

`networked`, `offline`, `maintenance` and `serve` declare them and their flags, and import the code behind a
command only when it runs, so that `--help` is quick. The other modules are that code, where it is not in
`match` or `saves`.
"""
