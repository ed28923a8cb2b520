"""PARI as a peer: on one thread, with room for its stack to grow."""

from cypari import pari

__all__ = ["pari"]

pari.allocatemem(1 << 28, 1 << 33, silent=True)
pari.default("nbthreads", 1)
