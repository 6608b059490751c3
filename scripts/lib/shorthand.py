"""Writes out the shorthand of the API's schemas as JSON Schema. See docs/openapi/README.md."""

import re

PRIMITIVES = {"string", "integer", "number", "boolean", "null"}
SCHEMAS = "#/components/schemas/"


class Scope:
    """The schemas that a file can name: a game's own, and then those of `outer`."""

    def __init__(self, written, prefix="", outer=None):
        self.written, self.prefix, self.outer = written, prefix, outer
        self.examples = written.pop("examples", {})

    def find(self, name):
        if name in self.written:
            return self
        return self.outer and self.outer.find(name)

    def home(self, name):
        if home := self.find(name):
            return home
        raise SystemExit(f'The API\'s description names "{name}", and has no such schema.')

    def ref(self, name):
        return {"$ref": SCHEMAS + self.home(name).prefix + name}

    def definition(self, name):
        home = self.home(name)
        return home.expand(home.written[name])

    def names(self):
        """A game's schemas, and its parent's, with the names that they have in the document."""
        own = {it: self.prefix + it for it in self.written if it[0].isupper()}
        return {**self.outer.names(), **own} if self.outer.prefix else own

    def named(self):
        """What goes into the document. A name in lower case is only written out where it is used."""
        schemas = {it: self.definition(it) for it in self.written if it[0].isupper()}
        for name, examples in self.examples.items():
            schemas[name]["examples"] = examples
        return {self.prefix + name: schema for name, schema in schemas.items()}

    def expand(self, written):
        if isinstance(written, bool):
            return written
        if isinstance(written, str):
            types, _, description = written.partition(": ")
            schema = any_of([self.expand_type(it) for it in types.split("|")])
            return {**schema, "description": description} if description else schema
        schema = {}
        for keyword, value in written.items():
            schema.update(self.expand_keyword(keyword, value, schema))
        if schema.pop("open", False):
            del schema["additionalProperties"]
        return schema

    def expand_type(self, text):
        if text.endswith("[]"):
            return {"type": "array", "items": self.expand_type(text[:-2])}
        if text.endswith("{}"):
            return {"type": "object", "additionalProperties": self.expand_type(text[:-2])}
        if text.startswith("("):
            return {"type": "string", "enum": text[1:-1].split()}
        if ranged := re.fullmatch(r"(\w+) (\d*)\.\.(\d*)", text):
            kind, *limits = ranged.groups()
            names = ["minLength", "maxLength"] if kind == "string" else ["minimum", "maximum"]
            return {"type": kind, **{name: int(it) for name, it in zip(names, limits) if it}}
        if text in PRIMITIVES:
            return {"type": text}
        return self.ref(text) if text[0].isupper() else self.definition(text)

    def expand_keyword(self, keyword, value, so_far):
        if keyword == "extends":
            return {key: it for key, it in self.definition(value).items() if key != "description"}
        if keyword == "fields":
            value = {name: it for names, it in value.items() for name in names.split()}
            own = {name.rstrip("?"): self.expand(it) for name, it in value.items()}
            required = [it for it in so_far.get("required", []) if it not in own]
            return {
                "type": so_far.get("type", "object"),
                "required": required + [it for it in value if not it.endswith("?")],
                "properties": {**so_far.get("properties", {}), **own},
                "additionalProperties": False,
            }
        if keyword == "page":
            fields = {"items": {"items": value}, "next": "nextCursor"}
            return self.expand_keyword("fields", fields, so_far)
        if keyword == "either":
            return {"anyOf": self.exclusive(value)}
        if keyword == "$ref":
            return {"$ref": value} if value.startswith("#") else self.ref(value)
        if keyword == "properties":
            return {keyword: {name: self.expand(it) for name, it in value.items()}}
        if keyword in ("oneOf", "anyOf", "allOf", "prefixItems"):
            return {keyword: [self.expand(it) for it in value]}
        if keyword == "items":
            return {"type": so_far.get("type", "array"), keyword: self.expand(value)}
        return {keyword: self.expand(value) if keyword == "additionalProperties" else value}

    def exclusive(self, names):
        """Says that each lacks the others' fields, so that typed code may ask any for any field."""
        fields = {name: self.definition(name)["properties"] for name in names}
        for_each = []
        for name in names:
            lacks = {it: False for other in names for it in fields[other] if it not in fields[name]}
            for_each.append({"allOf": [self.expand(name), {"type": "object", "properties": lacks}]})
        return for_each


def any_of(schemas):
    first, *others = schemas
    if not others:
        return first
    if not isinstance(first.get("type"), str) or "enum" in first or any(list(it) != ["type"] for it in others):
        return {"anyOf": schemas}
    return {**first, "type": [it["type"] for it in schemas]}
