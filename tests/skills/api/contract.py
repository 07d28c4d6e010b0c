"""Finds what would break a program written against an earlier OpenAPI document.

A request may come to accept more, and a reply may come to hold fewer kinds of value. Either may gain fields, so long as
a request need not send them.
"""

from dataclasses import dataclass

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
EXACT_LIMITS = ("format", "pattern", "const", "multipleOf")


def breaks(old, new):
    """A sentence for each break, which begins with the route and the place in it."""
    return list(Comparison(old, new).of_documents())


@dataclass
class Comparison:
    old_document: dict
    new_document: dict

    def of_documents(self):
        if self.old_document["components"]["securitySchemes"] != self.new_document["components"]["securitySchemes"]:
            yield "The way to send a token has changed"
        for path, operations in self.old_document["paths"].items():
            for method, old in operations.items():
                place = f"{method.upper()} {path}"
                new = self.new_document["paths"].get(path, {}).get(method)
                if new is None:
                    yield f"{place} has gone"
                else:
                    yield from self.of_operations(place, old, new)

    def of_operations(self, place, old, new):
        # A generated client names its functions after the operation's id.
        for key in ("operationId", "security"):
            if old[key] != new[key]:
                yield f"{place} has another {key}"
        yield from self.of_schemas(f"{place} parameters", parameters(old), parameters(new), is_request=True)

        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{place} body is now required"
        yield from self.of_contents(f"{place} body", old_body, new_body, is_request=True)
        for status, old_reply in old["responses"].items():
            new_reply = new["responses"].get(status, {})
            yield from self.of_contents(f"{place} reply {status}", old_reply, new_reply, is_request=False)

    def of_contents(self, place, old, new, is_request):
        for media_type, old_content in old.get("content", {}).items():
            new_content = new.get("content", {}).get(media_type)
            if new_content is None:
                yield f"{place} is no longer {media_type}"
            else:
                yield from self.of_schemas(place, old_content["schema"], new_content["schema"], is_request)

    def of_schemas(self, place, old, new, is_request):
        old, new = resolved(self.old_document, old), resolved(self.new_document, new)
        # A field that had to be sent may gain a default.
        if is_request and "default" in old and not is_same_default(old["default"], new.get("default")):
            yield f"{place} has another default"

        old_types, new_types = by_type(self.old_document, old), by_type(self.new_document, new)
        sent, understood = (old_types, new_types) if is_request else (new_types, old_types)
        for name, sent_schema in sent.items():
            understood_schema = schema_for(name, understood)
            if understood_schema is None:
                yield f"{place} can no longer be {name}" if is_request else f"{place} can now be {name}"
                continue
            for limit in limits_passed(sent_schema, understood_schema):
                yield f"{place} has a {'narrower' if is_request else 'wider'} {limit}"
            if is_request:
                yield from self.of_parts(place, sent_schema, understood_schema, is_request)
            else:
                yield from self.of_parts(place, understood_schema, sent_schema, is_request)

    def of_parts(self, place, old, new, is_request):
        for name, old_field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.of_schemas(f"{place}.{name}", old_field, new["properties"][name], is_request)
            else:
                yield f"{place}.{name} has gone"

        old_required, new_required = set(old.get("required", ())), set(new.get("required", ()))
        if is_request:
            yield from (f"{place}.{name} is now required" for name in sorted(new_required - old_required))
        else:
            yield from (f"{place}.{name} may now be absent" for name in sorted(old_required - new_required))

        for key in ("items", "additionalProperties"):
            old_members, new_members = members(old, key), members(new, key)
            if old_members is None or old_members == new_members == {}:
                continue
            if new_members is not None:
                yield from self.of_schemas(f"{place}[]", old_members, new_members, is_request)
            elif is_request:
                yield f"{place} no longer takes other fields"


def is_same_default(old, new):
    """The default of a whole body lists its fields, and so grows when the body gains one."""
    if old and isinstance(old, dict) and isinstance(new, dict):
        return old.items() <= new.items()
    return old == new


def parameters(operation):
    """An operation's parameters, as the schema of one object."""
    named = {f"{each['in']}:{each['name']}": each for each in operation["parameters"]}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def resolved(document, schema):
    """The schema with whatever it refers to written into it."""
    if "allOf" in schema:
        (referred,) = schema["allOf"]
    elif "$ref" in schema:
        referred = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    else:
        return schema
    return resolved(document, referred) | {key: schema[key] for key in schema.keys() - {"allOf", "$ref"}}


def by_type(document, schema):
    choices = [resolved(document, choice) for choice in schema.get("anyOf", [schema])]
    types = {choice.get("type", "anything"): choice for choice in choices}
    assert len(types) == len(choices), f"Two choices of one type cannot be compared: {schema}"
    return types


def schema_for(name, types):
    """The choice that takes values of the named type, if there is one."""
    takers = [name, "number", "anything"] if name == "integer" else [name, "anything"]
    return next((types[taker] for taker in takers if taker in types), None)


def members(schema, key):
    """The schema of a list's items or of an object's other fields. It is None where there may be none."""
    value = schema.get(key, True)
    if value is False:
        return None
    return {} if value is True else value


def limits_passed(sent, understood):
    """The limits of the side that reads a value, where the side that sends it may go beyond them."""
    if "enum" in understood and not ("enum" in sent and set(sent["enum"]) <= set(understood["enum"])):
        yield "enum"
    for key in LOWER_BOUNDS:
        if key in understood and sent.get(key, float("-inf")) < understood[key]:
            yield key
    for key in UPPER_BOUNDS:
        if key in understood and sent.get(key, float("inf")) > understood[key]:
            yield key
    for key in EXACT_LIMITS:
        if key in understood and sent.get(key) != understood[key]:
            yield key
