/* Reading each lane's row of the equipment table. */
#ifndef THRONG_KERNELS_EQUIPMENT_KIT_H
#define THRONG_KERNELS_EQUIPMENT_KIT_H

#include "kernels/equipment/table.h"
#include "kernels/lanes/vec.h"

typedef struct {
    GLOBAL const float *table; /* at the row, if all lanes have the same */
    intw starts;
    bool mixed;
} kitw;

KERNEL kitw open_kit(GLOBAL const float *table, intw rows) {
    const int some = lanei(rows, 0);
    const bool mixed = anyw(notw(equali(rows, splati(some))));
    const kitw kit = {mixed ? table : table + (size_t)some * KIT_WORDS, rows * KIT_WORDS, mixed};
    return kit;
}

KERNEL_APART floatw gather_kit(const kitw *kit, int field) {
    return gatherf(kit->table + field, kit->starts);
}

KERNEL floatw kit_value(const kitw *kit, int field) {
    return LANES > 1 && kit->mixed ? gather_kit(kit, field) : splat(kit->table[field]);
}

KERNEL intw kit_word(const kitw *kit, int field) { return as_intw(kit_value(kit, field)); }
KERNEL maskw kit_has(const kitw *kit, int field, int value) {
    return equali(kit_word(kit, field), splati(value));
}

#endif
