"""The real programs that tests need, which `make test` installs."""

import os

import pytest

from scripts.set_up import locate


def lacking(what):
    """A developer may lack a program. CI may not."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"{what} is not installed")


def require(program):
    return locate(program) or lacking(program)
