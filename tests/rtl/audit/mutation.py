"""Plants faults in the RTL, drawn by seed from all that are possible, and counts those caught."""
import argparse
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from faults import Fault, all_faults, plant
from scratch import ROOT, Outcome, Scratch, Test, marks_file, run, run_sound

REQUIRED_PERCENT = 90


def search(test: Test, numbers: list[int], limit: int) -> dict[int, Outcome]:
    """The faults that make the test fail when each is the only one switched on.

    Most late tests catch nothing, so faults are tried together and halved only on a failure. If two
    hide each other, both count as not caught.
    """
    with marks_file(numbers) as marks:
        outcome = run(test, marks, limit)
    if outcome.passed:
        return {}
    if len(numbers) == 1:
        return {numbers[0]: outcome}
    half = len(numbers) // 2
    return search(test, numbers[:half], limit) | search(test, numbers[half:], limit)


def quickest_first(tests: list[Test], jobs: int) -> list[tuple[Test, float]]:
    """The tests with their times. All must pass with every fault switched off."""
    with marks_file() as marks, ThreadPoolExecutor(jobs) as pool:
        seconds = list(pool.map(lambda test: run_sound(test, marks).seconds, tests))
    return sorted(zip(tests, seconds), key=lambda pair: pair[1])


def hunt(faults: list[Fault], alive: list[int], tests: list[tuple[Test, float]],
         jobs: int) -> dict[int, Outcome]:
    caught: dict[int, Outcome] = {}

    def try_test(timed: tuple[Test, float]) -> None:
        test, seconds = timed
        left = [number for number in alive if number not in caught]
        found = search(test, left, int(10 * seconds) + 5) if left else {}
        found = {number: outcome for number, outcome in found.items() if number not in caught}
        caught.update(found)
        lines = [f"    {faults[number]}{', by hanging' * found[number].hung}" for number in found]
        heading = f"{test.name} ({seconds:.1f} s) catches {len(found)}"
        print("\n".join([heading, *lines]), flush=True)

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(try_test, tests))
    return caught


def report(faults: list[Fault], tried: list[int], caught: dict[int, Outcome]) -> None:
    for number in tried:
        if number not in caught:
            print(f"SURVIVED  {faults[number]} (fault {number})")
    folders = {number: str(faults[number].site.path.parent.relative_to(ROOT)) for number in tried}
    for folder, count in sorted(Counter(folders.values()).items()):
        print(f"{folder:12} {sum(folders[number] == folder for number in caught):4} of {count}")
    print(f"Caught {len(caught)} of {len(tried)} ({100 * len(caught) / len(tried):.1f}%), "
          f"{sum(outcome.hung for outcome in caught.values())} of them by hanging a test.")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/mutate", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=150, help="how many to plant (150)")
    parser.add_argument("--only", type=int, nargs="+", metavar="N",
                        help="try only these, such as the survivors of an earlier run")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    possible = all_faults(ROOT / "rtl")
    if not 0 < options.faults <= len(possible) or options.jobs < 1:
        parser.error(f"--faults is from 1 to {len(possible)}, and --jobs is at least 1")
    tried = sorted(set(options.only or range(options.faults)))
    if tried[0] < 0 or tried[-1] >= options.faults:
        parser.error(f"--only takes numbers from 0 to {options.faults - 1}")

    faults = random.Random(options.seed).sample(possible, options.faults)
    print(f"Seed {options.seed} draws {len(faults)} of {len(possible)} faults.", flush=True)
    scratch = Scratch("mutation")
    scratch.copy(plant(faults))
    scratch.make(options.jobs)
    caught = hunt(faults, tried, quickest_first(scratch.tests(), options.jobs), options.jobs)
    report(faults, tried, caught)
    if 100 * len(caught) < REQUIRED_PERCENT * len(tried):
        sys.exit(f"That is below {REQUIRED_PERCENT}%.")


if __name__ == "__main__":
    main()
