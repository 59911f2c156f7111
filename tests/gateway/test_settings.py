import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from duelhall_client.cli.main import app
from duelhall_protocol.errors import DuelhallError
from duelhall_server.gateway.limits import Limit
from duelhall_server.settings import Settings

PAGE = Path(__file__).parents[2] / "docs" / "operating.md"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_each_setting_is_a_flag_and_its_default_is_documented():
    flags = {param.opts[0]: param for param in typer.main.get_command(app).commands["serve"].params}
    rows = dict(re.findall(r"^\| `(--[a-z-]+)` \| ([^|]+) \|", PAGE.read_text(), re.MULTILINE))
    defaults = {f"--{name.replace('_', '-')}": field.default for name, field in Settings.model_fields.items()}
    assert flags.keys() == rows.keys() == defaults.keys() >= {f"--{limit}" for limit in Limit}
    for flag, default in defaults.items():
        if default:
            assert rows[flag].split()[0].strip("`") == str(default)
            assert flag.startswith("--keep") or f": {default}." in flags[flag].help


def test_a_flag_beats_its_variable_and_a_bad_value_is_named(monkeypatch):
    monkeypatch.setenv("DUELHALL_TRUSTED_PROXY", "127.0.0.1, fd00::/8")
    monkeypatch.setenv("DUELHALL_MAX_SPECTATORS", "3")
    settings = Settings.from_flags(max_spectators=0, trusted_proxy=None)
    assert (settings.max_spectators, [*map(str, settings.trusted_proxy)]) == (0, ["127.0.0.1/32", "fd00::/8"])
    with pytest.raises(DuelhallError, match="trusted_proxy: give addresses or networks"):
        Settings.from_flags(trusted_proxy=["proxy.test"])


@pytest.mark.long
def test_the_command_line_loads_no_server_code_and_the_server_no_metrics():
    loaded = "print('duelhall_server' in sys.modules, 'prometheus_client' in sys.modules)"
    code = f"import sys, duelhall_client.cli.main; {loaded}; import duelhall_server.service; {loaded}"
    assert python(code) == "False False\nTrue False\n"


def test_the_open_file_limit_is_raised_and_connections_are_kept_under_it():
    code = (
        "from resource import *; from duelhall_server.open_files import raise_limit_for;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000)); print(raise_limit_for(20000), *getrlimit(RLIMIT_NOFILE))"
    )
    assert python(code) == "872 1000 1000\n"
