/* Contacts between agents' spheres and objects' hit boxes, swept over a step. They count as those
 * with obstacles do. */
#ifndef THRONG_KERNELS_METRICS_OBJECT_CONTACTS_H
#define THRONG_KERNELS_METRICS_OBJECT_CONTACTS_H

#include "kernels/metrics/sweep.h"
#include "kernels/objects/body.h"

KERNEL intw count_object_contacts(GLOBAL const float *objects, int count, maskw lanes, sweepw self,
                                  intw first_counted, bool surveying) {
    const floatw contact = self.radius * CONTACT_SHARE, extent = sweep_extent(&self);
    intw contacts = splati(0);
    int next = 0;
    for (int item; (item = next_item_near(object_tree(objects, count), &next, lanes, self.from,
                                          extent)) >= 0;) {
        const bodyw before = splat_object(objects, item, 0), after = splat_object(objects, item, 1);
        const hit_boxw hit = hit_box_of(&before);
        const maskw touching =
            less(distance_to_hit_box(&hit, vec_sub(before.position, self.from)), contact);
        const maskw begin =
            surveying ? touching & notw(lessi(splati(item), first_counted))
                      : notw(touching) &
                            less(least_distance_to(&before, &after, self.from, self.to), contact);
        contacts = choosei(lanes & is_solid(&before) & begin, contacts + 1, contacts);
    }
    return contacts;
}

#endif
