"""Reduce TF-IDF features by a truncated SVD, to one size or to several for KNN to search."""

from pydantic import PositiveInt

from stages.workspace import params
from stages.workspace.features import OneOrMore, read_features, write_features
from tabwib.features.lsa import fit_sizes
from tabwib.features.tfidf import Tfidf


class LsaParams(params.Params):
    tfidf: str
    n_components: OneOrMore[PositiveInt]


@params.plain_errors()
def main(name: str) -> None:
    own, seed = params.read(LsaParams, "lsa", name), params.seed()
    tfidf = read_features(f"tfidf/{own.tfidf}", Tfidf)
    repeats = [
        fit_sizes(tfidf.examples.terms, tfidf.of(repeat), own.n_components, seed)
        for repeat in tfidf.task.repeats
    ]
    write_features(f"lsa/{name}", tfidf.split_folder, repeats)


if __name__ == "__main__":
    main(params.key())
