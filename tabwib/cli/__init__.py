"""The `tabwib` command. Each subcommand imports its libraries only once it runs."""


def main() -> None:
    import gc

    gc.set_threshold(100_000)  # Imports make many objects, and next to no garbage.
    from tabwib.cli.app import run

    status = run()
    gc.freeze()  # Spares Python a last search through every imported object for garbage.
    raise SystemExit(status)
