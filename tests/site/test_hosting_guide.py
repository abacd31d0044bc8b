"""The shell snippets of docs/hosting.md, run as they are written, with its paths under a folder.

Stand-ins take the place of the programs that need root or systemd.
"""

import os
import re
import shlex
import subprocess

import pytest

from tests.installation import Installation
from tests.server import FATIGUE_SHEET, ROOT

GUIDE = (ROOT / "docs/hosting.md").read_text()
PROGRAM = "opt/fatigue-sheet/bin/fatigue-sheet"
EXAMPLE_URL = "postgresql://fatigue:password@localhost/fatigue"


def snippet(words):
    [found] = [code for code in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL) if words in code]
    return found


class Machine:
    def __init__(self, root):
        self.root, self.settings = root, root / "etc/fatigue-sheet.env"
        self.site = Installation(root / "var/lib/fatigue-sheet")
        for folder in ("etc/systemd/system", "etc/nginx/conf.d"):
            (root / folder).mkdir(parents=True)
        for program in ("useradd", "python3", "systemctl"):
            self.save(f"usr/local/bin/{program}", "#!/bin/sh\n")
        self.save("opt/fatigue-sheet/bin/pip", "#!/bin/sh\n")
        self.save("usr/local/bin/runuser", '#!/bin/sh\nshift 3; exec "$@"')
        self.save(PROGRAM, f'#!/bin/sh\nexec {shlex.join(FATIGUE_SHEET)} "$@"')
        self.save("usr/local/bin/fatigue-sheet", self.rooted(snippet("runuser")))
        self.run(snippet("useradd").replace("-g fatigue", f"-g {os.getgid()}"))

    def save(self, path, script):
        (file := self.root / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(script)
        file.chmod(0o755)

    def rooted(self, script):
        return re.sub(r"(?<![\w/])/(etc|opt|var)/", rf"{self.root}/\1/", script)

    def run(self, script, **env):
        env["PATH"] = f"{self.root}/usr/local/bin:{os.defpath}"
        command = ["sh", "-ec", self.rooted(script)]
        result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "machine")


def test_the_wrapper_passes_the_settings_on_letter_for_letter(machine):
    awkward = "a&b $HOME `id` $(id);c d=e#f'g="
    with machine.settings.open("a") as settings:
        settings.write(f"\n# A=1\n  ; B=2\nPLAIN={awkward}\nDOUBLE=\"a b&c\"\nLAST='$d'")
    machine.save(PROGRAM, "#!/bin/sh\nenv")
    said = machine.run("fatigue-sheet", DATABASE_URL="root's own").stdout
    env = dict(line.split("=", 1) for line in said.splitlines())
    assert [env["PLAIN"], env["DOUBLE"], env["LAST"]] == [awkward, "a b&c", "$d"]
    assert env["FATIGUE_DATA_DIR"] == str(machine.site.folder)
    assert not {"A", "B", "DATABASE_URL"} & set(env)

    machine.settings.unlink()
    assert machine.run("fatigue-sheet || echo refused").stdout == "refused\n"


@pytest.mark.sqlite
def test_the_backup_commands(machine, site):
    machine.site.folder.parent.mkdir(parents=True)
    site.folder.rename(machine.site.folder)
    said = machine.run(snippet("restore FILE").replace("FILE", "/var/lib/*/2*.sqlite3")).stdout
    [file] = machine.site.folder.glob("2*.sqlite3")
    assert re.search(f"made by hand +{file}\n.*\nRestored {file}\n.*\nAll logs are whole", said)


@pytest.mark.postgresql
def test_the_move_to_a_postgresql_whose_url_has_an_ampersand_and_back(machine, empty_site):
    machine.run("fatigue-sheet demo")
    url = f"{empty_site.env['DATABASE_URL']}?sslmode=disable&connect_timeout=9"
    move = snippet("move=").replace(EXAMPLE_URL, url)
    assert "on PostgreSQL" in machine.run(move).stderr
    assert empty_site.entries() == machine.site.entries()

    empty_site.sql("UPDATE characters_party SET name = 'Since the move'")
    [back] = re.findall(r"`(sed .*?)` in place of the `echo`", GUIDE)
    machine.run(re.sub(r"echo .*\.env", back, move))
    assert machine.site.sql("SELECT DISTINCT name FROM characters_party") == [("Since the move",)]
