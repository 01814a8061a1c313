import json
import shutil
import subprocess
import unittest
from collections import Counter

from command_case import CommandCase

BOXES = [("4,3,2", "0-3 x ***"), ("3,2,4", "0-2 x ****"), ("5,4,2", "1-3 x *1**"),
         ("4,3,2", "1-3 x 010"), ("2,1,8", "0-1 x ***"), ("2,2,2", "1-1 x 10")]


def nodes_of(box):
    """(level, address) by rank."""
    levels, pattern = box.split(" x ")
    first, last = map(int, levels.split("-"))
    addresses = [address for address in range(2 ** len(pattern))
                 if all(mark in ("*", bit)
                        for mark, bit in zip(pattern, f"{address:0{len(pattern)}b}"))]
    return [(level, address) for level in range(first, last + 1) for address in addresses]


def route(here, there, spread):
    while here != there:
        (level, address), difference = here, here[1] ^ there[1]
        if level == there[0]:
            step = level, address ^ (difference & -difference)
        else:
            gap = level if level < there[0] else level - 1
            step = (level + (1 if level < there[0] else -1),
                    address ^ (difference & (spread - 1) * spread ** gap))
        yield here, step
        here = step


def edges_of(embedding):
    """Between ranks, from the definitions of the graphs."""
    rows, columns, cells = embedding["rows"], embedding["columns"], []
    for layer in range(embedding["layers"]):
        cells += [(layer, row, column) for row in range(rows) for column in range(columns)]
        rows, columns = (rows + 1) // 2, (columns + 1) // 2
    rank = dict(zip(cells, embedding["ranks"], strict=True))
    pairs = set()
    for layer, row, column in cells:
        others = [(layer, row + 1, column), (layer, row, column + 1),
                  (layer + 1, row // 2, column // 2)]
        if embedding["name"] in ("ring", "torus"):
            others += [(0, (row + 1) % embedding["rows"], column),
                       (0, row, (column + 1) % embedding["columns"])]
        pairs |= {frozenset([(layer, row, column), other]) for other in others if other in rank}
    return [[rank[cell] for cell in pair] for pair in pairs if len(pair) == 2]


class Embeddings(CommandCase):
    def measure(self, machine, *options):
        figures = json.loads(self.banyan("topo", "--json", "--machine", machine, *options).stdout)
        return {embedding["name"]: embedding for embedding in figures["embeddings"]}

    def test_the_figures_are_those_of_routing_every_edge_both_ways(self):
        for machine, box in BOXES:
            for name in self.measure(machine, "--box", box).keys() - {"tree"}:
                with self.subTest(machine=machine, box=box, name=name):
                    embedding = self.measure(machine, "--box", box, "--embedding", name)[name]
                    nodes, edges = nodes_of(box), edges_of(embedding)
                    routes = [list(route(nodes[a], nodes[b], int(machine[-1])))
                              for edge in edges for a, b in (edge, edge[::-1])]
                    links = Counter(link for path in routes for link in path)
                    self.assertEqual(
                        [embedding[key] for key in ("edges", "dilation", "congestion", "load")],
                        [len(edges), max(map(len, routes), default=0),
                         max(links.values(), default=0),
                         max(Counter(embedding["ranks"]).values())])
                    self.assertAlmostEqual(embedding["mean_dilation"] * len(routes), links.total())

    def test_ring_mesh_torus_and_tree_have_a_link_to_each_edge(self):
        for machine, box in BOXES[:3]:
            embeddings = self.measure(machine, "--box", box)
            for name in ("ring", "mesh", "torus", "tree"):
                self.assertEqual(
                    [embeddings[name][key] for key in ("vertices", "dilation", "congestion")],
                    [len(nodes_of(box)), 1, 1])
            self.assertEqual(embeddings["tree"]["edges"], len(nodes_of(box)) - 1)

    def test_a_torus_closes_through_the_levels_when_its_columns_take_every_bit(self):
        torus = self.measure("4,3,2", "--columns", 8)["torus"]
        self.assertEqual([torus[key] for key in ("rows", "dilation", "congestion")], [4, 3, 2])

    def test_only_the_whole_machine_is_measured_along_its_path_tables(self):
        def dilations(settings, *options):
            machine = self.write("machine.yaml", f"{{format: 1, h: 1, k: 4, s: 2, {settings}}}")
            embeddings = self.measure(machine, *options)
            return [embeddings[name]["dilation"] for name in ("mesh", "torus")]

        self.assertEqual(dilations("paths: mesh"), [1, 3])
        self.assertEqual(dilations("paths: mesh", "--box", "0 x 0***"), [1, 1])

    def test_the_pyramids_have_the_published_dilations(self):
        stout = self.measure("1,10,2")["pyramid"]
        self.assertEqual([stout[key] for key in ("vertices", "dilation", "load")], [1365, 2, 6])
        for machine, dilation in (("4,3,4", 1), ("4,6,2", 2)):
            pyramid = self.measure(machine)["level-pyramid"]
            self.assertEqual([pyramid[key] for key in ("vertices", "dilation", "load")],
                             [85, dilation, 1])

    def test_routes_go_round_a_dead_link_but_only_on_the_whole_machine(self):
        machine = self.write("m.yaml", "{format: 1, h: 1, k: 3, s: 2, dead_links: [[0, 1]]}")
        self.assertEqual(self.measure(machine)["ring"]["dilation"], 3)
        self.assertEqual(self.measure(machine, "--box", "0 x 1**")["ring"]["dilation"], 1)
        self.refused(["topo", "--machine", machine, "--box", "0 x 0**"], "dead", "another box")

    def test_a_program_on_the_pes_finds_the_same_places(self):
        self.write("places.c", r"""#include <bh_kernel.h>
            #include <stdio.h>
            int main(void) {
                printf("%u %u %u\n", bh_rank(), bh_ring_neighbour(1),
                       bh_torus_neighbour(bh_square_mesh(bh_shape()), 1, 0));
            }""")
        self.banyan("cc", "places.c", "-o", "places.elf")
        lines = self.banyan("exec", "places.elf", "--machine", "3,3,2").stdout.splitlines()
        ring, torus = (self.measure("3,3,2", "--embedding", name)[name]["ranks"]
                       for name in ("ring", "torus"))
        self.assertCountEqual(lines, [f"{rank} {ring[(ring.index(rank) + 1) % 24]} "
                                      f"{torus[(torus.index(rank) + 4) % 24]}"
                                      for rank in range(24)])

    def test_what_the_machine_lacks_is_refused(self):
        for options, phrase in ((["--box", "0-4 x *****"], "its levels rise from 0 to 3"),
                                (["--box", "2-1 x *****"], "has no box"),
                                (["--box", "0 x ***"], "an address has 5 bits"),
                                (["--box", "0-1 x **2**"], "as in '0-3 x *****'"),
                                (["--box", "all"], "is no box"),
                                (["--columns", 6], "a power of two"),
                                (["--columns", 64], "up to 32"),
                                (["--box", "1x*****", "--embedding", "level-pyramid"], "levels 0")):
            with self.subTest(options):
                self.refused(["topo", "--dot", "out.dot", *options], phrase)
        self.refused(["topo", "--dot", "absent/out.dot"], "absent")


@unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")
class Drawings(CommandCase):
    def draw(self, *options):
        """The nodes' labels, and the colour of the link between each two."""
        self.banyan("topo", "--dot", "out.dot", *options)
        result = subprocess.run(["dot", "-Tjson0", "out.dot"], cwd=self.folder, text=True,
                                capture_output=True, check=True)
        self.assertEqual(result.stderr, "")
        graph = json.loads(result.stdout)
        labels = [node["label"] for node in graph["objects"]]
        return labels, {frozenset([labels[edge["tail"]], labels[edge["head"]]]): edge["color"]
                        for edge in graph["edges"]}

    def test_graphviz_reads_every_node_and_link_of_the_network(self):
        labels, links = self.draw("--machine", "4,3,2")
        self.assertEqual((len(set(labels)), len(links)), (32, 96))
        self.assertIn(frozenset(["1:001", "2:011"]), links)

    def test_dead_parts_are_marked(self):
        self.write("m.yaml", "{format: 1, h: 1, k: 2, s: 2, dead_pes: [3], dead_links: [[1, 0]]}")
        labels, links = self.draw("--machine", "m.yaml")
        self.assertEqual([label for label in labels if "dead" in label], [r"0:11\ndead"])
        self.assertEqual([link for link in links if links[link] == "red"], [{"0:00", "0:01"}])

    def test_a_partition_shows_only_its_own_links_and_marks_those_of_the_ring(self):
        labels, links = self.draw("--machine", "4,3,2", "--box", "1-2x1**", "--embedding", "ring")
        self.assertEqual((len(labels), len(links)), (8, 16))
        marked = [sorted(int(label.split("#")[1]) for label in link)
                  for link, colour in links.items() if colour != "#d0d0d0"]
        self.assertCountEqual(marked, [sorted([i, (i + 1) % 8]) for i in range(8)])
