import os
import re
import shlex
import shutil
import subprocess

import numpy as np

from command_case import BANYAN, BUILD, EXAMPLES, noise, sanitizer_flags
from wave_case import MACHINE, WaveCase


class SystemC(WaveCase):
    def test_it_gives_the_cycles_and_hash_of_the_rtl(self):
        photo = "photo=" + self.save("p.npy", noise(6, 5))
        for words in (("exec", self.compile(), "--mode", "mimd"),
                      ("exec", "p.elf", "--rtl-from", 1000, "--threads", 2),
                      ("run", EXAMPLES / "edges.ban", EXAMPLES / "bright.ban", "-i", photo,
                       "--arrivals", "0,777")):
            self.assertEqual(self.outcome(*words, *MACHINE, "--engine", "systemc"),
                             self.outcome(*words, *MACHINE, "--engine", "rtl"))

    def test_it_prints_nothing_of_its_own_and_fails_as_the_rtl_does(self):
        result = self.execute("--engine", "systemc")
        self.assertEqual(result.stdout + result.stderr, "")
        for options, status in ((self.overflow(), 5), (("--max-cycles", 900), 4)):
            errors = [self.execute("--engine", engine, *options, status=status)
                      for engine in ("rtl", "systemc")]
            self.assertEqual(errors[1].stdout + errors[1].stderr.replace("systemc", "rtl"),
                             errors[0].stderr)

    def test_the_program_runs_without_it(self):
        self.assertNotIn("systemc", subprocess.check_output(["ldd", BANYAN], text=True))
        alone = shutil.copy(BANYAN, self.folder)
        result = subprocess.run([alone, "exec", self.compile(), "--engine", "systemc"],
                                cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("install libsystemc-dev", result.stderr)

    def test_the_plug_in_of_another_build_is_refused(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(BANYAN, self.folder / "bin")
        plug_in, elf = "lib/banyan/bh_systemc_bench.so", self.compile()
        ours = (BUILD / plug_in).read_bytes()
        others = [re.sub(rb"[0-9a-f]{64}\0", b"0" * 64 + b"\0", ours)]
        if not sanitizer_flags():  # Its own symbols share the name, and the edit would break them.
            others.append(ours.replace(b"bh_systemc_stamp", b"is_without_stamp"))
        for other in others:
            self.write(plug_in, other)
            result = subprocess.run([program, "exec", elf, *MACHINE, "--engine", "systemc"],
                                    cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(result.returncode, 2)
            self.assertIn("bh_systemc_bench.so is of another build", result.stderr)

    def test_the_platform_builds_from_installed_headers_and_finds_motion(self):
        def run(*words, **options):
            return subprocess.check_output(words, cwd=self.folder, text=True, **options)

        run("cmake", "--install", BUILD, "--prefix", self.folder / "usr", "--component",
            "development")
        shutil.copytree(EXAMPLES / "platform", self.folder, dirs_exist_ok=True)
        flags = run("pkg-config", "--cflags", "--libs", "banyan-systemc",
                    env={**os.environ, "PKG_CONFIG_PATH": "usr/lib/pkgconfig"})
        run("g++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "platform.cpp", "-o", "platform",
            *shlex.split(flags), *sanitizer_flags())
        self.banyan("cc", "motion.c", "-o", "motion.elf")
        frames = noise(3, 32, 32)
        self.write("frames.raw", frames.tobytes())
        logs = []
        for engine in ([], ["rtl"]):
            logs.append(run("./platform", "motion.elf", "frames.raw", "motion.raw", *engine,
                            stderr=subprocess.DEVNULL))
            motion = np.fromfile(self.folder / "motion.raw", np.uint8).reshape(2, 32, 32)
            change = abs(np.diff(frames.astype(int), axis=0))
            np.testing.assert_array_equal(motion, 255 * (change >= 40))
        self.assertIn("frame 2: ", logs[0])
        self.assertEqual(logs[0], logs[1])
