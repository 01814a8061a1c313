"""Each proof holds for runs of any length, and fails when a bug is planted in the RTL.

The router and the crossbar are made small, for speed; docs/verification.md gives the sizes.
"""
import unittest

from prover import Bug, Proof

NET, ROUTER, CROSSBAR = "net/bh_net.sv", "net/bh_router.sv", "bus/bh_crossbar.sv"
RULES = ("bh_bits.sv", NET)
ROUTERS = (*RULES, "net/bh_link.sv", ROUTER)
QUEUES = (("MAX_QUEUE_DEPTH", 4),)


def of_one_router(properties):
    return Proof(properties, ROUTERS, parameters="-chparam Ports 3", constants=QUEUES)


class ProofCase(unittest.TestCase):
    def check(self, proof, *bugs):
        self.assertEqual(proof.unproved(), [])
        for bug in bugs:
            with self.subTest(bug):
                self.assertIn(proof.properties, " ".join(proof.broken_by(bug)))


class Router(ProofCase):
    def test_a_queue_loses_duplicates_and_reorders_nothing(self):
        self.check(of_one_router("router_queue.svh"),
                   Bug(ROUTER, ">> granted[p] * Lane", "", cycles=5))

    def test_an_output_serves_one_input_and_starves_none(self):
        self.check(of_one_router("router_arbiter.svh"),
                   Bug(ROUTER, "first_q[p*8+:5]);", "5'd0);", cycles=5))

    def test_the_arbiter_chooses_the_next_request_in_the_circle(self):
        self.check(Proof("arbiter.sv", RULES), Bug(NET, "later != '0 ? later : requests", "later"))

    def test_a_flit_leaves_by_the_port_that_the_table_or_the_rule_names(self):
        self.check(of_one_router("router_route.svh"),
                   Bug(ROUTER, "destination[1:0] * 8", "destination[0] * 8", cycles=4))

    def test_the_rule_goes_to_the_level_first_and_then_from_the_lowest_bit_up(self):
        self.check(Proof("routing_rule.sv", RULES), Bug(NET, "level - 14'(down)", "level"))


class Link(ProofCase):
    def test_a_link_delivers_each_flit_exactly_once_whatever_is_damaged(self):
        # The router's own assertion is about inputs that are free here.
        self.check(Proof("link.sv", ROUTERS, "chformal -remove *bh_router*", constants=QUEUES),
                   Bug(ROUTER, "<= held[p*Lane+:Lane]", "<= '0", cycles=5),
                   Bug(ROUTER, "1'b0} & ~out_retry_q", "1'b0}", cycles=4))


class Bus(ProofCase):
    def test_a_bus_has_one_driver_and_its_answers_reach_that_driver(self):
        self.check(Proof("crossbar.svh", ("bh_bits.sv", "bus/bh_bus.sv", CROSSBAR),
                         constants=(("MAX_LEVELS", 3),)),
                   Bug(CROSSBAR, "cp_words_i[driver*WordLane+:bh_spec::BUS_WORD_BITS]",
                       "cp_words_i[driver*WordLane+:96] | (wanting[2] ? cp_words_i[192+:96] : 0)",
                       cycles=3),
                   Bug(CROSSBAR, "<= driver[3:0]", "<= 4'(bus)", cycles=4))

    def test_words_and_answers_cross_every_row_of_a_level_bus(self):
        sources = ("bus/bh_bus.sv", "bus/bh_bus_stage.sv", "bus/bh_level_bus.sv")
        self.check(Proof("level_bus.sv", sources, constants=(("BUS_FANOUT", 2),), depth=4),
                   Bug(sources[-1], "+place*Fanout+child)", "+place+child)", cycles=5))
