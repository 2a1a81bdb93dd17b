"""Read one of the project's corpora into a typed table that keeps the original text."""

import pyarrow as pa

from stages.workspace.folders import CLEAN, RAW
from stages.workspace.params import key, plain_errors, read
from tabwib.atomic import new_folder
from tabwib.corpora.citations import with_citations
from tabwib.corpora.collections import keys_for
from tabwib.corpora.hadith import read_hadith
from tabwib.corpora.numbered import read_numbered
from tabwib.corpora.quran import read_quran, with_basmala
from tabwib.corpora.sources import ThemeSet
from tabwib.corpora.themes import read_themes, with_themes
from tabwib.parquet import write_parquet
from tabwib.progress import say
from tabwib.splits.cleaning import clean_hadith, clean_verses, with_urdu


def hadith() -> dict[str, pa.Table]:
    table = read_hadith(RAW / "hadith")
    cited = with_citations(table, read_numbered(RAW / "hadith", keys_for("six")))
    return {
        "rows": with_urdu(clean_hadith(table), cited),
        "cross_references": table.filter(table["cross_reference"]),
        "ordered": read_numbered(RAW / "hadith", keys_for("ordered")),
    }


def quran() -> dict[str, pa.Table]:
    return {"rows": clean_verses(read_quran(RAW / "quran"))}


def quran_basmala() -> dict[str, pa.Table]:
    return {"rows": with_basmala(quran()["rows"])}


def themes() -> dict[str, pa.Table]:
    which: ThemeSet = read(ThemeSet, "fetch", "quran_labels")  # type: ignore[arg-type]
    return {"rows": with_themes(quran()["rows"], read_themes(RAW / "themes", which))}


@plain_errors()
def main() -> None:
    tables = {clean.__name__: clean for clean in (hadith, quran, quran_basmala, themes)}[key()]()
    counts = {name: len(table) for name, table in tables.items()}
    counts["groups"] = len(tables["rows"]["group"].unique())
    with new_folder(CLEAN / key()) as draft:
        for name, table in tables.items():
            write_parquet(table, draft / f"{name}.parquet")
    say(f"{key()}: {', '.join(f'{count:,} {name}' for name, count in counts.items())}")


if __name__ == "__main__":
    main()
