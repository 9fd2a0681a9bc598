#!/usr/bin/env python3
"""Lists the names that users' scripts can rely on, in the form that tests/released/ keeps."""

import json
import re

from support import ROOT, run


def commands():
    """Each command's flags, and each value that a flag offers, as bash completes them."""
    script = run("completion", "bash").stdout
    for command, flags in re.findall(r'"([\w ]+) "\*\)\n.*\n +flags=\((.*)\) ;;', script):
        names = set()
        for flag, values in re.findall(r'(-[\w-]+)(?:=([^"]*))?', flags):
            names |= {flag} | {f"{flag}={value}" for value in values.split() if value != "/"}
        yield command, names


def defaults():
    for game in json.loads(run("games", "--json").stdout)["games"]:
        yield f"defaults of {game['name']}", {f"{k}={v}" for k, v in game["rules"].items()}


def words_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        yield from (f"={word}" for word in schema.get("enum", []))
    if isinstance(schema, (dict, list)):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from words_in(part)


def keys():
    for path in (ROOT / "schemas").glob("*.json"):
        yield path.name, set(words_in(json.loads(path.read_text())))


def interface():
    return dict(sorted([*commands(), *defaults(), *keys()]))


if __name__ == "__main__":
    for subject, names in interface().items():
        print(f"{subject}: {' '.join(sorted(names))}")
