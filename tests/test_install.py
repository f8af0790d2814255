"""The package as users get it: outside the checkout, with no extras and an empty PATH."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.support.client import Guests, play_out
from tests.support.programs import require
from tests.support.server import Server

ROOT = Path(__file__).parent.parent
CLIENT = ROOT / "src/coucou/web"


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def uv(*arguments):
    return run(os.environ.get("UV") or require("uv"), "--quiet", *arguments)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--quiet", cwd=folder)
    run(*git, "add", ".", cwd=folder)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "Copy", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def installed(request, tmp_path):
    environment, locked = tmp_path / "environment", tmp_path / "locked.txt"
    locked.write_text(uv("export", "--frozen", "--no-dev", "--no-hashes", "--no-emit-project"))
    source = request.param(tmp_path / "source")
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraints", locked, source)
    return environment / "bin/coucou"


async def test_an_installed_package_serves_a_whole_game(installed, tmp_path):
    assets = [file for file in CLIENT.rglob("*") if file.suffix in (".js", ".css", ".svg")]
    paths = ["", "strategy", "api/strategy?variant=coucou&players=9", "api/text/ru"]
    paths += [f"static/{file.relative_to(CLIENT)}" for file in assets]
    with Server(tmp_path / "tables.db", command=[installed], env={"PATH": ""}) as server:
        async with Guests(server.url) as guests, aiohttp.ClientSession() as http:
            host = await guests.host(solo=True)
            await play_out([host])
            assert host.won["winners"]
            for path in [*paths, f"t/{host.code}/review.json", f"t/{host.code}/qr.svg"]:
                async with http.get(f"{server.url}/{path}") as response:
                    assert response.status == 200, path
