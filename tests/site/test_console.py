import os
import subprocess

import pytest

from characters.models import User
from tests.server import FATIGUE_SHEET, MANAGE, ROOT, on_the_test_database


@pytest.mark.parametrize(
    "command", [(*MANAGE, "reset_password"), (*FATIGUE_SHEET, "reset-password")]
)
def test_a_name_that_the_output_lacks_letters_for_is_escaped(transactional_db, command):
    user = User.objects.create_user("Łucja-Åsa", "forgotten")
    env = os.environ | on_the_test_database() | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([*command, "Łucja-Åsa"], cwd=ROOT, env=env, encoding="cp1252")
    user.refresh_from_db()
    assert (r"\u0141ucja-Åsa" in said, user.check_password(said.split()[-1])) == (True, True)
