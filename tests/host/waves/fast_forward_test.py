import os

import numpy as np

from command_case import EXAMPLES, noise
from wave_case import CORE, MACHINE, WaveCase, spec

DRAWS = 2 * int(os.environ.get("BANYAN_SOAK", 1))


class FastForward(WaveCase):
    def moments(self, *words):
        """Seeded cycles of each kind that is hard to move, as a run from reset shows them."""
        self.banyan(*words, "--wave", "w.fst", "--wave-scope", "tile:0.1,cp:0,cp:upper,bus:0")
        wave = self.read_wave()
        context = "level0_control.bh_level_control.g_slot[0].u_context."
        kinds = {"DMA": wave[context + "u_dma.state_q"] != spec("DMA_READY"),
                 "a read of memory": wave["level0_control.dma_reply_i.valid"] == 1,
                 "a barrier": wave[CORE + "status_q"] == spec("CORE_BARRIER"),
                 "a packet on a link": wave["level0_tile1.out_valid_o"] > 1,
                 "a division": wave[CORE + "progress_q"] != 0,
                 "a vote": wave["level0_bus0_0.answer_o.valid"] == 1,
                 "the monitor's access": wave["upper.monitor_request_i.valid"] == 1}
        random = np.random.default_rng(6)
        return [(kind, cycle) for kind, mask in kinds.items()
                for cycle in random.choice(wave.cycles[mask], DRAWS)]

    def test_moving_at_any_moment_gives_the_same_cycles_and_hash(self):
        for mode in ("simd", "mimd"):
            words = "exec", self.compile(), *MACHINE, "--mode", mode
            uninterrupted = self.outcome(*words, "--engine", "rtl")
            for kind, cycle in self.moments(*words):
                with self.subTest(mode=mode, during=kind, cycle=cycle):
                    self.assertEqual(self.outcome(*words, "--rtl-from", cycle), uninterrupted)

    def test_a_window_equals_that_of_a_run_from_reset_in_every_register(self):
        words = "exec", self.compile(), *MACHINE
        for kind, cycle in self.moments(*words)[::2]:
            window = "--wave", "w.fst", "--wave-cycles", 60
            self.banyan(*words, *window, "--wave-from", cycle)
            from_reset = self.read_wave().registers()
            self.banyan(*words, *window, "--rtl-from", cycle)
            self.assertGreater(len(from_reset), 1000)
            self.assertTrue(self.read_wave().registers() == from_reset, (kind, cycle))

    def test_a_program_of_several_partitions_moves_under_lockstep_and_threads(self):
        words = ("run", EXAMPLES / "edges.ban", EXAMPLES / "bright.ban", "--machine", "2,4,2",
                 "-i", "photo=" + self.save("p.npy", noise(12, 12)))
        on_twin = self.outcome(*words)
        for cycle in np.random.default_rng(3).integers(1, on_twin[0], DRAWS):
            self.assertEqual(self.outcome(*words, "--rtl-from", cycle, "--engine", "lockstep",
                                          "--threads", 2), on_twin, cycle)

    def test_moving_during_a_retry_keeps_the_errors_of_the_links(self):
        words = "exec", self.compile(), *MACHINE, "--bit-error-rate", 0.4
        uninterrupted = self.outcome(*words, "--wave", "w.fst", "--wave-scope", "tile:0.1")
        wave = self.read_wave()
        retries = wave.cycles[wave["level0_tile1.out_retry_o"] != 0]
        for cycle in np.random.default_rng(1).choice(retries, DRAWS):
            self.assertEqual(self.outcome(*words, "--rtl-from", cycle), uninterrupted, cycle)

    def test_lockstep_finds_a_difference_at_cycle_fifty_million(self):
        self.compile('int main(void) { for (int i = 0; i < 20000000; i++) __asm__(""); }')
        result = self.execute("--engine", "lockstep", "--rtl-from", 50000000,
                              "--flip", "tile:1.0,u_pe.u_core.mepc_q,4,50000321", status=5)
        self.assertIn("first differ at cycle 50000321\n"
                      "  where: tile (level 1, address 0), u_pe.u_core.mepc_q\n"
                      "  rtl:   0x10\n  csim:  0x0\n"
                      "  see it: add --wave bug.fst --wave-scope tile:1.0 --wave-from 50000296",
                      result.stderr)

    def test_a_run_that_ends_too_soon_says_that_the_rtl_never_ran(self):
        self.assertIn("the RTL never ran", self.execute("--rtl-from", 10**9).stderr)

    def test_every_register_is_reset(self):
        words = "exec", self.compile(), *MACHINE
        on_twin = self.outcome(*words)
        for seed in range(4 * DRAWS):
            self.assertEqual(self.outcome(*words, "--engine", "lockstep", "--random-start", seed),
                             on_twin)
