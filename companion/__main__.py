"""`python -m companion`, and the `companion` command."""

import gc


def start() -> None:
    gc.disable()  # importing makes many objects and no garbage, so looking for any is lost time
    from companion.cli import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    start()
