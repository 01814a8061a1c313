"""Associative computing: the runtime's reductions, Associative-Search and the spanning tree."""
import numpy as np
from scipy.sparse import csgraph

from command_case import EXAMPLES, CommandCase

NO_RANK = 2**32 - 1
PES = 24

# Rank 0 prints what it was told, and every PE checks that it was told the same.
REDUCTIONS = r"""
#include <bh_associative.h>
#include <stdio.h>
#include <stdlib.h>
static const uint32_t words[] = {WORDS};
static const bool responders[] = {RESPONDERS};

static void show(uint32_t answer) {
    if (bh_global_or(answer) != bh_global_and(answer)) exit(1);
    if (bh_rank() == 0) printf("%lu\n", answer);
}
#define SHOW_EXTREME(extreme, value, bits) \
    do { unsigned holder; show(bits(extreme(responds, value, &holder))); show(holder); } while (0)

int main(void) {
    const uint32_t word = words[bh_rank()];
    const bool responds = responders[bh_rank()];
    show(bh_global_or(word & 0x0F0F));
    show(bh_global_and(word | 0xFFFF0F0F));
    show(bh_global_sum(word));
    show(bh_any(responds));
    show(bh_count(responds));
    show(bh_pick(responds));
    SHOW_EXTREME(bh_minimum, word, );
    SHOW_EXTREME(bh_maximum, word, );
    SHOW_EXTREME(bh_minimum, (int32_t)word, );
    SHOW_EXTREME(bh_maximum, (int32_t)word, );
    SHOW_EXTREME(bh_minimum, bh_float_of(word), bh_bits_of);
    SHOW_EXTREME(bh_maximum, bh_float_of(word), bh_bits_of);
    for (bh_search_t search = bh_search(responds); bh_next_responder(&search);) {
        show(search.rank);
        show(bh_value_from(search.rank, word));
    }
    return 0;
}
"""


def extreme(values, responds, greatest):
    """The bits of the value, and its first holder."""
    ranks = np.flatnonzero(responds & (values == values))
    if len(ranks) == 0:
        ends = (-np.inf, np.inf) if values.dtype == np.float32 else \
            (np.iinfo(values.dtype).min, np.iinfo(values.dtype).max)
        return [np.array(ends[not greatest], values.dtype).view(np.uint32), NO_RANK]
    holder = ranks[(np.argmax if greatest else np.argmin)(values[ranks])]
    return [values.view(np.uint32)[holder], holder]


def reductions(words, responds):
    ranks = np.flatnonzero(responds)
    answers = [np.bitwise_or.reduce(words & 0x0F0F), np.bitwise_and.reduce(words | 0xFFFF0F0F),
               words.sum(dtype=np.uint32), responds.any(), len(ranks), [*ranks, NO_RANK][0]]
    for kind in np.uint32, np.int32, np.float32:
        for greatest in False, True:
            answers += extreme(words.view(kind), responds, greatest)
    for rank in ranks:
        answers += [rank, words[rank]]
    return [int(answer) for answer in answers]


class RuntimeTest(CommandCase):
    def check(self, words, responds, *engines):
        self.banyan("cc", self.write("a.c", REDUCTIONS), "-o", "a.elf",
                    "-DWORDS=" + ",".join(map(hex, words)),
                    "-DRESPONDERS=" + ",".join(map(str, responds.astype(int))))
        for mode, engine in zip(("simd", "mimd"), engines):
            result = self.banyan("exec", "a.elf", "--machine", "3,3,2", "--mode", mode,
                                 "--engine", engine)
            self.assertEqual(list(map(int, result.stdout.split())), reductions(words, responds))

    def test_every_reduction_equals_numpys_in_both_modes(self):
        for seed in range(3):
            random = np.random.default_rng(seed)
            pool = random.integers(0, 2**32, 9, dtype=np.uint32)  # Few, so that some PEs tie.
            pool[:2] = 0x7FC00000, 0xFFC00001  # NaNs.
            self.check(random.choice(pool, PES), random.random(PES) < 0.4, "csim", "csim")

    def test_without_responders_there_is_no_holder(self):
        self.check(np.arange(PES, dtype=np.uint32), np.zeros(PES, bool), "csim", "csim")

    def test_the_far_ends_of_a_type_still_have_a_holder(self):
        responds = np.arange(PES) == PES - 2
        for word in 0, 0xFFFFFFFF, 0x7F800000:
            self.check(np.full(PES, word, np.uint32), responds, "csim")

    def test_the_rtl_agrees_in_lockstep(self):
        self.check(np.arange(PES, dtype=np.uint32) * 0x2F01_0203, np.arange(PES) % 11 == 7,
                   "lockstep", "lockstep")

    def test_a_reduction_skips_ended_pes_and_waits_for_stores(self):
        source = """#include <bh_associative.h>
            uint32_t hits;
            int main(void) {
                for (int i = 0; i < 5; i++) bh_add(1, &hits, 1);
                if (bh_rank() % 2 == 0) return 0;
                const unsigned left = bh_count(true);
                return left != bh_size() / 2 || bh_global_sum(hits) != 5 * bh_size();
            }"""
        self.banyan("cc", self.write("a.c", source), "-o", "a.elf")
        for mode in "simd", "mimd":
            self.banyan("exec", "a.elf", "--machine", "4,7,2", "--mode", mode)

    def test_a_cp_has_no_reductions(self):
        source = "#include <bh_associative.h>\nint main(void) { return bh_count(true); }"
        self.banyan("cc", self.write("a.c", source), "-o", "a.elf")
        self.refused(["exec", "a.elf", "--on", "cp"], "illegal instruction", status=3)


class SearchTest(CommandCase):
    def check(self, array, key, *options, most=1024):
        wanted = np.flatnonzero(array == (np.float32(key) if array.dtype == np.float32 else key))
        self.check_program(f"Associative-Search(X, {key}, Y, most={most});", {"X": array},
                           {"Y": wanted.astype(np.int32)}, *options)

    def test_finds_what_numpy_finds_for_every_type_size_and_mode(self):
        random = np.random.default_rng(1)
        for kind, shape, options in [(np.uint8, (37, 53), ()), (np.uint16, (1,), ()),
                                     (np.int32, (1001,), ("--pes", 96, "--mode", "mimd")),
                                     (np.float32, (5, 7, 3), ("--pes", 128)),
                                     (np.uint8, (300,), ("--pes", 1))]:
            self.check(random.integers(0, 9, shape).astype(kind), 4, *options)

    def test_a_key_that_no_element_can_hold_finds_nothing(self):
        for key in 259, -253, 3.5:
            self.check(np.full(40, 3, np.uint8), key)

    def test_floats_compare_as_numbers(self):
        array = np.array([0.1, -0.0, np.nan, 0.0, 0.1], np.float32)
        self.check(array, 0.1)
        self.check(array, 0)

    def test_the_list_may_be_just_full_and_no_fuller(self):
        array = np.repeat(np.array([7, 0], np.int32), [30, 370])
        self.check(array, 7, "--pes", 4, most=30)
        self.write("program.ban", "Associative-Search(X, 7, Y, most=29);")
        self.refused(["run", "program.ban", "-i", "X=X.npy", "-o", "Y=y.npy", "--pes", 4], "30")

    def test_a_search_without_responders_can_be_searched_again_and_looked_up(self):
        text = "Associative-Search(X, 9, A); Associative-Search(A, 0, B); Take(X, A, C);"
        nothing = np.zeros(0, np.int32)
        self.check_program(text, {"X": np.arange(8, dtype=np.int32)}, {"B": nothing, "C": nothing},
                           "--machine", "1,2,2")

    def test_finds_a_computed_key_in_lockstep(self):
        array = np.random.default_rng(2).integers(-5, 20, 150).astype(np.int32)
        self.check_program("Maximum(X, top); Associative-Search(X, top, Y);", {"X": array},
                           {"Y": np.flatnonzero(array == array.max()).astype(np.int32)},
                           "--machine", "3,3,2", "--engine", "lockstep")


class SpanningTreeTest(CommandCase):
    FOLDER = EXAMPLES / "associative"

    def check(self, weights, file, *options):
        result = self.banyan("run", self.FOLDER / "tree.ban", "--kb", self.FOLDER, "-i",
                             f"roads={file}", "-o", "parents=parents.npy", *options)
        parents = self.load("parents.npy")
        children = np.flatnonzero(parents >= 0)
        forest = np.zeros_like(weights)
        forest[children, parents[children]] = weights[children, parents[children]]
        judged = csgraph.minimum_spanning_tree(weights)
        self.assertEqual((np.count_nonzero(forest), forest.sum()), (judged.nnz, judged.sum()))
        np.testing.assert_array_equal(*(csgraph.connected_components(graph, directed=False)[1]
                                        for graph in (forest, weights)))
        self.assertIn(f"length = {judged.sum():.0f}", result.stdout)

    def test_the_example_equals_scipys_in_lockstep(self):
        file = self.FOLDER / "roads.csv"
        self.check(np.loadtxt(file, delimiter=","), file, "--machine", "3,3,2", "--engine",
                   "lockstep")

    def test_random_graphs_and_forests_equal_scipys(self):
        random = np.random.default_rng(3)
        for size, density, options in [(100, 0.3, ("--pes", 128)), (61, 0.03, ("--pes", 12)),
                                       (40, 1, ("--mode", "mimd"))]:
            edges = random.integers(1, 50, (size, size)) * (random.random((size, size)) < density)
            weights = (np.triu(edges, 1) + np.triu(edges, 1).T).astype(np.int32)
            self.check(weights, self.save("w.npy", weights), *options)
