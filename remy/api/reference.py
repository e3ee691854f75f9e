"""The OpenAPI schema, arranged for reading. The usual viewers need a CDN or inline code, which the CSP forbids."""

from typing import Any, NamedTuple

Json = dict[Any, Any]


class Key(NamedTuple):
    name: str
    type: str
    optional: bool
    description: str


class Call(NamedTuple):
    id: str
    title: str
    method: str
    path: str
    description: str
    keys: list[Key]
    takes: str
    returns: str


def calls_in(schema: Json) -> list[Call]:
    return [
        Call(
            id=call["operationId"],
            title=call["summary"],
            method=method.upper(),
            path=path,
            description=call["description"],
            keys=[
                _key(one["name"], one["schema"], one["required"]) for one in call["parameters"] if one["in"] != "path"
            ],
            takes=_body(call.get("requestBody")),
            returns=_body(call["responses"][200]),
        )
        for path, methods in schema["paths"].items()
        for method, call in methods.items()
    ]


def shapes_in(schema: Json) -> dict[str, list[Key]]:
    return {
        name: [_key(key, value, key in shape.get("required", ())) for key, value in shape["properties"].items()]
        for name, shape in sorted(schema["components"]["schemas"].items())
    }


def _key(name: str, value: Json, required: bool) -> Key:
    default = f"Default: {value['default']}." if value.get("default") else ""
    return Key(name, _type(value), not required, f"{value.get('description', '')} {default}".strip())


def _body(message: Json | None) -> str:
    return _type(message["content"]["application/json"]["schema"]) if message else ""


def _type(value: Json) -> str:
    match value:
        case {"$ref": str(target)}:
            return target.rpartition("/")[2]
        case {"anyOf": choices}:
            return " or ".join(map(_type, choices))
        case {"enum": choices}:
            return ", ".join(f'"{choice}"' for choice in choices)
        case {"items": item}:
            return f"list of {_type(item)}"
        case {"maxLength": longest}:
            return f"string of up to {longest}"
        case {"minimum": least, "maximum": most}:
            return f"integer from {least} to {most}"
    return str(value.get("format") or value.get("type", "any"))
