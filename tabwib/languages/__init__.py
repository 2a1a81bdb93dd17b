"""All that is particular to a language. `registry` lists them, and `record` says what each has."""
