"""What the tests of the network share: the graph, worked out here, and ways to ask banyan."""
import csv
import json
import os

from command_case import CommandCase

SOAK = "BANYAN_SOAK" in os.environ
FAULTS = "corrupted", "lost", "duplicated", "reordered"


def links_of(h, k, s=2):
    """Each link of BH(h,k,s) once, as a pair of nodes."""
    width, digit_bits = s ** k, s.bit_length() - 1
    links = [(node, node | 1 << bit) for node in range(h * width)
             for bit in range(k * digit_bits) if not node >> bit & 1]
    return links + [(node, (node ^ digit << digit_bits * (node // width)) + width)
                    for node in range((h - 1) * width) for digit in range(s)]


class NetworkCase(CommandCase):
    def machine(self, h, k, s=2, **settings):
        return self.write("machine.yaml",
                          json.dumps({"format": 1, "h": h, "k": k, "s": s, **settings}))

    def json(self, *arguments, status=0):
        return json.loads(self.banyan(*arguments, "--json", status=status).stdout)

    def traffic(self, machine, *options):
        """The figures of a run, or of a sweep, in which every packet arrived as it should."""
        figures = self.json("traffic", "--machine", machine, *options)
        for run in figures if isinstance(figures, list) else [figures]:
            self.assertEqual(run["delivered"], run["injected"])
            self.assertEqual([run[fault] for fault in FAULTS], [0] * len(FAULTS))
        return figures

    def rows(self, name):
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def link_use(self, machine, *options):
        """The transfers over each link that carried any, by sending and receiving node."""
        self.traffic(machine, *options, "--links", "links.csv")
        return {(int(row["from"]), int(row["to"])): int(row["transfers"])
                for row in self.rows("links.csv") if row["transfers"] != "0"}
