"""Tagging a folder of Parquet files, here or on a cluster, into one that appears whole."""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tabwib.atomic import is_litter, new_folder
from tabwib.classifier.classifier import Classifier
from tabwib.errors import InputError, OutputError, TabwibError
from tabwib.outputs import Corrections, changed_by_hand, sha256
from tabwib.progress import progress
from tabwib.tagging.answers import Counts
from tabwib.tagging.files import tag_file
from tabwib.tagging.table import Choice

# Readers of Parquet folders pass over names that start with an underscore.
LISTING = "_tabwib.json"

Spread = Callable[[Callable[[str], Counts], list[str]], Iterable[Counts]]
"""Calls a function on each name and gives the results in any order, as `map` does."""


def tag_folder(
    source: Path,
    target: Path,
    classifier: Classifier,
    choice: Choice,
    spread: Spread = map,
    *,
    force: bool = False,
) -> Counts:
    """Tag each Parquet file under `source` into the same place under `target`."""
    names = parquet_files(source)
    _require_apart(source, target, names)
    _require_own(target, force)
    counts = Counts()
    with new_folder(target) as draft:
        work = partial(_tag_part, source.resolve(), draft, classifier, choice)
        for part in progress(spread(work, names), "Tagging files", len(names)):
            counts.add(part)
        counts.sections.sort(key=lambda section: section.file or "")
        for left_by_a_lost_worker in list(draft.rglob(".*.partial")):
            shutil.rmtree(left_by_a_lost_worker)
        if not all((draft / name).is_file() for name in names):
            raise OutputError(f"The workers' files did not reach {target}. Is its disk shared?")
        held = Corrections.of(counts.checked, source)
        hashes = {name: sha256(draft / name) for name in names}
        listing = {"files": names, "sha256": hashes, "corrections": held}
        (draft / LISTING).write_text(json.dumps(listing, indent=1) + "\n")
        earlier = _require_own(target, force)
        if not force:
            earlier.require_in(held, target)
    return counts


def _tag_part(
    source: Path, draft: Path, classifier: Classifier, choice: Choice, name: str
) -> Counts:
    try:
        counts = tag_file(source / name, draft / name, classifier, choice, force=True)
    except TabwibError as error:
        raise type(error)(str(error) if name in str(error) else f"{name}: {error}") from error
    return replace(counts, sections=[replace(section, file=name) for section in counts.sections])


def parquet_files(folder: Path) -> list[str]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = sorted(
        path.as_posix()
        for path in found
        if path.suffix.lower() == ".parquet" and not any(part[0] in "._" for part in path.parts)
    )
    if not names:
        raise InputError(f"The folder {folder} has no .parquet files.")
    return names


def _require_apart(source: Path, target: Path, names: list[str]) -> None:
    inputs = [source.resolve(), *((source / name).resolve() for name in names)]
    output = target.resolve()
    if output.is_relative_to(inputs[0]) or (
        output.exists()
        and any(output.samefile(at) for path in inputs for at in (path, *path.parents))
    ):
        raise OutputError(f"{target} overlaps the input, which is never changed. Name another.")


def _require_own(target: Path, force: bool) -> Corrections:
    """Only what an earlier run wrote is replaced, and only by force if it has been changed."""
    if not target.exists():
        return Corrections()
    try:
        listing = json.loads((target / LISTING).read_bytes())
        own, written = {LISTING, *listing["files"]}, dict(listing.get("sha256", {}))
        corrections = Corrections(*listing.get("corrections", ()))
    except (OSError, ValueError, LookupError, TypeError):
        own, written, corrections = set(), {}, Corrections()
    own |= {parent.as_posix() for name in own for parent in Path(name).parents}
    found = {
        path.relative_to(target).as_posix(): path
        for path in target.rglob("*")
        if not is_litter(path)
    }
    if not target.is_dir() or found.keys() - own:
        raise OutputError(
            f"{target} holds files that `tabwib tag` did not write. Name a new folder."
        )
    for name, path in () if force else found.items():
        if name != LISTING and path.is_file() and sha256(path) != written.get(name):
            raise changed_by_hand(path)
    return corrections
