"""Topics for texts, and the reasons for them. The answers are the command line's JSON lines."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictInt

from tabwib.classifier.explanation import Word
from tabwib.classifier.neighbours import Neighbour
from tabwib.classifier.predictions import Book, Topic
from tabwib.languages.registry import Language
from tabwib.reasons import Reason
from tabwib.search.catalogue import Filing
from tabwib.web.api.fields import Label, ModelName, Question, Text
from tabwib.web.catalogue import Models

BATCH_TEXTS = 10_000

router = APIRouter(tags=["Classify"])

Id = Annotated[Text | StrictInt | None, Field(description="The caller's own, returned as it is.")]


class Item(Question):
    text: Text = Field(examples=["A report on breaking the fast in Ramadan"])
    id: Id = None


class Options(Question):
    model: ModelName = None
    language: Language | None = Field(None, description="Detected for each text, unless given.")
    top: int = Field(3, ge=1, description="How many topics to list, besides the chosen ones.")


class Single(Options, Item):
    pass


class Batch(Options):
    texts: list[Item] = Field(
        max_length=BATCH_TEXTS,
        examples=[[{"id": "a1", "text": "A report on giving charity to the poor"}]],
    )


class Why(Single):
    label: Text | None = Field(None, description="The label to explain, if not the likeliest.")
    nearest: int = Field(3, ge=0, le=20, description="How many similar texts to list.")


class Answer(BaseModel):
    id: Id
    language: str | None = Field(description="What the text was read as.")
    topics: list[Topic] = Field(description="Likeliest first. Empty where there is no answer.")
    book: Book | None = Field(description="Its book in Bukhari if `known`, or else a guess.")
    reason: Reason | None = Field(description="Why no answer.")
    review: bool = Field(description="Whether a person should check the answer.")
    verse: str | None = Field(description="The verse that a model of hadith was given.")


class Answers(BaseModel):
    results: list[Answer] = Field(description="In the order of the request.")


class Reasons(Answer):
    chain: str = Field(description="The chain of narrators. With `body`, it is the text as given.")
    body: str
    words: list[Word] = Field(description="`start` and `end` count Unicode code points.")
    label: str | None = Field(description="The label that is explained.")
    bias: float | None
    score: float | None = Field(description="The bias plus every word's contribution.")
    cumulative: dict[str, float] = Field(description="Every label's score, highest first.")
    words_for: list[tuple[str, float]]
    words_against: list[tuple[str, float]]
    votes: dict[str, float] = Field(description="The part of each bias that is from the sources.")
    match: str | None = Field(description="As /api/find gives it. Null if there was no search.")
    verdict: str | None
    nearest: list[Neighbour]
    filings: list[Filing] = Field(description="Where the corpus has this text, if it does.")
    verses: list[Filing] = Field(description="Where the Qur'an has a hadith model's text.")
    filed_under: list[Label] = Field(description="Names of the topics in `nearest` and `filings`.")


class Weight(Label):
    weight: float


class WordWeights(BaseModel):
    word: str
    weights: list[Weight] = Field(description="Highest first. Empty for an unknown word.")


@router.post("/predict", response_model=Answer)
def predict(asked: Single, models: Models) -> dict[str, Any]:
    """Rank the topics of one text, as `tabwib predict --json` does."""
    prediction = models.take(asked.model).predict([asked.text], asked.language)[0]
    return {"id": asked.id, **prediction.to_json(asked.top)}


@router.post("/predict/batch", response_model=Answers)
def predict_batch(asked: Batch, models: Models) -> dict[str, Any]:
    """Rank the topics of up to 10,000 texts. Each answer has its text's `id`."""
    texts = [item.text for item in asked.texts]
    predictions = models.take(asked.model).predict(texts, asked.language)
    pairs = zip(asked.texts, predictions, strict=True)
    return {"results": [{"id": item.id, **answer.to_json(asked.top)} for item, answer in pairs]}


@router.post("/explain", response_model=Reasons)
def explain(asked: Why, models: Models) -> dict[str, Any]:
    """Show each step from a text to its answer, as `tabwib explain --json` does."""
    explanation = models.take(asked.model).explain(
        asked.text, asked.language, label=asked.label, nearest=asked.nearest
    )
    sources = (*explanation.nearest, *explanation.filings)
    topics = sorted({topic for each in sources if each.topic for topic in each.topic.split("; ")})
    return {
        "id": asked.id,
        **explanation.to_json(asked.top),
        "words_for": explanation.words_for(),
        "words_against": explanation.words_against(),
        "filed_under": [Label.of(topic) for topic in topics],
    }


@router.get("/weights")
def word_weights(
    word: str, models: Models, model: str | None = None, language: Language | None = None
) -> WordWeights:
    """What one word adds to each label's score."""
    classifier = models.take(model)
    weights = [
        Weight(**dict(Label.of(label, classifier.label_name)), weight=weight)
        for label, weight in classifier.word_weights(word, language).items()
    ]
    return WordWeights(word=word, weights=weights)
