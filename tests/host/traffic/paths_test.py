"""Path tables: what is made, what is refused, and what the routers do with them."""
import graphlib
import json
import random

import yaml
from network_case import SOAK, NetworkCase, links_of

ROUND_THE_SQUARE = {0: [0, 1, 1, 1], 1: [3, 1, 3, 3], 3: [2, 2, 2, 3], 2: [0, 0, 2, 0]}


def routes(tables):
    for source in tables:
        for destination in tables:
            route = [source]
            while route[-1] != destination and len(route) <= len(tables):
                route.append(tables[route[-1]][destination])
            yield route


def dependencies(tables):
    """For each direction of a link, those that some route takes next."""
    graph = {}
    for route in routes(tables):
        for a, b, c in zip(route, route[1:], route[2:]):
            graph.setdefault((a, b), set()).add((b, c))
    return graph


def could_deadlock(tables):
    try:
        graphlib.TopologicalSorter(dependencies(tables)).prepare()
    except graphlib.CycleError:
        return True
    return False


class PathsCase(NetworkCase):
    def tables_of(self, machine):
        self.banyan("paths", "--machine", machine, "-o", "written.yaml")
        return yaml.safe_load((self.folder / "written.yaml").read_text())["next"]

    def machine_with(self, tables, h=1, k=2, **settings):
        self.write("paths.yaml", json.dumps({"format": 1, "next": tables}))
        return self.machine(h, k, paths="paths.yaml", **settings)


class Check(PathsCase):
    def test_the_routing_rule_has_no_cycle_of_channels(self):
        for s, most in (2, 7), (4, 4), (8, 3):
            for k in range(1, most + 1):
                for h in {1, 2, k + 1}:
                    figures = self.json("paths", "--machine", f"{h},{k},{s}")
                    self.assertFalse(figures["could_deadlock"])

    def test_tables_are_refused_exactly_if_their_dependencies_have_a_cycle(self):
        rule, draw, verdicts = self.tables_of("1,3,2"), random.Random(1), set()
        for _ in range(40):
            tables = {node: list(row) for node, row in rule.items()}
            for node, destination in (draw.sample(range(8), 2) for _ in range(12)):
                nearer = [bit for bit in (1, 2, 4) if (node ^ destination) & bit]
                tables[node][destination] = node ^ draw.choice(nearer)
            machine = self.machine_with(tables, k=3)
            verdicts.add(could_deadlock(tables))
            if could_deadlock(tables):
                self.refused(["paths", "--machine", machine], "could deadlock")
            else:
                self.assertEqual(self.json("paths", "--machine", machine)["dependencies"],
                                 sum(map(len, dependencies(tables).values())))
        self.assertEqual(verdicts, {False, True})

    def test_a_table_that_loses_a_destination_is_refused(self):
        for tables, phrase in [({0: [0, 1, 2, 1], 1: [0, 1, 0, 0]}, "destination 3 is lost"),
                               ({0: [0, 1, 2, 3]}, "no link to node 3"),
                               ({0: [0, 0, 2, 1]}, "destination 1 is lost"),
                               ({0: [1, 1, 2, 1]}, "its own"), ({0: [0, 1]}, "2 entries"),
                               ({4: [0, 1, 2, 3]}, "'4' is no node")]:
            self.refused(["traffic", "--machine", self.machine_with(tables)], "paths.yaml", phrase)
        self.refused(["topo", "--machine", self.machine(1, 2, paths="mesh", dead_links=[[0, 1]])],
                     "over a dead link")
        self.refused(["topo", "--machine", self.machine(1, 9, paths="mesh")], "up to 256 nodes")

    def test_the_deadlock_that_the_check_foresees_happens_and_is_no_saturation(self):
        self.refused(["traffic", "--machine", self.machine_with(ROUND_THE_SQUARE)],
                     "could deadlock", "0 > 1 > 3 > 2 > 0")
        machine = self.machine_with(ROUND_THE_SQUARE, allow_deadlock=True)
        light, heavy = self.json("traffic", "--machine", machine, "--rate", "0.02,1", "--cycles",
                                 500, "--warm-up", 0, "--engine", "lockstep", status=4)
        self.assertEqual([light["state"], heavy["state"]], ["stable", "deadlocked"])
        self.assertLess(heavy["delivered"], heavy["injected"])
        self.assertEqual(heavy["lost"], 0)


class Routers(PathsCase):
    def test_routers_follow_a_users_table_and_the_rule_where_it_is_silent(self):
        machine = self.machine_with({0: [0, 1, 2, 2]})
        log = self.write("log.csv", "cycle,event,from,to\n0,send,0,3\n0,send,3,0\n9,send,1,1\n")
        self.assertEqual(self.link_use(machine, "--replay", log, "--engine", "lockstep"),
                         {(0, 2): 1, (2, 3): 1, (3, 2): 1, (2, 0): 1})

    def test_the_mesh_goes_along_the_row_and_then_along_the_column(self):
        machine, gray = self.machine(1, 4, paths="mesh"), [0, 1, 3, 2]
        for route in routes(self.tables_of(machine)):
            (top, left), *_, (bottom, right) = places = [
                (gray.index(node >> 2), gray.index(node & 3)) for node in route + route[-1:]]
            self.assertEqual(len(route) - 1, abs(bottom - top) + abs(right - left))
            self.assertIn((top, right), places)
        used = self.link_use(machine, "--rate", 1, "--cycles", 200, "--engine", "lockstep")
        self.assertEqual(len(used), 2 * 2 * 4 * 3)

    def test_the_largest_tables_load_whole(self):
        machine = self.machine(4, 6, paths="mesh")
        self.banyan("paths", "--machine", machine, "-o", "mesh.yaml")
        run = self.traffic(self.machine(4, 6, paths="mesh.yaml"), "--cycles", 500,
                           "--engine", "lockstep" if SOAK else "csim")
        self.assertAlmostEqual(run["mean_hops"], 2 * (16 * 16 - 1) / (3 * 16), delta=0.15)

    def test_detours_avoid_any_dead_links_and_cannot_deadlock(self):
        draw = random.Random(2)
        for count in [1, 2, 3, 8, 20] * (20 if SOAK else 2):
            dead = draw.sample(links_of(3, 3), count)
            machine = self.machine(3, 3, dead_links=dead)
            tables = self.tables_of(machine)
            self.assertFalse(could_deadlock(tables))
            taken = {link for route in routes(tables) for link in zip(route, route[1:])}
            self.assertFalse(taken & {*dead, *((b, a) for a, b in dead)})
            self.assertEqual(self.link_use(machine, "--rate", 1, "--cycles", 800).keys(), taken)

    def test_traffic_is_refused_where_no_table_can_lead_round(self):
        for k, reason in (1, "cut the machine in two"), (9, "more nodes than a path table"):
            self.refused(["traffic", "--machine", self.machine(1, k, dead_links=[[0, 1]])],
                         "between nodes 0 and 1 is dead", reason)
