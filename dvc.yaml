# `python -m workflows.deps` fills in the code under `deps`, from what each stage imports.
stages:
  fetch:
    foreach: [hadith, quran]
    do:
      desc: Download a corpus's pinned sources and check their hashes.
      cmd: python -m stages.fetch ${item}
      outs: ["data/raw/${item}"]
      deps: [stages/__init__.py, stages/fetch.py, stages/workspace/__init__.py,
        stages/workspace/folders.py, stages/workspace/params.py, tabwib/__init__.py,
        tabwib/atomic.py, tabwib/corpora/__init__.py, tabwib/corpora/data-wheels.txt,
        tabwib/corpora/download.py, tabwib/corpora/sources.py, tabwib/errors.py, tabwib/progress.py]

  fetch_themes:
    desc: Download the chosen theme labels. Apart, so that switching them reruns only their users.
    cmd: python -m stages.fetch themes
    params: [fetch]
    outs: [data/raw/themes]
    deps: [stages/__init__.py, stages/fetch.py, stages/workspace/__init__.py,
      stages/workspace/folders.py, stages/workspace/params.py, tabwib/__init__.py, tabwib/atomic.py,
      tabwib/corpora/__init__.py, tabwib/corpora/data-wheels.txt, tabwib/corpora/download.py,
      tabwib/corpora/sources.py, tabwib/errors.py, tabwib/progress.py]

  clean:
    foreach:
      hadith: {raw: hadith}
      quran: {raw: quran}
      quran_basmala: {raw: quran}
    do:
      desc: Read a corpus into a typed table, and group the rows that must stay together.
      cmd: python -m stages.clean ${key}
      outs: ["data/clean/${key}"]
      deps: ["data/raw/${item.raw}", stages/__init__.py, stages/clean.py,
        stages/workspace/__init__.py, stages/workspace/folders.py, stages/workspace/params.py,
        tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py, tabwib/corpora/__init__.py,
        tabwib/corpora/alignment.py, tabwib/corpora/book_topics.csv, tabwib/corpora/citations.py,
        tabwib/corpora/collections.py, tabwib/corpora/cross_references.py,
        tabwib/corpora/data-wheels.txt, tabwib/corpora/hadith.py, tabwib/corpora/names.py,
        tabwib/corpora/numbered.py, tabwib/corpora/quran.py, tabwib/corpora/sources.py,
        tabwib/corpora/surahs.py, tabwib/corpora/themes.py, tabwib/errors.py, tabwib/languages,
        tabwib/parquet.py, tabwib/progress.py, tabwib/splits/__init__.py, tabwib/splits/cleaning.py,
        tabwib/splits/containment.py, tabwib/splits/minhash.py, tabwib/splits/near_duplicates.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/splits/term_sets.py,
        tabwib/text/__init__.py, tabwib/text/chain.py, tabwib/text/grammar.py,
        tabwib/text/hashing.py, tabwib/text/honorifics.py, tabwib/text/markup.py,
        tabwib/text/normalise.py, tabwib/text/spans.py, tabwib/text/stemming.py,
        tabwib/text/stop_words.py, tabwib/text/strings.py, tabwib/text/surroundings.py,
        tabwib/text/texts.py, tabwib/text/tokeniser.py, tabwib/text/tokens.py,
        tabwib/text/translation.py, tabwib/text/words.py]

  clean_themes:
    desc: Join the theme labels to the verses.
    cmd: python -m stages.clean themes
    params: [fetch.quran_labels]
    outs: [data/clean/themes]
    deps: [data/raw/quran, data/raw/themes, stages/__init__.py, stages/clean.py,
      stages/workspace/__init__.py, stages/workspace/folders.py, stages/workspace/params.py,
      tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py, tabwib/corpora/__init__.py,
      tabwib/corpora/alignment.py, tabwib/corpora/book_topics.csv, tabwib/corpora/citations.py,
      tabwib/corpora/collections.py, tabwib/corpora/cross_references.py,
      tabwib/corpora/data-wheels.txt, tabwib/corpora/hadith.py, tabwib/corpora/names.py,
      tabwib/corpora/numbered.py, tabwib/corpora/quran.py, tabwib/corpora/sources.py,
      tabwib/corpora/surahs.py, tabwib/corpora/themes.py, tabwib/errors.py, tabwib/languages,
      tabwib/parquet.py, tabwib/progress.py, tabwib/splits/__init__.py, tabwib/splits/cleaning.py,
      tabwib/splits/containment.py, tabwib/splits/minhash.py, tabwib/splits/near_duplicates.py,
      tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/splits/term_sets.py,
      tabwib/text/__init__.py, tabwib/text/chain.py, tabwib/text/grammar.py, tabwib/text/hashing.py,
      tabwib/text/honorifics.py, tabwib/text/markup.py, tabwib/text/normalise.py,
      tabwib/text/spans.py, tabwib/text/stemming.py, tabwib/text/stop_words.py,
      tabwib/text/strings.py, tabwib/text/surroundings.py, tabwib/text/texts.py,
      tabwib/text/tokeniser.py, tabwib/text/tokens.py, tabwib/text/translation.py,
      tabwib/text/words.py]

  clean_own:
    foreach: ${corpus}
    do:
      desc: Read a labelled table of your own, and group its near-duplicates.
      cmd: python -m stages.clean_own ${key}
      params: ["corpus.${key}"]
      outs: ["data/clean/${key}"]
      deps: ["${item.file}", stages/__init__.py, stages/clean_own.py, stages/workspace/__init__.py,
        stages/workspace/folders.py, stages/workspace/params.py, tabwib/__init__.py,
        tabwib/arrays.py, tabwib/atomic.py, tabwib/cache, tabwib/classifier/__init__.py,
        tabwib/classifier/books.py, tabwib/classifier/builtin, tabwib/classifier/classifier.py,
        tabwib/classifier/explanation.py, tabwib/classifier/inference.py,
        tabwib/classifier/loading.py, tabwib/classifier/neighbours.py,
        tabwib/classifier/ordering.py, tabwib/classifier/out_of_domain.py,
        tabwib/classifier/parts.py, tabwib/classifier/predictions.py, tabwib/classifier/routing.py,
        tabwib/classifier/sources.py, tabwib/classifier/verses.py, tabwib/classifier/voting.py,
        tabwib/corpora, tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/idf.py,
        tabwib/features/keys.py, tabwib/features/subwords.py, tabwib/features/vocabulary.py,
        tabwib/features/word_ngrams.py, tabwib/imports.py, tabwib/intake, tabwib/languages,
        tabwib/limits.py, tabwib/migrations.py, tabwib/models/__init__.py, tabwib/models/blend.py,
        tabwib/models/blend_training.py, tabwib/models/component.py, tabwib/models/interface.py,
        tabwib/models/lexicon.py, tabwib/models/lexicon_training.py, tabwib/models/linear.py,
        tabwib/models/linear_settings.py, tabwib/models/linear_training.py,
        tabwib/models/local_prior.py, tabwib/models/markov.py, tabwib/models/memory.py,
        tabwib/models/order.py, tabwib/models/order_labelling.py, tabwib/models/ridge.py,
        tabwib/models/self_training.py, tabwib/models/serial_correlation.py, tabwib/parquet.py,
        tabwib/progress.py, tabwib/search, tabwib/splits/__init__.py, tabwib/splits/cleaning.py,
        tabwib/splits/containment.py, tabwib/splits/minhash.py, tabwib/splits/near_duplicates.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/splits/term_sets.py,
        tabwib/store.py, tabwib/tables/__init__.py, tabwib/tables/books, tabwib/tables/buffers.py,
        tabwib/tables/cells.py, tabwib/tables/column_contents.py, tabwib/tables/column_names.py,
        tabwib/tables/columns.py, tabwib/tables/label_cells.py, tabwib/tables/labelled_rows.py,
        tabwib/tables/layouts.py, tabwib/tables/origin.py, tabwib/tables/readers,
        tabwib/tables/reading.py, tabwib/tables/rich_values.py, tabwib/tables/stream.py,
        tabwib/tables/topic_list.py, tabwib/tagging/__init__.py, tabwib/tagging/added_columns.py,
        tabwib/tagging/checking.py, tabwib/tagging/inputs.py, tabwib/tagging/stamps.py,
        tabwib/tagging/topic_names.py, tabwib/tagging/training_tables.py, tabwib/text,
        tabwib/version.py, tabwib/wording.py]

  split:
    foreach: ${split}
    do:
      desc: Divide a task's rows into training, validation and test.
      cmd: python -m stages.split ${key}
      params: [seed, "split.${key}"]
      outs: ["data/splits/${key}"]
      deps: ["data/clean/${item.corpus}", stages/__init__.py, stages/split.py,
        stages/workspace/__init__.py, stages/workspace/folders.py, stages/workspace/params.py,
        tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py, tabwib/errors.py, tabwib/languages,
        tabwib/parquet.py, tabwib/splits, tabwib/text/__init__.py, tabwib/text/chain.py,
        tabwib/text/grammar.py, tabwib/text/hashing.py, tabwib/text/honorifics.py,
        tabwib/text/markup.py, tabwib/text/normalise.py, tabwib/text/spans.py,
        tabwib/text/stemming.py, tabwib/text/stop_words.py, tabwib/text/strings.py,
        tabwib/text/surroundings.py, tabwib/text/texts.py, tabwib/text/tokeniser.py,
        tabwib/text/tokens.py, tabwib/text/translation.py, tabwib/text/words.py]

  label_by_order:
    foreach: ${order}
    do:
      desc: Copy a split, and add more collections to train on, labelled by their order.
      cmd: python -m stages.label_by_order ${key}
      params: ["order.${key}"]
      outs: ["data/splits/${key}"]
      deps: ["data/splits/${item.split}", data/clean/hadith, stages/__init__.py,
        stages/label_by_order.py, stages/workspace/__init__.py, stages/workspace/folders.py,
        stages/workspace/params.py, stages/workspace/pseudo_labels.py, tabwib/__init__.py,
        tabwib/arrays.py, tabwib/atomic.py, tabwib/corpora/__init__.py,
        tabwib/corpora/collections.py, tabwib/corpora/names.py, tabwib/errors.py,
        tabwib/features/__init__.py, tabwib/features/idf.py, tabwib/features/keys.py,
        tabwib/features/subwords.py, tabwib/features/vocabulary.py, tabwib/features/word_ngrams.py,
        tabwib/languages, tabwib/migrations.py, tabwib/models/__init__.py, tabwib/models/blend.py,
        tabwib/models/blend_training.py, tabwib/models/component.py, tabwib/models/interface.py,
        tabwib/models/lexicon.py, tabwib/models/lexicon_training.py, tabwib/models/linear.py,
        tabwib/models/linear_settings.py, tabwib/models/linear_training.py,
        tabwib/models/local_prior.py, tabwib/models/markov.py, tabwib/models/memory.py,
        tabwib/models/order.py, tabwib/models/order_labelling.py, tabwib/models/ridge.py,
        tabwib/models/self_training.py, tabwib/models/serial_correlation.py, tabwib/parquet.py,
        tabwib/progress.py, tabwib/splits/__init__.py, tabwib/splits/containment.py,
        tabwib/splits/minhash.py, tabwib/splits/near_duplicates.py, tabwib/splits/protocols.py,
        tabwib/splits/task.py, tabwib/splits/term_sets.py, tabwib/store.py, tabwib/text]

  featurize_tfidf:
    foreach: ${tfidf}
    do:
      desc: Fit a vocabulary and its weights on each repeat's and fold's training rows.
      cmd: python -m stages.featurize_tfidf ${key}
      params: ["tfidf.${key}"]
      outs: ["data/features/tfidf/${key}"]
      deps: ["data/splits/${item.split}", stages/__init__.py, stages/featurize_tfidf.py,
        stages/workspace/__init__.py, stages/workspace/features.py, stages/workspace/folders.py,
        stages/workspace/params.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/languages,
        tabwib/migrations.py, tabwib/parquet.py, tabwib/splits/__init__.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  featurize_w2v:
    foreach: ${w2v}
    do:
      desc: Learn Word2Vec vectors from each repeat's and fold's training rows.
      cmd: python -m stages.featurize_w2v ${key}
      params: [seed, "w2v.${key}"]
      outs: ["data/features/w2v/${key}"]
      deps: ["data/splits/${item.split}", stages/__init__.py, stages/featurize_w2v.py,
        stages/workspace/__init__.py, stages/workspace/features.py, stages/workspace/folders.py,
        stages/workspace/params.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/vocabulary.py, tabwib/features/w2v.py, tabwib/languages,
        tabwib/migrations.py, tabwib/parquet.py, tabwib/splits/__init__.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  featurize_lsa:
    foreach: ${lsa}
    do:
      desc: Reduce TF-IDF features by a truncated SVD.
      cmd: python -m stages.featurize_lsa ${key}
      params: [seed, "lsa.${key}"]
      outs: ["data/features/lsa/${key}"]
      deps: ["data/features/tfidf/${item.tfidf}", stages/__init__.py, stages/featurize_lsa.py,
        stages/workspace/__init__.py, stages/workspace/features.py, stages/workspace/folders.py,
        stages/workspace/params.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/lsa.py, tabwib/features/tfidf.py, tabwib/features/vocabulary.py,
        tabwib/languages, tabwib/migrations.py, tabwib/parquet.py, tabwib/splits/__init__.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  train_cnn:
    foreach: ${cnn}
    do:
      desc: Train the convolutional network, stopping early on validation rows.
      cmd: python -m stages.train_cnn ${key}
      params: [seed, "cnn.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/features/${item.features}", stages/__init__.py, stages/evaluation/__init__.py,
        stages/evaluation/predictions.py, stages/train_cnn.py, stages/workspace/__init__.py,
        stages/workspace/features.py, stages/workspace/folders.py, stages/workspace/params.py,
        stages/workspace/runs.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/features/w2v.py,
        tabwib/languages, tabwib/metrics.py, tabwib/migrations.py, tabwib/models/__init__.py,
        tabwib/models/cnn.py, tabwib/models/interface.py, tabwib/models/published.py,
        tabwib/parquet.py, tabwib/progress.py, tabwib/splits/__init__.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  train_knn:
    foreach: ${knn}
    do:
      desc: Search for the best K nearest neighbours over the validation folds.
      cmd: python -m stages.train_knn ${key}
      params: ["knn.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/features/${item.features}", stages/__init__.py, stages/evaluation/__init__.py,
        stages/evaluation/predictions.py, stages/train_knn.py, stages/workspace/__init__.py,
        stages/workspace/features.py, stages/workspace/folders.py, stages/workspace/params.py,
        stages/workspace/runs.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/lsa.py, tabwib/features/tfidf.py, tabwib/features/vocabulary.py,
        tabwib/languages, tabwib/metrics.py, tabwib/migrations.py, tabwib/models/__init__.py,
        tabwib/models/interface.py, tabwib/models/knn.py, tabwib/models/neighbours.py,
        tabwib/models/published.py, tabwib/parquet.py, tabwib/progress.py,
        tabwib/splits/__init__.py, tabwib/splits/protocols.py, tabwib/splits/task.py,
        tabwib/store.py, tabwib/text]

  train_ranker:
    foreach: ${ranker}
    do:
      desc: Build a table of term weights for each label.
      cmd: python -m stages.train_ranker ${key}
      params: ["ranker.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/features/${item.features}", stages/__init__.py, stages/evaluation/__init__.py,
        stages/evaluation/predictions.py, stages/train_ranker.py, stages/workspace/__init__.py,
        stages/workspace/features.py, stages/workspace/folders.py, stages/workspace/params.py,
        stages/workspace/runs.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/languages,
        tabwib/metrics.py, tabwib/migrations.py, tabwib/models/__init__.py,
        tabwib/models/interface.py, tabwib/models/published.py, tabwib/models/ranker.py,
        tabwib/models/term_weights.py, tabwib/parquet.py, tabwib/progress.py,
        tabwib/splits/__init__.py, tabwib/splits/protocols.py, tabwib/splits/task.py,
        tabwib/store.py, tabwib/text]

  train_lr:
    foreach: ${lr}
    do:
      desc: Fit a logistic regression, and let each surah's verses vote.
      cmd: python -m stages.train_lr ${key}
      params: ["lr.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/features/${item.features}", stages/__init__.py, stages/evaluation/__init__.py,
        stages/evaluation/predictions.py, stages/train_lr.py, stages/workspace/__init__.py,
        stages/workspace/features.py, stages/workspace/folders.py, stages/workspace/params.py,
        stages/workspace/runs.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/languages,
        tabwib/metrics.py, tabwib/migrations.py, tabwib/models/__init__.py,
        tabwib/models/interface.py, tabwib/models/lr.py, tabwib/models/published.py,
        tabwib/models/term_weights.py, tabwib/parquet.py, tabwib/progress.py,
        tabwib/splits/__init__.py, tabwib/splits/protocols.py, tabwib/splits/task.py,
        tabwib/store.py, tabwib/text]

  train_som:
    foreach: ${som}
    do:
      desc: Choose keywords and lay out a self-organising map.
      cmd: python -m stages.train_som ${key}
      params: [seed, "som.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/splits/${item.split}", stages/__init__.py, stages/train_som.py,
        stages/workspace/__init__.py, stages/workspace/features.py, stages/workspace/folders.py,
        stages/workspace/params.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/keyword_spelling.py, tabwib/features/keywords.py, tabwib/features/lsa.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/languages,
        tabwib/migrations.py, tabwib/models/__init__.py, tabwib/models/keyword_map.py,
        tabwib/models/som.py, tabwib/parquet.py, tabwib/progress.py, tabwib/splits/__init__.py,
        tabwib/splits/protocols.py, tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  train_linear:
    foreach: ${linear}
    do:
      desc: Train the project's own learner, and calibrate it on validation rows.
      cmd: python -m stages.train_linear ${key}
      params: ["linear.${key}"]
      outs: ["data/runs/${key}"]
      deps: ["data/splits/${item.split}", stages/__init__.py, stages/evaluation/__init__.py,
        stages/evaluation/predictions.py, stages/train_linear.py, stages/workspace/__init__.py,
        stages/workspace/folders.py, stages/workspace/params.py, stages/workspace/pseudo_labels.py,
        stages/workspace/runs.py, tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py,
        tabwib/errors.py, tabwib/features/__init__.py, tabwib/features/idf.py,
        tabwib/features/keys.py, tabwib/features/subwords.py, tabwib/features/vocabulary.py,
        tabwib/features/word_ngrams.py, tabwib/languages, tabwib/metrics.py, tabwib/migrations.py,
        tabwib/models/__init__.py, tabwib/models/blend.py, tabwib/models/blend_training.py,
        tabwib/models/component.py, tabwib/models/interface.py, tabwib/models/lexicon.py,
        tabwib/models/lexicon_training.py, tabwib/models/linear.py,
        tabwib/models/linear_settings.py, tabwib/models/linear_training.py, tabwib/models/memory.py,
        tabwib/models/ridge.py, tabwib/models/self_training.py, tabwib/parquet.py,
        tabwib/progress.py, tabwib/splits/__init__.py, tabwib/splits/protocols.py,
        tabwib/splits/task.py, tabwib/store.py, tabwib/text]

  evaluate:
    foreach: ${evaluate}
    do:
      desc: Score a run's test predictions, and draw its tables and figures.
      cmd: python -m stages.evaluate ${item}
      params: [seed]
      metrics:
        - "metrics/${item}.json": {cache: false}
      plots: ["plots/${item}"]
      deps: ["data/runs/${item}", stages/__init__.py, stages/evaluate.py,
        stages/evaluation/__init__.py, stages/evaluation/calibration.py,
        stages/evaluation/intervals.py, stages/evaluation/predictions.py,
        stages/evaluation/records.py, stages/evaluation/summary.py, stages/evaluation/votes.py,
        stages/figures/__init__.py, stages/figures/charts.py, stages/figures/classifier_figures.py,
        stages/figures/exhibits.py, stages/figures/method_figures.py, stages/workspace/__init__.py,
        stages/workspace/folders.py, stages/workspace/params.py, tabwib/__init__.py,
        tabwib/arrays.py, tabwib/atomic.py, tabwib/corpora/__init__.py,
        tabwib/corpora/collections.py, tabwib/corpora/names.py, tabwib/errors.py, tabwib/metrics.py,
        tabwib/parquet.py]

  evaluate_som:
    foreach: ${som}
    do:
      desc: Score a map, beside k-means where there are labels, and draw it.
      cmd: python -m stages.evaluate_som ${key}
      params: [seed, "som.${key}"]
      metrics:
        - "metrics/${key}.json": {cache: false}
      plots: ["plots/${key}"]
      deps: ["data/runs/${key}", "data/splits/${item.split}", stages/__init__.py,
        stages/evaluate_som.py, stages/evaluation/__init__.py, stages/evaluation/predictions.py,
        stages/evaluation/records.py, stages/evaluation/som_scores.py, stages/evaluation/votes.py,
        stages/figures/__init__.py, stages/figures/charts.py, stages/figures/som_exhibits.py,
        stages/figures/som_figures.py, stages/train_som.py, stages/workspace/__init__.py,
        stages/workspace/features.py, stages/workspace/folders.py, stages/workspace/params.py,
        tabwib/__init__.py, tabwib/arrays.py, tabwib/atomic.py, tabwib/corpora/__init__.py,
        tabwib/corpora/collections.py, tabwib/corpora/names.py, tabwib/errors.py,
        tabwib/features/__init__.py, tabwib/features/interface.py,
        tabwib/features/keyword_spelling.py, tabwib/features/keywords.py, tabwib/features/lsa.py,
        tabwib/features/tfidf.py, tabwib/features/vocabulary.py, tabwib/languages,
        tabwib/metrics.py, tabwib/migrations.py, tabwib/models/__init__.py,
        tabwib/models/keyword_map.py, tabwib/models/som.py, tabwib/parquet.py, tabwib/progress.py,
        tabwib/splits/__init__.py, tabwib/splits/protocols.py, tabwib/splits/task.py,
        tabwib/store.py, tabwib/text]

  report:
    desc: Gather every run into one HTML page that opens with no network.
    cmd: python -m stages.report
    params: [evaluate, som, split, fetch.quran_labels]
    outs: [report.html]
    deps: [metrics, plots, stages/__init__.py, stages/report.py, stages/reporting,
      stages/workspace/__init__.py, stages/workspace/folders.py, stages/workspace/params.py,
      tabwib/__init__.py, tabwib/atomic.py, tabwib/errors.py]
