"""Fit the numbers that rank the search's rows and judge them, on the tables' even rows.

python -m bench.find_fitting FOLDER

It prints what belongs in tabwib/search/ranking.py and matching.py.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from bench.find_tables import DEVELOP, Task, tasks
from tabwib.arrays import Floats, Indices, Mask
from tabwib.search import matching, ranking
from tabwib.search.evidence import Asked, Evidence
from tabwib.search.queries import Queries
from tabwib.search.searching import shortlists
from tabwib.search.shards import SIX
from tabwib.text.texts import Texts

PENALTY = 0.02
# Only length may count against a row, so that the weights hold in other languages. The tables have
# no sayings as people recall them, with words moved or exchanged. Those in tests/cases/pasted.json
# set the other two limits.
LEAST = {"length": None, "coverage": 2, "synonyms": 3}


def compared(task: Task, language: str) -> tuple[Evidence, Indices, Mask]:
    """Each shortlisted pair's evidence, its text, and whether its row is right."""
    index = SIX.indexes[language]
    queries = Queries.of(Texts(task.texts).tokens_in(language), language)
    ((shortlist, evidence),) = shortlists([Asked(index, queries)], [None])
    pairs = zip(shortlist.texts, index.rows[shortlist.rows], strict=True)
    return evidence, shortlist.texts, np.array([row in task.right[text] for text, row in pairs])


def conditional_logit(features: Floats, texts: Indices, right: Mask) -> Floats:
    """Maximise the chance that a softmax over each text's rows picks a right one."""
    findable = np.isin(texts, texts[right])
    features, right = features[findable], right[findable]
    texts = np.unique(texts[findable], return_inverse=True)[1]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(features @ weights)
        every, good = np.bincount(texts, odds), np.bincount(texts, odds * right)
        slope = (odds / every[texts] - odds * right / good[texts]) @ features
        penalty = PENALTY * weights
        return np.log(every / good).sum() + penalty @ weights, slope + 2 * penalty

    bounds = [(LEAST.get(name, 0), None) for name in ranking.WEIGHTS for _ in range(2)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x


def firsts(scores: Floats, texts: Indices) -> Indices:
    order = np.lexsort((-scores, texts))
    return order[np.unique(texts[order], return_index=True)[1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of the benchmark tables")
    found = {
        name: compared(task, "ar" if name == "heading_ar" else "en")
        for name, task in tasks(parser.parse_args().folder, DEVELOP).items()
        if name != "adab"
    }
    weights = conditional_logit(
        np.vstack([ranking.features(e).reshape(len(t), -1) for e, t, _ in found.values()]),
        np.concatenate([t + 10_000 * n for n, (_, t, _) in enumerate(found.values())]),
        np.concatenate([right for _, _, right in found.values()]),
    )
    pairs = map(tuple, weights.reshape(-1, 2).round(1).tolist())
    print("WEIGHTS =", dict(zip(ranking.WEIGHTS, pairs, strict=True)))
    signs, same = [], []
    for name, (evidence, texts, right) in found.items():
        top = firsts(ranking.features(evidence).reshape(len(texts), -1) @ weights, texts)
        print(f"{name}: {right[top].mean():.3f} right at rank one")
        if name in ("whole", "saying", "absent"):
            signs.append(matching.signs(evidence)[top])
            same.append(right[top])
    judge = LogisticRegression(C=100, max_iter=1000).fit(np.vstack(signs), np.concatenate(same))
    print("SAME_REPORT =", [*judge.coef_[0].round(2).tolist(), judge.intercept_.round(2).item()])


if __name__ == "__main__":
    main()
