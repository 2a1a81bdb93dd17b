"""Bring pinned sources into a folder: whole and hash-checked, or not at all."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

from tabwib.atomic import new_file
from tabwib.corpora.sources import Source, WebFile, Wheel
from tabwib.errors import DownloadError, OutputError
from tabwib.progress import progress, say

TIMEOUT_SECONDS = 60
AT_ONCE = 6

_INDEX = "the package index"
_UNREACHED = re.compile(r"Could not fetch URL (.*) - skipping")


class _OutOfReach(Exception):
    """Its message is where a source should have come from, and why it did not."""


def cache_folder() -> Path:
    """Where sources and built-in models are kept between runs."""
    return Path(os.environ.get("TABWIB_CACHE") or user_cache_path("tabwib")).expanduser()


def fetch(sources: Iterable[Source], folder: Path) -> None:
    """Fetch each source that `folder` lacks or holds damaged.

    A file in the folder that TABWIB_MIRROR names is taken from there. Each arrives by an atomic
    rename, so any number of processes may fetch at once.
    """
    remote = []
    for source in dict.fromkeys(sources):
        if _is_pinned(source, folder):
            continue
        if mirror := _mirror_of(source):
            _admit(source, mirror, folder, origin=f"TABWIB_MIRROR ({mirror})")
        else:
            remote.append(source)
    if remote:
        _download_all(remote, folder)


def _download_all(sources: list[Source], folder: Path) -> None:
    """Side by side, and to the end: whatever arrives is kept, even if another fails."""
    from concurrent.futures import ThreadPoolExecutor

    def download(source: Source) -> None:
        if isinstance(source, Wheel):
            _download_wheel(source, folder)
        else:
            _download_file(source, folder)

    say(f"Downloading {', '.join(source.file for source in sources)}")
    with ThreadPoolExecutor(AT_ONCE) as pool:
        downloads = [pool.submit(download, source) for source in sources]
        errors = [download.exception() for download in progress(downloads, "Downloading")]
    failed = {source.file: error for source, error in zip(sources, errors, strict=True) if error}
    for error in failed.values():
        if not isinstance(error, _OutOfReach):
            raise error
    if failed:
        first = next(iter(failed.values()))
        raise DownloadError(
            f"Cannot download from {first}. Needed: {', '.join(failed)}. Connect to the network, "
            "or put these files in a folder and name it in TABWIB_MIRROR."
        ) from first


def _is_pinned(source: Source, folder: Path) -> bool:
    try:
        with (folder / source.file).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == source.sha256
    except OSError:
        return False


def _mirror_of(source: Source) -> Path | None:
    named = os.environ.get("TABWIB_MIRROR")
    if not named:
        return None
    mirror = Path(named).expanduser()
    if not mirror.is_dir():
        raise DownloadError(f"TABWIB_MIRROR names {mirror}, which is not a folder.")
    return mirror if (mirror / source.file).is_file() else None


def _admit(source: Source, arrived: Path, folder: Path, origin: str) -> None:
    with new_file(folder / source.file) as draft:
        shutil.copyfile(arrived / source.file, draft)
        if not _is_pinned(source, draft.parent):
            raise _altered(source, origin)


def _download_file(source: WebFile, folder: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(source.url, timeout=TIMEOUT_SECONDS) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise _OutOfReach(f"{source.url} ({error})") from error
    if hashlib.sha256(content).hexdigest() != source.sha256:
        raise _altered(source, source.url)
    with new_file(folder / source.file) as draft:
        draft.write_bytes(content)


def _download_wheel(wheel: Wheel, folder: Path) -> None:
    """One to a run of pip, which keeps nothing unless everything arrives."""
    try:
        with tempfile.TemporaryDirectory(prefix="tabwib-") as name:
            _run_pip(wheel, Path(name))
            _admit(wheel, Path(name), folder, origin=_INDEX)
    except OSError as error:
        raise OutputError(f"Cannot store the download: {error.strerror or error}.") from error


def _run_pip(wheel: Wheel, scratch: Path) -> None:
    """pip is a dependency because it knows the user's index, proxy and certificates."""
    pins, log = scratch / "pins.txt", scratch / "log.txt"
    pins.write_text(wheel.requirement)
    log.touch()
    command = [
        *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input", "--no-color"),
        *("--no-deps", "--only-binary", ":all:", "--ignore-requires-python", "--require-hashes"),
        *("--disable-pip-version-check", "--requirement", str(pins), "--dest", str(scratch)),
        *("--log", str(log)),
    ]
    environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"}
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace", env=environment)
    if pip.returncode == 0:
        return
    if f"Expected sha256 {wheel.sha256}" in pip.stderr:
        raise _altered(wheel, _INDEX)
    # Whatever kept pip from the index, it ends with "No matching distribution". Its log says why.
    unreached = _UNREACHED.findall(log.read_text("utf-8", "replace"))
    errors = [line.removeprefix("ERROR: ") for line in pip.stderr.splitlines() if "ERROR: " in line]
    causes = unreached or errors or pip.stderr.strip().splitlines()[-1:]
    raise _OutOfReach(f"{_INDEX} (pip: {'; '.join(causes)})")


def _altered(source: Source, origin: str) -> DownloadError:
    return DownloadError(
        f"{source.file} from {origin} is not the pinned file: its SHA-256 should be "
        f"{source.sha256}. It was not kept."
    )
