"""Side-by-side timing. Both sides of a ratio are measured in turn, in the same run."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One comparison. Give `faster` (at least N times as fast) or `within` (at most N times)."""

    work: str
    ours: float
    peer_name: str
    peer: float
    faster: float | None = None
    within: float | None = None
    unit: str = "ms"

    def __str__(self):
        if self.within is not None:
            ratio = self.ours / self.peer
            result, target = f"{ratio:.2f}× as much", f"≤ {self.within:g}×"
            met = ratio <= self.within
        else:
            ratio = self.peer / self.ours
            result = f"{ratio:.1f}× faster" if ratio >= 1 else f"{1 / ratio:.2f}× as much"
            target = f"≥ {self.faster:g}×" if self.faster else ""
            met = ratio >= (self.faster or 0)
        ours, peer = (f"{float(f'{x:.3g}'):,g} {self.unit}" for x in (self.ours, self.peer))
        verdict = target if met else f"{target} **missed**"
        return f"| {self.work} | {ours} | {self.peer_name}: {peer} | {result} | {verdict} |"


def milliseconds(call):
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def race(work, ours, peer_name, peer, *, repeats=5, **target):
    """The best of `repeats` alternating runs of two calls."""
    times = [(milliseconds(ours), milliseconds(peer)) for _ in range(repeats)]
    our_best, peer_best = map(min, zip(*times, strict=True))
    return Row(work, our_best, peer_name, peer_best, **target)
