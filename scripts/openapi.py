#!/usr/bin/env python3
"""Joins the parts of the API's description into one OpenAPI document. docs/api.md describes them."""

import argparse
import json
import re
from pathlib import Path

PARTS = Path(__file__).resolve().parent.parent / "docs/openapi"
# Each of these is a union of the games' schemas of a name.
UNIONS = {name: name for name in "Options Setup State Action LoggedAction Event Preview".split()}
UNIONS["RulesetInFull"] = "Reference"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def with_refs(value, own):
    if isinstance(value, list):
        return [with_refs(item, own) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: ref(own.get(item, item))["$ref"] if key == "$ref" else with_refs(item, own)
            for key, item in value.items()}


def add_games(schemas, folders, variants, generated):
    """Gives, for each game, the names that its schemas have in the document."""
    written, names = {}, {}
    for folder in folders:
        file = folder / "schemas.json"
        written[folder.name] = read(file) if file.exists() else {}
        for more in generated:
            written[folder.name].update(more.get(folder.name, {}))
        prefix = re.sub(r"[\W_]", "", folder.name.title())
        names[folder.name] = {name: prefix + name for name in written[folder.name]}
    for id, own in written.items():
        names[id] = {**names[variants.get(id, id)], **names[id]}
        schemas.update({names[id][name]: with_refs(it, names[id]) for name, it in own.items()})
        if "Action" in names[id]:
            names[id].setdefault("LoggedAction", names[id]["Action"])
    return names


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", help="one for each game")
    parser.add_argument("--variant", nargs=2, action="append", default=[], metavar=("ID", "OF"))
    parser.add_argument("--generated", type=Path, action="append", default=[],
                        help="more schemas, as {ID: what a schemas.json holds}")
    parser.add_argument("--depfile", type=Path)
    given = parser.parse_args()

    document = read(PARTS / "index.json")
    paths = document["paths"] = {}
    schemas = document["components"]["schemas"] = {}
    for file in sorted(PARTS.glob("*.json")):
        paths.update(read(file).get("paths", {}))
        schemas.update(read(file).get("schemas", {}))
    games = add_games(schemas, given.folders, dict(given.variant), [*map(read, given.generated)])
    for union, name in UNIONS.items():
        members = dict.fromkeys(own.get(name) for own in games.values())
        schemas[union]["anyOf"] = [ref(it) if it else {"type": "object"} for it in members]
    given.output.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")

    if given.depfile:
        # Folders are listed too, so that a new file starts a rebuild.
        folders = [PARTS, *given.folders]
        inputs = [*folders, *(file for folder in folders for file in folder.glob("*.json"))]
        escaped = (re.sub(r"([ #])", r"\\\1", str(path)) for path in inputs)
        given.depfile.write_text(f"{given.output}: {' '.join(escaped)}\n")


main()
