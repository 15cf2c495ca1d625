"""Prints THIRD-PARTY-NOTICES: the licence of each crate that the command or the wheel embeds, on any system."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

OPENING = """Upstar embeds the following works of others. Each notice follows the names of the crates that it covers.
The crate dejavu holds the font DejaVu Sans Mono. Where a crate offers a choice that includes MIT, Upstar takes that.
"""
NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def output_of(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def embedded() -> set[tuple[str, str]]:
    """The name and the version of each crate that is linked in."""
    systems = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
    targets = [f"--target={system}" for system in systems]
    tree = output_of("tree", "--package=upstar-python", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def notices(folder: Path, licence: str) -> list[str]:
    """The texts in a crate's folder, and in the folders just below for what it bundles."""
    files = sorted(path for path in [*folder.glob("*"), *folder.glob("*/*"), *folder.glob("*/*/*")] if path.is_file())
    files = [path for path in files if NOTICE_NAME.search(path.name) and path.suffix not in (".rs", ".py", ".toml")]
    if any("MIT" in path.name.upper() for path in files) and not licence.startswith("MIT AND"):
        files = [path for path in files if not re.search("APACHE|UNLICENSE|ZLIB", path.name.upper())]
    return [path.read_text(encoding="utf-8").strip() for path in files]


def main() -> None:
    wanted = embedded()
    crates_by_notice: defaultdict[str, set[str]] = defaultdict(set)
    for package in json.loads(output_of("metadata", "--format-version=1"))["packages"]:
        if package["source"] and (package["name"], package["version"]) in wanted:
            licence = package["license"] or ""
            holders = ", ".join(package["authors"]) or f"the authors of {package['name']}"
            stated = f"Copyright {holders}. Licence: {licence}. The crate has no licence file of its own."
            for notice in notices(Path(package["manifest_path"]).parent, licence) or [stated]:
                crates_by_notice[notice].add(package["name"])
    sections = sorted((", ".join(sorted(crates)), notice) for notice, crates in crates_by_notice.items())
    text = OPENING + "".join(f"\n{'=' * 80}\n{crates}\n\n{notice}\n" for crates, notice in sections)
    sys.stdout.buffer.write(text.encode())


if __name__ == "__main__":
    main()
