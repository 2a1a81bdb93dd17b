"""Download one corpus's pinned sources."""

from stages.workspace.folders import RAW
from stages.workspace.params import Params, key, plain_errors, read
from tabwib.atomic import new_folder
from tabwib.corpora.download import fetch
from tabwib.corpora.sources import HADITH, NUMBERED, QURAN, THEMES, Source, ThemeSet


class Fetch(Params):
    quran_labels: ThemeSet


def sources_of(name: str) -> tuple[Source, ...]:
    if name == "themes":
        return THEMES[read(Fetch, "fetch").quran_labels]
    return {"hadith": (*HADITH, *NUMBERED), "quran": QURAN}[name]


@plain_errors()
def main() -> None:
    sources = sources_of(key())
    with new_folder(RAW / key()) as draft:
        fetch(sources, draft)


if __name__ == "__main__":
    main()
