"""Install what a make target needs, and say so: `set_up.py uv chromium node_modules ...`.

This runs before there is an environment, so it uses the standard library alone.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
UV = "uv>=0.13,<0.14"

DEBIAN_PACKAGES = {
    "chromium": ["chromium", "fonts-noto-core", "fonts-noto-color-emoji"],
    "git": ["git"],
    "nginx": ["nginx-light"],
    "npm": ["npm"],
    "openssl": ["openssl"],
    "postgresql": ["postgresql"],
}
COMMANDS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "postgresql": ["initdb"],
}


def locate(program: str) -> str | None:
    """The path of a program, also where Debian keeps it off the PATH."""
    if program == "chromium" and (chosen := os.environ.get("COUCOU_CHROMIUM")):
        return shutil.which(chosen)
    postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, postgresql), os.environ.get("PATH", ""), "/usr/sbin"])
    found = (shutil.which(command, path=path) for command in COMMANDS.get(program, [program]))
    return next(filter(None, found), None)


def say(news: str) -> None:
    print(f"Set-up: {news}", file=sys.stderr, flush=True)


def run(*command: str | Path) -> None:
    # Standard output is left to the target: a benchmark ends it with JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"Set-up: this failed: {' '.join(map(str, command))}")


def apt_get() -> list[str] | None:
    """The command that installs Debian packages, if this user may run it without a password."""
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    if shutil.which("sudo") and not subprocess.call(
        ["sudo", "-n", "true"], stderr=subprocess.DEVNULL
    ):
        return ["sudo", *command]
    return None


def install_packages(packages: list[str]) -> bool:
    if not (apt := apt_get()):
        return False
    say(f"installing {', '.join(packages)} with apt-get.")
    run(*apt, "update")
    run(*apt, "install", "--yes", "--no-install-recommends", *packages)
    return True


def install_programs(programs: list[str]) -> None:
    missing = [program for program in programs if not locate(program)]
    packages = [package for program in missing for package in DEBIAN_PACKAGES[program]]
    if missing and not install_packages(packages):
        say(f"please install {', '.join(missing)}; until then, tests that need them are skipped.")
        say(f"on Debian: sudo apt-get install {' '.join(packages)}")


def install_uv() -> None:
    say(f"installing uv into {TOOLS.name}; it puts the locked packages into .venv.")
    # Debian's Python comes with neither pip nor the means to put it in an environment.
    if not find_spec("ensurepip") and find_spec("pip"):
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", TOOLS, UV)
    elif find_spec("ensurepip") or install_packages(["python3-venv"]):
        run(sys.executable, "-m", "venv", TOOLS)
        run(TOOLS / "bin/python", "-m", "pip", "install", "--quiet", UV)
    else:
        sys.exit("Set-up: this Python has no pip. On Debian: sudo apt-get install python3-venv")


def install_node_modules() -> None:
    installed, wanted = ROOT / "node_modules/.package-lock.json", ROOT / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        say("installing axe, Biome and TypeScript into node_modules.")
        run("npm", "ci", "--no-audit", "--no-fund")


def main(needs: list[str]) -> None:
    if "uv" in needs:
        install_uv()
    if "node_modules" in needs:
        needs = [*needs, "npm"]
    install_programs([need for need in needs if need in DEBIAN_PACKAGES])
    if "node_modules" in needs and locate("npm"):
        install_node_modules()


if __name__ == "__main__":
    main(sys.argv[1:])
