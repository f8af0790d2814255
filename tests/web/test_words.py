"""The client and its catalog use the same keys."""

import re
from pathlib import Path

import coucou
from coucou.text.catalog import load_messages

SCRIPTS = (Path(coucou.__file__).parent / "web").rglob("*.js")
SOURCE = "\n".join(script.read_text(encoding="utf-8") for script in SCRIPTS)
SPELLED_OUT = set(re.findall(r'"((?:web|rule|refusal)\.[\w.]+)"', SOURCE))
PREFIXES = tuple(re.findall(r"`(web\.[\w.]+)\$", SOURCE))


def test_every_key_in_the_client_has_words():
    assert len(SPELLED_OUT) > 100
    assert SPELLED_OUT - load_messages("en").keys() == set()


def test_every_message_is_used():
    unused = load_messages("en", ["web"]).keys() - SPELLED_OUT
    assert [key for key in unused if not key.startswith(PREFIXES)] == []
