"""A message's components as Discord's JSON has them, in plain rows or nested as Components V2."""

ROW, TEXT = 1, 10


def nested(components):
    for component in components or ():
        yield component
        yield from nested(component.get("components"))


def controls(components):
    return [each for each in nested(components) if "custom_id" in each]


def texts(components):
    return [each["content"] for each in nested(components) if each["type"] == TEXT]
