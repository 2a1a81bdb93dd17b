# Laid out as `dvc exp run -S` writes it, so that keeping an experiment changes only its own lines.
seed: 0 # Of every split, SVD, embedding and network.

fetch:
  # subjects, eight or fifteen. The last two state no licence, so they are opt-in (docs/data.md).
  quran_labels: subjects

# Your own labelled tables (docs/experiments.md), such as:
#   mine: {file: data/own/mine.csv, text: {en: Text}, label: Topic}
corpus: {}

# The *_paper splits follow the publications. The others keep near-duplicates, or whole surahs,
# on one side. Small tasks repeat, since one split of a few dozen texts says nothing.
split:
  six_paper:
    corpus: hadith
    labels: topic
    where: {topic: [hajj, doomsday, marriage, fasting, prayer, zakat]}
    rows: 2845 # The paper's size, drawn in proportion.
    protocol: random
    test_size: 0.2
    repeats: 3 # One draw moves accuracy by points. Each trains three networks.
  six:
    corpus: hadith
    labels: topic
    where: {topic: [hajj, doomsday, marriage, fasting, prayer, zakat]}
    protocol: grouped
    test_size: 0.2
  books_paper:
    corpus: hadith
    labels: book_en
    where: {collection: [bukhari], book_id: [2, 3, 8, 10, 16, 24, 30, 76]}
    rows_per_label: 20 # 15 to train on and 5 to test
    protocol: random
    test_size: 0.25
    repeats: 20
  books:
    corpus: hadith
    labels: book_en
    where: {collection: [bukhari], book_id: [2, 3, 8, 10, 16, 24, 30, 76]}
    protocol: grouped
    test_size: 0.2
    repeats: 20
  # Five validation folds, because KNN searches.
  themes_paper: {corpus: themes, protocol: random, test_size: 0.3, folds: 5}
  themes: {corpus: themes, protocol: grouped, test_size: 0.3, folds: 5}
  # The same surahs on each side in both; the notebook's edition opens surahs with the basmala.
  revelation_paper:
    corpus: quran_basmala
    labels: revelation
    protocol: random_groups
    test_size: 0.6
    repeats: 20
  revelation:
    corpus: quran
    labels: revelation
    protocol: random_groups
    test_size: 0.6
    repeats: 20
  hajj:
    corpus: hadith
    labels: topic
    where: {topic: [hajj], collection: [bukhari, muslim, abudawud]}
    rows: 40
    protocol: whole
  topics: {corpus: hadith, labels: topic, protocol: grouped_folds, repeats: 5}
  topics_ur:
    corpus: hadith
    labels: topic
    where: {languages: [ur]} # A few hadith have no Urdu.
    strict_in: ur # Some retellings are alike only in their Urdu.
    protocol: grouped_folds
    repeats: 5

# Each copies a split of the thirty topics under a new name, and adds the model-labelled rows of
# seven more collections. Only `linear` runs learn from those, and none is ever a test row.
order:
  topics_more: {split: topics}
  topics_ur_more: {split: topics_ur, strict_in: ur}

# Keys: split, language (ar, en, id, ur), normalise, drop_chain, drop_stop_words,
# stemming (none, light, and root for Arabic), weighting (tfidf, counts), max_features.
tfidf:
  six_paper:
    split: six_paper
    language: en
    stemming: none # The CNN paper's best variant.
    max_features: 5000 # The paper's limit.
  six_paper_stem:
    split: six_paper
    language: en
    stemming: light
    max_features: 5000
  six:
    split: six
    language: en
    stemming: none
    max_features: 5000
  books_paper:
    split: books_paper
    language: ar
    drop_chain: true # The ranker paper drops the chain and stop words, then takes roots.
    stemming: root
    weighting: counts # The ranker has a weighting of its own, by book.
  books:
    split: books
    language: ar
    drop_chain: true
    stemming: root
    weighting: counts
  themes_paper:
    split: themes_paper
    language: ar
    drop_stop_words: false # The KNN paper's example verse keeps them.
    stemming: light # The nearest to the paper's lemmas.
  themes:
    split: themes
    language: ar
    drop_stop_words: false
    stemming: light
  revelation_paper:
    split: revelation_paper
    language: ar
    normalise: false # The notebook counts whatever lies between spaces.
    drop_stop_words: false
    stemming: none
    weighting: counts

# Takes tfidf's keys up to stemming, and those below.
w2v:
  six_paper:
    split: six_paper
    language: en
    stemming: light # The paper tries Word2Vec only with stemming.
    vector_size: 100 # gensim's default, like the window: the paper gives neither.
    window: 5
    min_count: 2 # gensim's 5 would drop most words of so small a corpus.
    skip_gram: true # The usual choice for a small corpus.
    epochs: 10 # Twice gensim's default, for a small corpus.
    length: 100 # Terms read from each text. Few hadith have more.

lsa:
  themes_paper:
    tfidf: themes_paper
    # The paper's sizes. KNN searches a list.
    n_components:
    - 100
    - 200
    - 300
  themes:
    tfidf: themes
    n_components: 300 # The paper's best.

# The paper names its layers but not their sizes. Compare others by `validation`.
# More keys: pool_size, units, dropout.
cnn:
  paper_cnn_tfidf:
    features: tfidf/six_paper
    filters: 16 # Time grows with these, and each only passes on a term's weight.
    kernel_size: 3 # Neighbouring columns are only alphabetical neighbours.
    batch_size: 64 # Half as many updates of a large dense layer as Keras's 32.
    learning_rate: 0.001 # Keras's default. 0.002, with a kernel of 5, validated a point lower.
    max_epochs: 30
    patience: 2 # With thousands of rows, the validation loss falls steadily until it overfits.
  paper_cnn_tfidf_stem:
    features: tfidf/six_paper_stem
    filters: 16
    kernel_size: 3
    batch_size: 64
    learning_rate: 0.001
    max_epochs: 30
    patience: 2
  paper_cnn_w2v:
    features: w2v/six_paper
    filters: 32 # Here a filter must pick out words, not just pass a weight on.
    kernel_size: 5
    batch_size: 32 # Keras's defaults, since this network is quick to train.
    learning_rate: 0.001
    max_epochs: 30
    patience: 2
    tune_vectors: true # Frozen vectors validated three points lower.
  six_cnn:
    features: tfidf/six
    filters: 16 # A network twice as wide validated no better.
    kernel_size: 3
    batch_size: 64
    learning_rate: 0.0005 # With four times the rows, 0.002 overfits after two epochs.
    max_epochs: 30
    patience: 2

# The paper's formula and threshold are not in its available text.
ranker:
  paper_ranker:
    features: tfidf/books_paper
    threshold: 2 # The paper has one. None (1) validates two points higher, and 3 two lower.
    frequency: raw # As the paper's Table 1 defines tf. The other is log.
    unit_length: true # Unscaled, the book with the most text wins too often.
  books_ranker:
    features: tfidf/books
    threshold: 2
    frequency: raw
    unit_length: true

# Every combination is scored on the split's validation folds, and the best is refitted.
knn:
  paper_knn:
    features: tfidf/themes_paper
    # The paper tries eight, and does not say which.
    n_neighbors:
    - 1
    - 3
    - 5
    - 7
    - 9
    - 11
    - 13
    - 15
    weights:
    - uniform
    - distance
    metric:
    - euclidean
    - manhattan
    - cosine
  paper_knn_lsa:
    features: lsa/themes_paper
    n_neighbors:
    - 1
    - 3
    - 5
    - 7
    - 9
    - 11
    - 13
    - 15
    weights:
    - uniform
    - distance
    metric:
    - euclidean
    - manhattan
    - cosine
  themes_knn_lsa:
    features: lsa/themes
    n_neighbors:
    - 1
    - 3
    - 5
    - 7
    - 9
    - 11
    - 13
    - 15
    weights:
    - uniform
    - distance
    metric:
    - euclidean
    - manhattan
    - cosine
lr:
  paper_lr:
    features: tfidf/revelation_paper
    c: 1.0 # scikit-learn's default, as in the notebook.

# Keys left out take the paper's values.
som:
  paper_som:
    split: hajj
    language: en
    stemming: light
    threshold: 2 # The paper's: a keyword occurs more than twice within some hadith.
    max_keywords: 26 # The paper kept 26 without saying how; these are the commonest.
    size: 6
    # Only looked for among the keywords that come out.
    paper_keywords:
    - Allah
    - apostle
    - hajj
    - camel
    - cloth
    - come
    - command
    - companion
    - day
    - enter
    - face
    - father
    - hand
    - head
    - harm
    - ihram
    - ka'ba
    - marwa
    - messenger
    - mecca
    - perform
    - prophet
    - safa
    - said
    - tawaf
    - umra
  topics_som:
    split: topics
    language: en
    drop_chain: true # Otherwise nodes gather by narrator.
    stemming: light
    threshold: 0 # Most hadith are too short to repeat their subject.
    min_texts: 5
    max_keywords: 20000
    phrases: true
    weighting: tfidf
    n_components: 100 # LSA, so that texts with no word in common can still be near.
    smoothing: 2 # Fades words that go with every subject; about ten points of `validation`.
    size: 12
    learning_rate: 0.2
    sigma: 1.5 # Smaller makes nodes purer, and neighbours less alike.

# The project's own learner (docs/models.md). A *_best run may read several languages, and
# neighbouring verses up to each distance in `windows`. Its *_en or *_ar twin reads one text in
# one language, as users' models do. Keys that are left out take the defaults of `tabwib train`.
linear:
  six_best: {split: six, languages: [ar, en]}
  six_best_en: {split: six, languages: [en]}
  books_best: {split: books, languages: [ar, en]}
  books_best_ar: {split: books, languages: [ar]}
  themes_best:
    split: themes
    languages:
    - ar
    - en
    - id
    drop_chain: false
    windows:
    - 1
    - 4
    - 16
  themes_best_ar: {split: themes, languages: [ar], drop_chain: false}
  # The longest surah has 286 verses, so the wide window is the whole surah.
  revelation_best:
    split: revelation
    languages:
    - ar
    - en
    - id
    drop_chain: false
    windows:
    - 2
    - 300
  revelation_best_ar: {split: revelation, languages: [ar], drop_chain: false}
  # With this many rows, phrases recur often enough to be trusted.
  topics_ar:
    split: topics_more
    languages:
    - ar
    strength: 0.45
    phrase_weight: 0.9
    validated: 1 # One fold has thousands of validation rows.
  topics_ar_six:
    split: topics
    languages:
    - ar
    strength: 0.45
    phrase_weight: 0.9
    validated: 1
  topics_en:
    split: topics_more
    languages:
    - en
    strength: 0.45
    phrase_weight: 0.9
    validated: 1
  topics_ur:
    split: topics_ur_more
    languages:
    - ur
    strength: 0.45
    phrase_weight: 0.9
    validated: 1

# Classifiers to score. Maps are scored by their own stage.
evaluate:
- paper_cnn_tfidf
- paper_cnn_tfidf_stem
- paper_cnn_w2v
- six_cnn
- paper_ranker
- books_ranker
- paper_knn
- paper_knn_lsa
- themes_knn_lsa
- paper_lr
- six_best
- six_best_en
- books_best
- books_best_ar
- themes_best
- themes_best_ar
- revelation_best
- revelation_best_ar
- topics_ar
- topics_ar_six
- topics_en
- topics_ur
