/* Finds the edges of a square with libbanyan. An argument names the engine. */
#include <banyan.h>
#include <inttypes.h>
#include <stdio.h>

enum { SIDE = 16 };

static const char program[] = "Gradient-Computation(photo, slope);\n"
                              "Threshold(slope, 100, edges);\n";

int main(int argc, char **argv)
{
    uint8_t pixels[SIDE][SIDE] = {{0}};
    for (int row = 4; row < 12; row++)
        for (int column = 4; column < 12; column++)
            pixels[row][column] = 200;
    const bh_values_t photo = {"uint8", 2, {SIDE, SIDE}, pixels, sizeof pixels};

    bh_simulator_t *simulator = NULL;
    bh_run_t *run = NULL;
    bh_values_t edges;
    bh_error_t err;
    const bool failed = bh_simulator_create(&simulator, "2,2,2", &err) ||
                        bh_simulator_set(simulator, "engine", argc > 1 ? argv[1] : "csim", &err) ||
                        bh_run_from_text(&run, simulator, program, &err) ||
                        bh_run_set_input(run, "photo", &photo, &err) ||
                        bh_run_request_output(run, "edges", &err) || bh_run_execute(run, &err) ||
                        bh_run_output(run, "edges", &edges, &err);
    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    } else {
        for (size_t i = 0; i < edges.bytes; i++)
            printf("%c%s", ((const uint8_t *)edges.data)[i] ? '#' : '.',
                   (i + 1) % SIDE ? "" : "\n");
        printf("%zu tasks, %" PRIu64 " cycles\n", bh_run_task_count(run), bh_run_cycles(run));
    }
    bh_run_destroy(run);
    bh_simulator_destroy(simulator);
    return failed;
}
