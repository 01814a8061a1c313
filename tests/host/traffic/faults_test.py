"""Programs on machines with bit errors, dead links and dead PEs."""
import random

import numpy as np
from command_case import EXAMPLES, edges
from network_case import SOAK, NetworkCase, links_of
from PIL import Image

ALL_TO_ALL = """#include <bh_kernel.h>
    static uint32_t last[24], sum;
    int main(void) {
        for (unsigned round = 1; round <= 3; round++)
            for (unsigned to = 0; to < bh_size(); to++) {
                bh_put(to, &last[bh_rank()], round);
                bh_add(to, &sum, bh_rank());
            }
        bh_barrier();
        unsigned wrong = sum != 3 * bh_size() * (bh_size() - 1) / 2;
        for (unsigned from = 0; from < bh_size(); from++)
            wrong |= last[from] != 3;
        return wrong;
    }"""


def some(cases, count):
    return cases if SOAK else random.Random(3).sample(cases, count)


class EdgeProgram(NetworkCase):
    def check_edges(self, machine, *options):
        photo = EXAMPLES / "camera-small.png"
        self.banyan("run", EXAMPLES / "edges.ban", "-i", f"photo={photo}", "-o", "edges=edges.npy",
                    "--machine", machine, "--report", "report.json", *options)
        np.testing.assert_array_equal(self.load("edges.npy"), edges(np.array(Image.open(photo))))
        return self.read_report()

    def test_bit_errors_cost_time_and_nothing_else(self):
        clean = self.check_edges("3,3,2")
        noisy = self.check_edges("3,3,2", "--bit-error-rate", 0.7,
                                 "--engine", "lockstep" if SOAK else "csim")
        self.assertGreater(noisy["cycles"], clean["cycles"])
        self.assertEqual([clean["retries"], noisy["retries"] > 0], [0, True])

    def test_the_whole_machine_works_with_any_link_dead(self):
        for link in some(links_of(3, 3), 6):
            report = self.check_edges(self.machine(3, 3, dead_links=[link]), "--pes", 24)
            self.assertEqual({task["pes"] for task in report["tasks"]}, {24})

    def test_the_rest_works_with_any_pe_dead(self):
        for node in some(range(24), 4):
            report = self.check_edges(self.machine(3, 3, dead_pes=[node]))
            self.assertLess(max(task["pes"] for task in report["tasks"]), 24)

    def test_a_smaller_partition_routes_by_the_rule_although_tables_are_loaded(self):
        self.check_edges(self.machine(3, 3, dead_links=[[0, 1], [8, 16]]), "--pes", 8)

    def test_a_size_that_only_damaged_boxes_have_is_refused(self):
        self.refused(["plan", EXAMPLES / "edges.ban", "-i", f"photo={EXAMPLES}/camera-small.png",
                      "--machine", self.machine(3, 3, dead_pes=[9]), "--pes", 24],
                     "--pes 24", "dead parts", "nearest size is 12")


class Exec(NetworkCase):
    def setUp(self):
        super().setUp()
        self.banyan("cc", self.write("all.c", ALL_TO_ALL), "-o", "all.elf")

    def test_stores_survive_errors_and_detours_on_every_path_of_the_twin(self):
        machine = self.machine(3, 2, bit_error_rate=0.4, dead_links=[[1, 5]], queue_depth=2)
        for mode in "simd", "mimd":
            ends = []
            for engine in ["--engine", "lockstep"], ["--twin-path", "plain"], []:
                self.banyan("exec", "all.elf", "--machine", machine, "--mode", mode, *engine,
                            "--report", "report.json")
                ends.append([self.read_report()[key] for key in ("cycles", "state_hash")])
            self.assertEqual(ends[1:], ends[:-1])

    def test_a_program_for_every_pe_is_refused_if_the_whole_cannot_work(self):
        for damage, phrase in [({"dead_pes": [2]}, "node 2, which is dead"),
                               ({"dead_links": [[0, 1]], "paths": "rule"}, "nodes 0 and 1")]:
            self.refused(["exec", "all.elf", "--machine", self.machine(2, 2, **damage)], phrase)


class Allocator(NetworkCase):
    def test_no_job_gets_a_box_with_a_dead_pe_or_link_unless_it_is_the_whole(self):
        draw = random.Random(4)
        log = self.write("jobs.swf", "".join(
            f"{job} {job} 0 {draw.randint(1, 30)} {draw.choice([1, 2, 3, 4, 6, 8, 12, 16, 32])}"
            + " -1" * 13 + "\n" for job in range(1, 120)))
        for trial in range(12):
            pes, links = draw.sample(range(32), trial % 3), draw.sample(links_of(4, 3), trial // 3)
            self.banyan("sched", "--trace", log, "--schedule", "jobs.csv",
                        "--allocator", "buddy" if trial % 4 == 1 else "box",
                        "--policy", ("predictive", "easy", "fcfs")[trial // 4],
                        "--machine", self.machine(4, 3, dead_pes=pes, dead_links=links))
            used = set()
            for job in self.rows("jobs.csv"):
                first, levels, base, free = (int(job[key], 0) for key in
                                             ("first_level", "levels", "base", "free_mask"))
                box = {node for node in range(8 * first, 8 * (first + levels))
                       if node % 8 & ~free == base}
                self.assertTrue(len(box) == 32 or not any(set(link) <= box for link in links))
                used |= box
            self.assertEqual(used, set(range(32)) - set(pes))

    def test_traffic_passes_through_a_dead_pes_router(self):
        machine = self.machine(1, 2, dead_pes=[1])
        self.assertEqual(self.link_use(machine, "--pattern", "bitcomp", "--cycles", 200).keys(),
                         {(0, 1), (1, 3), (3, 2), (2, 0)})

    def test_a_machine_file_names_only_parts_that_exist(self):
        for settings, phrase in [({"dead_pes": [8]}, "no node 8"), ({"dead_pes": 3}, "list"),
                                 ({"dead_pes": list(range(8))}, "every PE"),
                                 ({"dead_links": [[0, 3]]}, "no link joins nodes 0 and 3"),
                                 ({"dead_links": [0, 1]}, "[[0, 1]]"),
                                 ({"paths": "torus"}, "'torus'"), ({"bit_error_rate": 2}, "0.99")]:
            self.refused(["topo", "--machine", self.machine(2, 2, **settings)], "machine.yaml:1",
                         phrase)
