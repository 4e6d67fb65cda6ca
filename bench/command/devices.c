/* throng devices */
#include <stdio.h>
#include <stdlib.h>

#include "bench/command/options.h"

static json_t *devices_json(void) {
    const throng_cpu cpu = throng_get_cpu();
    json_t *sets = json_array(), *devices = json_array();
    const char *set;
    for (int i = 0, lanes; (set = throng_get_instruction_set(i, &lanes)); ++i)
        json_array_append_new(sets, json_pack("{ss si}", "name", set, "lanes", lanes));

    throng_device device;
    for (int i = 0; throng_get_device(i, &device); ++i) {
        bool exact = false;
        const char *error =
            throng_probe_device(i, &exact) == THRONG_OK ? NULL : throng_last_error();
        json_array_append_new(
            devices, json_pack("{si ss ss ss si sI sb ss*}", "device", i, "name", device.name,
                               "platform", device.platform, "type", device.gpu ? "gpu" : "cpu",
                               "compute_units", device.compute_units, "memory",
                               (json_int_t)device.memory, "exact", exact, "error", error));
    }
    return json_pack("{ss si so so}", "cpu", cpu.name, "threads", cpu.threads, "simd", sets,
                     "opencl", devices);
}

static void print_device(int index, const throng_device *device) {
    bool exact;
    const throng_status status = throng_probe_device(index, &exact);
    printf("opencl  --device %d: %s (%s)\n        %s, %d compute units, %.1f GB; %s\n", index,
           device->name, device->platform, device->gpu ? "GPU" : "CPU", device->compute_units,
           (double)device->memory * 1e-9,
           status != THRONG_OK ? throng_last_error()
           : exact             ? "exact: same bits as the other back ends"
                               : "NOT exact: results can differ from the other back ends");
}

int devices_command(int argc, char **argv) {
    if (wants_json(argc, argv, "List the back ends and OpenCL devices of this machine."))
        return print_json(devices_json());

    const throng_cpu cpu = throng_get_cpu();
    printf("simd    %s, %d threads; chosen by auto\n        ", cpu.name, cpu.threads);
    const char *set;
    for (int i = 0, lanes; (set = throng_get_instruction_set(i, &lanes)); ++i)
        printf("%s%s (--lanes %d)", i ? ", " : "", set, lanes);
    printf("\nscalar  %s, %d threads\n", cpu.name, cpu.threads);

    throng_device device;
    for (int i = 0; throng_get_device(i, &device); ++i) print_device(i, &device);
    bool exact;
    if (!throng_get_device(0, &device) && throng_probe_device(0, &exact) != THRONG_OK)
        printf("opencl  unavailable: %s\n", throng_last_error());
    return EXIT_SUCCESS;
}
