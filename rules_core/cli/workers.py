"""Playing the fights of a run on one core or several, with a progress line."""

import json
import os
import signal
from collections.abc import Iterator
from concurrent import futures
from contextlib import closing
from time import perf_counter

from rules_core.analysis.precision import fights_wanted
from rules_core.analysis.scenario import Scenario, read_subject
from rules_core.analysis.simulation import Tally, simulate
from rules_core.cli.columns import Progress
from rules_core.words import say

MOST_JOBS = 61
"""Windows allows no more."""
_BATCH_SECONDS = 0.1
_SHORT_RUN_SECONDS = 1.0
"""A run that is over so soon would not repay the start of other processes."""
Batch = tuple[Tally, float]
"""With the seconds that it took."""


def _timed(scenario: Scenario | str, seed: int, fights: int, first: int) -> Batch:
    """Another process is sent the scenario as text, and reads it once."""
    started = perf_counter()
    tally = simulate(read_subject(scenario) if isinstance(scenario, str) else scenario, seed, fights, first)
    return tally, perf_counter() - started


class Workers:
    """Plays in this process for `seconds_alone`, and from then on in `jobs` others."""

    def __init__(self, jobs: int, seconds_alone: float, seed: int, lang: str) -> None:
        self._jobs, self._seed, self._lang = jobs, seed, lang
        self._shared_from = perf_counter() + seconds_alone
        self._pool: futures.Executor | None = None
        self._progress, self._batch = Progress(), 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def run(self, scenario: Scenario, most: int, points: float | None) -> Tally:
        """`most` fights, or fewer once the chances are known within `points`."""
        tally = Tally()
        while (end := min(most, fights_wanted(tally, points)) if points else most) > tally.fights:
            tally += self.play(scenario, range(tally.fights, end))
        return tally

    def play(self, scenario: Scenario, numbers: range) -> Tally:
        """In batches that grow until each takes a moment, so that progress shows whatever a fight costs."""
        tally, self._batch = Tally(), 1
        try:
            for played, seconds in self._batches(scenario, numbers):
                tally += played
                if seconds < _BATCH_SECONDS:
                    self._batch = max(self._batch, 2 * played.fights)
                done = numbers.start + tally.fights
                text = say("odds.progress", self._lang, done=f"{done:,}", fights=f"{numbers.stop:,}")
                self._progress.show(done / numbers.stop, text)
        finally:
            self._progress.clear()
        return tally

    def _batches(self, scenario: Scenario, numbers: range) -> Iterator[Batch]:
        """Only a few are ever waiting, so that memory stays flat."""
        first, subject = numbers.start, json.dumps(scenario.subject)
        waiting: set[futures.Future[Batch]] = set()
        while first < numbers.stop:
            size = min(self._batch, -((first - numbers.stop) // self._jobs))
            if self._pool is None and self._jobs > 1 and perf_counter() >= self._shared_from:
                self._pool = _processes(self._jobs)
            if self._pool is None:
                yield _timed(scenario, self._seed, size, first)
            else:
                waiting.add(self._pool.submit(_timed, subject, self._seed, size, first))
            first += size
            if len(waiting) == 2 * self._jobs:
                done, waiting = futures.wait(waiting, return_when=futures.FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in waiting)


def _processes(jobs: int) -> futures.Executor:
    # Ctrl-C reaches every process, and only this one should answer it.
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    return futures.ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore_ctrl_c)


def workers(jobs: int | None, seed: int, lang: str) -> closing[Workers]:
    """With no `jobs`, a long run spreads over every core."""
    if jobs:
        return closing(Workers(jobs, 0, seed, lang))
    return closing(Workers(min(os.cpu_count() or 1, MOST_JOBS), _SHORT_RUN_SECONDS, seed, lang))
