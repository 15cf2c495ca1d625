"""Checks the built book and the READMEs: each link and anchor leads somewhere, and each file that is named exists.

Run `mdbook build docs` first. Links to other sites are not followed.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "docs"
BUILT = ROOT / "book"
READMES = [ROOT / "README.md", ROOT / "bench/README.md", ROOT / "crates/upstar/README.md"]
MARKDOWN_LINK = re.compile(r"\]\(([^)\s]+)\)")
# A source file or a folder, as code. A name in capitals, as in `rulesets/NAME.rs`, stands for any.
NAMED_FILE = re.compile(r"`([a-z_.][a-z0-9_./-]*(?:\.rs|\.pyi?|\.js|/))`")


class Page(HTMLParser):
    """The anchors and the links of a built page."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.links.append(value)


@cache
def built_page(path: Path) -> Page:
    return Page(path)


def built_from(source: Path) -> Path:
    name = "index" if source.name == "README.md" else source.stem
    return BUILT / source.relative_to(SOURCE).with_name(f"{name}.html")


def leads_somewhere(link: str, origin: Path) -> bool:
    parts = urlsplit(link)
    if parts.scheme:
        return True
    target = (origin.parent / unquote(parts.path)).resolve() if parts.path else origin
    if target.suffix == ".md" and target.is_relative_to(SOURCE):
        target = built_from(target)
    if not target.exists():
        return False
    if not parts.fragment:
        return True
    return target.suffix == ".html" and unquote(parts.fragment) in built_page(target).anchors


def faults() -> Iterator[tuple[Path, str]]:
    sources = sorted(path for path in SOURCE.rglob("*.md") if path.name != "SUMMARY.md")
    for source in sources:
        built = built_from(source)
        if not built.exists():
            yield source, "it is not in SUMMARY.md"
            continue
        for link in built_page(built).links:
            if not leads_somewhere(link, built):
                yield source, f"{link} leads nowhere"

    for readme in READMES:
        for link in MARKDOWN_LINK.findall(readme.read_text(encoding="utf-8")):
            if not leads_somewhere(link, readme):
                yield readme, f"{link} leads nowhere"

    # A page may name a file by the end of its path.
    tracked = subprocess.run(["git", "ls-files"], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    paths = [f"/{path}" for path in tracked.splitlines()]
    for source in sources + READMES:
        for name in NAMED_FILE.findall(source.read_text(encoding="utf-8")):
            if not any(f"/{name}" in path for path in paths):
                yield source, f"there is no {name}"


def main() -> None:
    found = [f"{page.relative_to(ROOT)}: {fault}" for page, fault in faults()]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
