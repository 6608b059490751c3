#!/usr/bin/env python3
"""Joins the parts of the API's description into one document. See docs/openapi/README.md."""

import argparse
import json
import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from lib import shorthand
from lib.shorthand import Scope

TOP = Path(__file__).resolve().parent.parent
PARTS = TOP / "docs/openapi"
ERRORS = TOP / "common/base/error.h"
SCRIPTS = TOP / "common/script/schemas.json"
JSON = "application/json"

# The schemas that every game has, and what stands for one that it does not give.
EVERY_GAME = {
    "Options": "object", "Setup": "object", "State": "object", "Preview": "object",
    "Action": "anyAction", "LoggedAction": "Action", "Event": "anyEvent", "Reference": "anyReference",
}


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def shared(section, name):
    return {"$ref": f"#/components/{section}/{name}"}


def write_content(scope, written):
    """A body or a reply is written as its schema, whose description becomes its own."""
    schema = scope.expand(written)
    about = {key: schema.pop(key) for key in ["description", "headers"] if key in schema}
    content = {
        media: {"schema": schema if media.endswith(("json", "stream")) else {"type": "string"}}
        for media in schema.pop("media", [JSON])
    }
    return {**about, "content": content} if schema else about


def write_parameter(scope, name, written):
    schema = scope.expand(written)
    own = {key: schema.pop(key) for key in ["name", "in", "required", "description"] if key in schema}
    return {"name": name, "in": "query", **own, "schema": schema}


def shared_parameters(method, path, written):
    names = [{"seat": "seatInPath"}.get(name, name) for name in re.findall(r"{(\w+)}", path)]
    if "/games/{id}" in path:
        names += ["seat", "invite"]
    names += written.get("parameters", "").split()
    return names + ["key"] if method == "POST" else names


def refusals(method, path, written):
    statuses = {400, *written.get("refusals", [])}
    if written.get("access") != "unread":
        statuses |= {401, 403, 429}
    if "{" in path:
        statuses.add(404)
    if method != "GET":
        statuses |= {409, 413, 422}
    if "ifMatch" in written.get("parameters", ""):
        statuses.add(412)
    return {**{str(it): f"Problem{it}" for it in sorted(statuses)}, "default": "Problem"}


def write_operation(scope, index, method, path, written):
    def write_reply(reply):
        is_shared = isinstance(reply, str) and reply in index["components"]["responses"]
        return shared("responses", reply) if is_shared else write_content(scope, reply)

    operation = {it: written[it] for it in ["operationId", "summary", "description"] if it in written}
    if access := written.get("access"):
        operation["security"] = {"anyone": [{}, *index["security"]], "unread": [{}]}[access]
    operation["parameters"] = [
        *(shared("parameters", name) for name in shared_parameters(method, path, written)),
        *(write_parameter(scope, name, it) for name, it in written.get("query", {}).items()),
    ]
    if "body" in written:
        body = operation["requestBody"] = write_content(scope, written["body"])
        # The server reads no body as {}.
        body["required"] = body["content"][JSON]["schema"].get("required") != []
    replies = {status: it for status, it in written.items() if status.isdigit()}
    replies.update(refusals(method, path, written))
    operation["responses"] = {status: write_reply(it) for status, it in replies.items()}
    return operation


def add_errors(scope, responses):
    """Gives each status's reply the codes that the server has for it."""
    errors = re.findall(r'X\(\w+, "(\w+)", (\d+)\)', ERRORS.read_text(encoding="utf-8"))
    scope.written["ErrorCode"]["enum"] = [code for code, _ in errors]
    for name, reply in responses.items():
        if codes := [code for code, status in errors if name == f"Problem{status}"]:
            code = {"type": "string", "enum": codes + reply.pop("codes", [])}
            code = {"anyOf": [code, "string"]} if reply.pop("hasOthers", False) else code
            reply["allOf"] = ["Problem", {"type": "object", "properties": {"code": code}}]
            reply["media"] = responses["Problem"]["media"]


def allow_player(action):
    for form in action.get("oneOf", []) + action.get("anyOf", []):
        allow_player(form)
    if "properties" in action:
        action["properties"]["player"] = "actingPlayer"


def read_games(folders, variants, generated, outer):
    """Gives each game's scope. A variant has its parent's schemas, but for those that it gives."""
    games = {}
    for folder in sorted(folders, key=lambda it: it.name in variants):
        id, file = folder.name, folder / "schemas.json"
        own = read(file) if file.exists() else {}
        for more in generated:
            own.update(more.get(id, {}))
        if id not in variants:
            own.update({name: it for name, it in EVERY_GAME.items() if name not in own})
        if isinstance(own.get("Action"), dict):
            own.setdefault("LoggedAction", "Action")
            allow_player(own["Action"])
        prefix = re.sub(r"[\W_]", "", id.title())
        games[id] = Scope(own, prefix, games[variants[id]] if id in variants else outer)
    return games


def read_scripts(ids, outer):
    """Gives the one scope of all games in Lua."""
    own = read(SCRIPTS)
    outer.written["ScriptId"].update({"type": "string", "enum": ids} if ids else {"not": {}})
    own["LoggedAction"] = "Action"
    return Scope(own, "Script", outer)


def add_unions(scope, games):
    """`games` has each scope under the type of its rulesets' ids."""
    for name in EVERY_GAME.keys() - {"Reference"}:
        refs = {game.ref(name)["$ref"]: game.ref(name) for game in games.values()}
        scope.written[name]["anyOf"] = list(refs.values())
    for id, game in games.items():
        fields = {"ruleset": id, "options": "Options", "state": "State|null", "events": "Event[]"}
        game.written["InGame"] = {"type": "object", "required": list(fields), "properties": fields}
    scope.written["Game"]["oneOf"] = [game.ref("InGame") for game in games.values()]
    scope.written["RulesetInFull"]["oneOf"] = [
        {"allOf": [{"type": "object", "properties": {"id": id}}, game.ref("Reference")]}
        for id, game in games.items()
    ]


def join(folders, variants, generated, script_ids):
    index = read(PARTS / "index.json")
    components = index["components"]
    parts = {tag["name"]: read(PARTS / f"{tag['name'].lower()}.json") for tag in index["tags"]}
    scope = Scope(components["schemas"])
    for part in parts.values():
        scope.written.update(part["schemas"])
        scope.examples.update(part.get("examples", {}))
    games = read_games(folders, variants, generated, scope)
    scripts = read_scripts(script_ids, scope)
    by_id = {f"({id})": game for id, game in games.items()}
    add_unions(scope, {**by_id, "ScriptId": scripts})
    add_errors(scope, components["responses"])

    index["paths"] = {}
    for tag, part in parts.items():
        for route, written in part["routes"].items():
            method, path = route.split()
            operation = {"tags": [tag], **write_operation(scope, index, method, path, written)}
            index["paths"].setdefault(path, {})[method.lower()] = operation
    components["parameters"] = {
        name: write_parameter(scope, name, it) for name, it in components["parameters"].items()
    }
    components["responses"] = {
        name: write_content(scope, it) for name, it in components["responses"].items()
    }
    components["schemas"] = {}
    for each in [scope, *games.values(), scripts]:
        components["schemas"].update(each.named())
    # For the client's types: the names that each game's own file uses.
    index["x-games"] = {id: game.names() for id, game in games.items()}
    index["x-kit"] = scripts.names()
    return index


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", help="one for each game")
    parser.add_argument("--variant", nargs=2, action="append", default=[], metavar=("ID", "OF"))
    parser.add_argument("--script", action="append", default=[], metavar="ID", help="a game in Lua")
    parser.add_argument("--generated", type=Path, action="append", default=[],
                        help="more schemas, as {ID: what a schemas.json holds}")
    parser.add_argument("--depfile", type=Path)
    given = parser.parse_args()

    document = join(given.folders, dict(given.variant), [*map(read, given.generated)], given.script)
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    given.output.write_text(text, encoding="utf-8")
    if given.depfile:
        # Folders are listed too, so that a new file starts a rebuild.
        folders = [PARTS, *given.folders]
        files = (file for folder in folders for file in folder.glob("*.json"))
        inputs = [ERRORS, SCRIPTS, shorthand.__file__, *folders, *files]
        escaped = (re.sub(r"([ #])", r"\\\1", str(path)) for path in inputs)
        given.depfile.write_text(f"{given.output}: {' '.join(escaped)}\n")


main()
