"""Learning a user's own labels, by `tabwib.train` or as a scikit-learn estimator."""
