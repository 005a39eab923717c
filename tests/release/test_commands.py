"""Every command, flag and environment variable in the release's --help is in ours."""

import re
import subprocess

from tests.release.versions import OURS, RELEASED


def offered(version, *command):
    text = subprocess.check_output([*version.program, *command, "--help"], text=True)
    options, _, commands = text.partition("\nCommands:\n")
    flags = " ".join(re.findall(r"^  (-\S+(?: /? ?-\S+)*)", options, re.MULTILINE))
    found = {
        " ".join([*command, each]) for each in re.findall(r"--?\w[\w-]*|NUMERICA_\w+", f"{flags} {variables(text)}")
    }
    for name in re.findall(r"^  (\w\S*)", commands, re.MULTILINE):
        found |= offered(version, *command, name)
    return found


def variables(text):
    """Click breaks a long name wherever the line ends."""
    return " ".join(re.findall(r"envvar:(\w+)", re.sub(r"\s", "", text)))


def test_nothing_has_gone():
    released = offered(RELEASED)
    assert {"--version", "host --calling", "store copy --from", "serve NUMERICA_MAX_ROOMS_PER_ADDRESS"} <= released
    assert released - offered(OURS) == set()
