"""Seeded random programs on cramped machines, where arrays must often move, against NumPy."""
import random

import numpy as np

from command_case import CommandCase, noise, smooth, threshold

LAYOUTS = ("tiles", "rows", "columns", "rank-rows", "blocks", "cyclic", "replicated", "root")

# Mixes each element with its place, so that a wrong transfer cannot be undone by its opposite.
STAMP = """
    const bh_block_t block = bh_my_block(X);
    for (uint32_t y = 0; y < block.rows; y++)
        for (uint32_t x = 0; x < block.columns; x++)
            ((uint8_t *)bh_row(Y, y))[x] = ((uint8_t *)bh_row(X, y))[x] + x + block.first_column +
                (block.first_row + y * block.row_step) * X->columns;
    return 0;"""


def stamp(image):
    return image + np.arange(image.size).reshape(image.shape).astype(np.uint8)


def random_statement(draw, values, name):
    """Adds the statement's results to `values`, and returns its text."""
    source = draw.choice([key for key, value in values.items() if value.ndim == 2][-4:])
    image = values[source]
    kind = draw.choice(["smooth", "stamp", "stamp", "threshold", "rows", "sum"])
    if kind == "smooth":
        size = draw.choice([1, 3, 5])
        values[name] = smooth(image, size)
        return f"Image-Smooth({source}, {name}, size={size});"
    if kind == "stamp":
        values[name] = stamp(image)
        layout = draw.choice(LAYOUTS if image.size < 4000 else LAYOUTS[:6])
        return f"Stamp-{layout}({source}, {name});"
    if kind == "threshold":
        other = draw.choice([key for key, value in values.items() if value.ndim == 2])
        values[name] = threshold(image, values[other][0, 0])
        return f"Threshold({source}, {other}[1, 1], {name});"
    if kind == "rows":
        values[name] = threshold(image, 99).sum(axis=1, dtype=np.int64)
        return (f"for i := 1 to rows({source}) do begin Threshold({source}[i], 99, t{name});"
                f"Summing(t{name}, {name}[i]); end")
    values[name] = image.sum(dtype=np.int64)
    return f"Summing({source}, {name});"


class RandomPrograms(CommandCase):
    def check_seed(self, seed):
        draw = random.Random(seed)
        inputs = {name: noise(draw.randint(1, 90), draw.randint(1, 90), seed=seed) for name in "AB"}
        values = dict(inputs)
        lines = [random_statement(draw, values, f"V{i}") for i in range(14)]
        lines += ["Summing(A, a); Summing(B, b);"]
        draw.shuffle(lines)
        text = "\n".join(lines)
        wanted = {name: value for name, value in values.items()
                  if name not in inputs and (f"({name}" not in text or draw.random() < 0.1)}
        self.write("m.yaml", f"{{format: 1, h: {draw.randint(1, 3)}, k: 2, s: 2, pe_memory_kib: 16,"
                             f"slots: {draw.choice([1, 2, 4])}}}")
        options = draw.choice([[], [], ["--pes", 4], ["--policy", "fcfs"], ["--allocator", "buddy"],
                               ["--policy", "scf", "--fold"], ["--policy", "easy"]])
        return self.check_program(text, inputs, wanted, "--kb", "kb", "--machine", "m.yaml",
                                  *options)

    def test_results_do_not_depend_on_where_the_arrays_lay(self):
        for layout in LAYOUTS:
            self.add_primitive(f"Stamp-{layout}", STAMP, layout)
        reports = []
        for seed in range(40):
            with self.subTest(seed=seed):
                reports.append(self.check_seed(seed))

        tasks = [task for report in reports for task in report["tasks"]]
        self.assertGreater(sum(len(report["moves"]) for report in reports), 5)
        self.assertGreater(sum(bool(task["resident"]) for task in tasks), 50)
        self.assertTrue(any("pass" in task for task in tasks))
        self.assertTrue(any(task["calls"] > 1 for task in tasks))
