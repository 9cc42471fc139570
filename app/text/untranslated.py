#!/usr/bin/env python3
"""Lists the interface's English texts that japanese.json lacks, as lines to paste into it and fill in.

With --unused, lists the entries that no source file has any more. Texts reach tr() through tables and
widgets, so this takes every literal that reads like prose, except in errors, which stay in English.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["app/diagram/**/*.cpp", "app/editor/**/*.cpp", "app/ui/**/*.cpp", "app/features/**/*.cpp", "app/window/**/*.cpp",
           "app/snapshot/snapshot_check.cpp",
           "core/solver/**/*.?pp", "core/analysis/**/*.cpp", "core/2d/**/*.cpp", "core/scene/keys/*fields.cpp", "core/scene/import/import.cpp",
           "core/scene/import/merging.cpp", "core/scene/import/model_level.cpp", "core/scene/import/node_objects.cpp",
           "core/scene/import/quake/brush_contents.cpp", "core/scene/export/level_export.cpp"]
MARKED = ["exercises", "homework", "faults"]  # scenes whose names and notes are translated
# These write other programs' formats.
SKIPPED = {"engine_export.cpp", "godot_export.cpp", "tscn_writer.cpp", "gif.cpp", "image.cpp", "svg.cpp"}
IDS = {"godot (Jolt Physics)", "node /path/to/adapter.js", "An audit", "this is not a folder", "GodotPhysics3D", "Jolt Physics",
       "a page of feedback", "Homework scenes", "BodyDist", "Listing", "views only", "context menu", "at risk", "height", "radius", ".obj"}
PIECE = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"""//[^\n]*|\#[^\n]*|R"\(.*?\)"|'(?:[^'\\]|\\.)'|((?:{PIECE}\s*)+)""", re.DOTALL)
ASKED = re.compile(r"\b(tr\(|Phrase\s*\{|return \{)\s*$")
NOT_SHOWN = re.compile(r"\b(throw|fail\w*|problems\.\w+)\b[^;]*$"
                       r"|(\bformat|ask_page|name_widget|name_area|Begin\w+|\w+Popup|\w*panel\w*|starts_with|\.member|\.key)\(\s*$"
                       r"|(shortcut =|[=!]=)\s*$")
KEYS = re.compile(r"(((Ctrl|Shift|Alt)\+)*(F\d+|Esc|Enter|Space|Home|End|Page\w+|Backspace|Left|Right|Up|Down|.)( |$))+")


def literals(source: str) -> Iterator[tuple[str, str]]:
    """Each string literal, joined to its neighbours, with the code just before it."""
    for token in TOKEN.finditer(source):
        if not token[1]:
            continue
        try:
            text = "".join(json.loads(piece) for piece in re.findall(PIECE, token[1]))
        except json.JSONDecodeError:
            continue
        yield text, source[max(token.start() - 300, 0):token.start()]


def is_shown(text: str, before: str) -> bool:
    if text in IDS or not re.search(r"[A-Za-z]{2}", text):
        return False
    if ASKED.search(before):
        return True
    if NOT_SHOWN.search(before) or KEYS.fullmatch(text) or re.search(r'^[#:, ]|##|\{[:}]|[ :/"]$|^\w+[/:]\w', text):
        return False
    return text[0].isupper() or " " in text


def main() -> int:
    catalogue: dict[str, str] = json.loads((ROOT / "app/text/japanese.json").read_text(encoding="utf-8"))
    unused = "--unused" in sys.argv
    used = ["app/**/*.?pp", "core/**/*.?pp", "core/**/*.gd", *(f"scenes/{it}/*.json" for it in MARKED)]
    patterns = used if unused else SOURCES
    found = [literal for pattern in patterns for file in sorted(ROOT.glob(pattern))
             if unused or file.name not in SKIPPED
             for literal in literals(file.read_text(encoding="utf-8"))]
    if unused:
        present = {part for text, _ in found for part in [text, *text.split("/")]}
        listed = [text for text in catalogue if text not in present]
    else:
        listed = list(dict.fromkeys(text for text, before in found
                                    if text not in catalogue and is_shown(text, before)))
    for text in listed:
        print(f'  {json.dumps(text, ensure_ascii=False)}: "",')
    return 1 if listed else 0


if __name__ == "__main__":
    sys.exit(main())
