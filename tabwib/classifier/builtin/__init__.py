"""The built-in models: what they are made from, and the cache that keeps them."""
