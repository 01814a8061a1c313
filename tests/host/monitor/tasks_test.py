"""How calls become tasks: residency, redistribution, batches and passes."""
import numpy as np

from command_case import EXAMPLES, CommandCase, edges, gradient, noise, smooth, threshold

EDGES = (EXAMPLES / "edges.ban").read_text()
TINY_MACHINE = "{format: 1, h: 1, k: 1, s: 2, pe_memory_kib: 16}"


def column(report, key):
    return [task[key] for task in report["tasks"]]


class Residency(CommandCase):
    def test_a_chain_loads_its_input_once_and_unloads_only_what_is_asked_for(self):
        photo = noise(512, 512)
        report = self.check_program(EDGES, {"photo": photo}, {"edges": edges(photo)})
        self.assertEqual(column(report, "loaded"), [["photo"], [], [], []])
        self.assertEqual(column(report, "unloaded"), [[], [], ["edges"], ["total"]])
        self.assertEqual(report["moves"], [])
        first, *rest = column(report, "load_cycles")
        self.assertGreater(first, 10 * max(rest))

    def test_an_array_is_redistributed_when_the_layout_changes(self):
        self.add_primitive("By-Columns", "bh_put_words(bh_rank(), bh_row(Y, 0), bh_row(X, 0),"
                           "X->block_rows * X->pitch / 4); return 0;", "columns")
        image = noise(40, 50)
        report = self.check_program("Image-Smooth(X, S); By-Columns(S, Y);", {"X": image},
                                    {"Y": smooth(image)}, "--kb", "kb", "--pes", 8)
        self.assertEqual(column(report, "loaded"), [["X"], ["S"]])
        self.assertEqual(column(report, "unloaded"), [["S"], ["Y"]])

    def test_an_array_is_unloaded_when_another_task_needs_its_memory(self):
        a, b = noise(100, 100, seed=1), noise(100, 100, seed=2)
        report = self.check_program(
            "Threshold(A, 9, C); Threshold(B, 9, D); Summing(C, s); Summing(D, t);",
            {"A": a, "B": b},
            {"s": threshold(a, 9).sum(dtype=np.int64), "t": threshold(b, 9).sum(dtype=np.int64)},
            "--machine", self.write("m.yaml", TINY_MACHINE), "--pes", 2, "--policy", "fcfs")
        move = report["moves"][0]
        self.assertEqual(move["array"], "C")
        self.assertLess(move["end"], report["tasks"][1]["start"])

    def test_independent_statements_run_at_once_on_the_same_levels_in_different_slots(self):
        a, b = noise(64, 64, seed=1), noise(64, 64, seed=2)
        first, second = self.check_program(
            "Image-Smooth(A, C); Gradient-Computation(B, D);", {"A": a, "B": b},
            {"C": smooth(a), "D": gradient(b)}, "--machine", "1,4,2", "--pes", 8)["tasks"]
        self.assertLess(max(first["start"], second["start"]), min(first["end"], second["end"]))
        self.assertNotEqual(first["slot"], second["slot"])
        self.assertNotEqual(first["box"]["base"], second["box"]["base"])


class Batches(CommandCase):
    def test_a_loop_of_512_transforms_is_one_task_and_its_result_stays_for_the_transpose(self):
        rows = noise(512, 64)
        report = self.check_program("for i := 1 to rows(X) do FFT-1D(X[i], R[i]);"
                                    "Matrix-Transpose(R, T);", {"X": rows}, {}, "-o", "T=t.npy")
        self.assertEqual(column(report, "calls"), [512, 1])
        self.assertEqual(column(report, "resident"), [[], ["R"]])
        wanted = np.fft.fft(rows).T
        np.testing.assert_allclose(self.load("t.npy"), wanted, atol=1e-5 * abs(wanted).max())

    def test_a_loop_that_memory_cannot_hold_becomes_a_few_tasks(self):
        rows = noise(300, 201)
        report = self.check_program("for i := 1 to rows(X) do Summing(X[i], s[i]);", {"X": rows},
                                    {"s": rows.sum(axis=1, dtype=np.int64)},
                                    "--machine", self.write("m.yaml", TINY_MACHINE))
        self.assertIn(len(report["tasks"]), range(3, 7))
        self.assertEqual(sum(column(report, "calls")), 300)

    def test_rows_may_come_and_go_in_any_order(self):
        rows = noise(40, 7)
        report = self.check_program(
            "for i := 1 to 40 do Summing(X[i * i % 40 + 1], s[41 - i]);", {"X": rows},
            {"s": rows[np.arange(1, 41) ** 2 % 40].sum(axis=1, dtype=np.int64)[::-1]}, "--pes", 3)
        self.assertEqual(column(report, "calls"), [40])

    def test_a_batch_gathers_the_results_of_separate_tasks(self):
        images = noise(10, 6, 7)
        report = self.check_program(
            "for i := 1 to 10 do begin Image-Smooth(X[i], T[i]);"
            "Summing(T[i * i % 10 + 1], s[i]); end", {"X": images},
            {"s": np.array([smooth(images[i * i % 10]).sum() for i in range(1, 11)], np.int64)},
            "--pes", 2)
        self.assertEqual(column(report, "calls"), [1] * 10 + [10])

    def test_nested_loops_form_one_batch(self):
        a, b = noise(9, 5, seed=1), noise(5, 11, seed=2)
        report = self.check_program((EXAMPLES / "multiply.ban").read_text(), {"A": a, "B": b},
                                    {"C": a.astype(np.int64) @ b})
        self.assertEqual(column(report, "calls"), [1, 99])

    def test_iterations_that_depend_on_each_other_run_in_turn(self):
        image = noise(12, 13)
        self.check_program("for i := 1 to 2 do Image-Smooth(S[i + 1], S[i]);"
                           "Image-Smooth(X, S[3]);", {"X": image},
                           {"S": np.stack([smooth(smooth(smooth(image))), smooth(smooth(image)),
                                           smooth(image)])})


class Passes(CommandCase):
    def check(self, text, inputs, expected):
        report = self.check_program(text, inputs, expected,
                                    "--machine", self.write("m.yaml", TINY_MACHINE))
        self.assertGreater(report["tasks"][0]["passes"], 1)
        return report

    def test_bands_overlap_by_the_halo(self):
        image = noise(211, 57)
        self.check("Image-Smooth(X, Y, size=7);", {"X": image}, {"Y": smooth(image, 7)})

    def test_bands_start_where_a_shrinking_primitive_needs_them_to(self):
        image = wanted = noise(403, 90)
        for _ in range(2):
            padded = np.pad(wanted, [(0, side % 2) for side in wanted.shape], "edge").astype(int)
            blocks = padded.reshape(padded.shape[0] // 2, 2, -1, 2)
            wanted = ((blocks.sum(axis=(1, 3)) + 2) // 4).astype(np.uint8)
        self.check("Image-Pyramid(X, 2, Y);", {"X": image}, {"Y": wanted})

    def test_a_mean_divides_by_the_count_of_the_whole(self):
        self.check("Average(X, s);", {"X": np.full((256, 256), 12, np.uint8)},
                   {"s": np.float32(12)})

    def test_partial_sums_are_combined_on_the_machine(self):
        image = noise(3, 30011)
        report = self.check("Summing(X, s);", {"X": image}, {"s": image.sum(dtype=np.int64)})
        last = report["tasks"][-1]
        self.assertEqual((last["primitive"], "pass" in last), ("Summing", False))


class Scalars(CommandCase):
    def test_a_computed_scalar_or_an_element_can_be_a_parameter(self):
        image = noise(6, 7)
        self.check_program("Threshold(X, X[2, 3], A); Summing(X[1][1], s); Threshold(X, s, B);",
                           {"X": image},
                           {"A": threshold(image, image[1, 2]), "B": threshold(image, image[0, 0])})

    def test_int64_narrows_for_a_primitive_that_takes_int32_or_is_refused(self):
        text = ("for i := 1 to 3 do for j := 1 to 4 do Summing(X[i, j], S[i, j]);\n"
                "Image-Smooth(S, Y);")
        cube = noise(3, 4, 5).astype(np.int32)
        self.check_program(text, {"X": cube}, {"Y": smooth(cube.sum(axis=2, dtype=np.int32))})
        self.save("X.npy", np.full((3, 4, 5), 2 ** 30, np.int32))
        self.refused(["run", "program.ban", "-i", "X=X.npy", "-o", "Y=y.npy"], "program.ban:2:1",
                     f"'S' holds {5 * 2 ** 30}")
