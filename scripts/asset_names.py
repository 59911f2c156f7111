"""Names each of the page's files after its content, so that a browser can keep it for good.

The bundler's own hashes also depend on where its cache is. With those, two servers that were installed from
the same source would have different files.
"""

import hashlib
import re

_IMPORT = re.compile(rb'"\./([\w.-]+\.js)"')
_STATIC_IMPORT = re.compile(rb'(?:\bfrom|\bimport)\s*"\./([\w.-]+\.js)"')
_BUNDLERS_HASH = re.compile(r"-[A-Z0-9]{8}$")


def lay_out(index: str, assets: dict[str, bytes]) -> dict[str, bytes]:
    """The page's files by their paths, with every reference to an asset changed to its new name."""
    names = {name: _hashed_name(name, assets) for name in assets}
    chunks = _reached_from("main.js", assets, _STATIC_IMPORT)[1:]
    preloads = "".join(f'  <link rel="modulepreload" href="assets/{name}">\n  ' for name in chunks)
    index = index.replace("</head>", f"{preloads}</head>")
    index = re.sub(r'"assets/([^"]+)"', lambda found: f'"assets/{names[found[1]]}"', index)
    files = {f"assets/{names[name]}": _with_imports(body, names) for name, body in assets.items()}
    return files | {"index.html": index.encode()}


def _hashed_name(name: str, assets: dict[str, bytes]) -> str:
    """Chunks may import each other in a circle, so the hash is of all that the file leads to."""
    reached = _reached_from(name, assets, _IMPORT)
    places = {each: str(place) for place, each in enumerate(reached)}
    digest = hashlib.sha256(b"\0".join(_with_imports(assets[each], places) for each in reached))
    stem, _, extension = name.rpartition(".")
    return f"{_BUNDLERS_HASH.sub('', stem)}-{digest.hexdigest()[:10]}.{extension}"


def _reached_from(name: str, assets: dict[str, bytes], imports: re.Pattern[bytes]) -> list[str]:
    reached = [name]
    for each in reached:
        for imported in map(bytes.decode, imports.findall(assets[each])):
            if imported in assets and imported not in reached:
                reached.append(imported)
    return reached


def _with_imports(body: bytes, names: dict[str, str]) -> bytes:
    def renamed(found: re.Match[bytes]) -> bytes:
        name = found[1].decode()
        return f'"./{names.get(name, name)}"'.encode()

    return _IMPORT.sub(renamed, body)
