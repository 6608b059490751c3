#!/usr/bin/env python3
"""Turns the client's sources into what the server sends. Meson runs it, and brings Python.

    bundle.py ESBUILD SOURCES OUTPUT STAMP DEPFILE GAME_FOLDER...

OUTPUT/files has what is served below /assets/, and OUTPUT/page what the page is made from.
docs/client.md describes both.
"""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# The rest of styles/ follows these, by name.
FIRST_STYLES = ["tokens", "base", "controls", "forms", "site", "table", "maps"]

esbuild_program = sys.argv[1]
sources, output, stamp, depfile = (Path(argument).resolve() for argument in sys.argv[2:6])
games = {Path(folder).name: Path(folder, "web") for folder in sys.argv[6:]}
copy, entries, files, page = (output / name for name in ["turnkeep", "entries", "files", "page"])


def find(pattern):
    return sorted(path.relative_to(copy) for path in copy.glob(pattern))


def read(path):
    return path.read_text(encoding="utf-8")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def quoted(source):
    return json.dumps(str(copy / source), ensure_ascii=False)


def esbuild(*arguments):
    common = ["--bundle", "--minify", "--charset=utf8", "--log-level=warning"]
    # So that a game finds the shell's files as turnkeep/ui/dom.js.
    environment = {**os.environ, "NODE_PATH": str(output)}
    run = subprocess.run([esbuild_program, *common, *arguments], cwd=output, env=environment,
                         stdout=subprocess.PIPE)
    if run.returncode != 0:
        sys.exit(run.returncode)
    return run.stdout.decode()


def publish(name, content):
    """Names a file by its content, and gives its address."""
    named = name.with_name(f"{name.stem}-{hashlib.sha256(content).hexdigest()[:10]}{name.suffix}")
    write(files / named, content)
    return f"/assets/{named}"


def with_addresses(text, addresses):
    return re.sub(r"/assets/([\w./-]+)", lambda match: addresses.get(match[1], match[0]), text)


def publish_plain_files():
    code = {".js", ".css", ".html", ".webmanifest"}
    plain = (path for path in find("**/*.*") if path.suffix not in code)
    return {str(path): publish(path, (copy / path).read_bytes()) for path in plain}


def publish_styles(name, sheets, addresses):
    entry = entries / f"{name}.css"
    write(entry, "".join(f"@import {quoted(sheet)};\n" for sheet in sheets))
    text = with_addresses(esbuild(entry, "--external:/assets/*"), addresses)
    return publish(Path(f"{name}.css"), text.encode())


def shell_styles():
    first = [Path("styles", f"{name}.css") for name in FIRST_STYLES]
    return first + [sheet for sheet in find("styles/*.css") if sheet not in first]


def publish_scripts(parts):
    """Gives the addresses that the shell and each part need, each with its entry first."""
    shell = "".join(f"import {quoted(path)};\n" for path in [*find("board/*.js"), "app/main.js"])
    write(entries / "shell.js", shell)
    # esbuild makes a file for each set of entries that share code. So that the shell stays in one
    # piece, every part asks for all of it.
    for part in parts:
        write(entries / f"{part}.js", f"{shell}export * as part from {quoted(f'{part}/index.js')};")
    names = ["shell", *parts]
    esbuild(*(f"entries/{name}.js" for name in names), "--splitting", "--format=esm",
            "--outbase=entries", "--outdir=files", "--entry-names=[dir]/[name]-[hash]",
            "--chunk-names=shared-[hash]", "--metafile=outputs.json")
    outputs = json.loads(read(output / "outputs.json"))["outputs"]
    by_entry = {about.get("entryPoint"): path for path, about in outputs.items()}

    def needs(path):
        imports = (it["path"] for it in outputs[path]["imports"] if it["kind"] != "dynamic-import")
        return ["/assets" + path[len("files"):], *(need for it in imports for need in needs(it))]

    return {name: list(dict.fromkeys(needs(by_entry[f"entries/{name}.js"]))) for name in names}


def links(addresses):
    relation = {".js": "modulepreload", ".css": "stylesheet"}
    return "".join(f'<link rel="{relation[Path(it).suffix]}" href="{it}">' for it in addresses)


def write_page(shell, styles, addresses, parts):
    # In a syntax that old browsers read, so that it can tell them that they are too old.
    first_paint = esbuild(copy / "app/first-paint.js", "--target=es2015").strip()
    digest = base64.b64encode(hashlib.sha256(first_paint.encode()).digest()).decode()
    write(page / "script-hash.txt", f"sha256-{digest}")
    catalogue = json.dumps({"files": addresses, "parts": parts}, separators=(",", ":"))
    code = (
        f"<script>{first_paint}</script>{links([styles, *shell[1:]])}"
        f'<script type="module" src="{shell[0]}"></script>'
        f'<script type="application/json" id="catalogue">{catalogue}</script>'
    )
    template = with_addresses(read(sources / "index.html"), addresses)
    write(page / "index.html", template.replace("</head>", code + "</head>"))
    for part, needs in parts.items():
        write(page / f"{part}.html", links(needs))


def write_depfile():
    # Folders are listed too, so that a new file starts a rebuild.
    folders = [sources, *(folder for folder in games.values() if folder.is_dir())]
    paths = [*folders, *(path for folder in folders for path in folder.glob("**/[!.]*"))]
    paths += [folder.parent for folder in games.values()]
    escaped = (re.sub(r"([ #])", r"\\\1", str(path)) for path in paths)
    write(depfile, f"{sys.argv[4]}: {' '.join(escaped)}\n")


def main():
    shutil.rmtree(output, ignore_errors=True)
    # esbuild's names depend on the paths of its inputs, which must be the same in every build.
    for place, folder in {".": sources, **{f"games/{id}": web for id, web in games.items()}}.items():
        if folder.is_dir():
            shutil.copytree(folder, copy / place, copy_function=shutil.copyfile,
                            ignore=shutil.ignore_patterns(".*"))
    addresses = publish_plain_files()
    scripts = publish_scripts([str(path.parent) for path in find("**/index.js")])
    shell = scripts.pop("shell")
    parts = {}
    for part, needs in scripts.items():
        parts[part] = [address for address in needs if address not in shell]
        if sheets := find(f"{part}/style.css"):
            parts[part].append(publish_styles(part, sheets, addresses))
    write_page(shell, publish_styles("shell", shell_styles(), addresses), addresses, parts)
    # A browser knows an installed app by these two addresses, so they keep their names.
    for name in ["sw.js", "manifest.webmanifest"]:
        write(files / name, with_addresses(read(sources / name), addresses))
    write_depfile()
    stamp.touch()


main()
