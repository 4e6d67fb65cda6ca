/* Every kernel of THRONG_KERNELS. A back end includes its lanes, and then this. */
#ifndef THRONG_KERNELS_STEP_KERNELS_H
#define THRONG_KERNELS_STEP_KERNELS_H

#include "kernels/step/avoid.h"
#include "kernels/step/border.h"
#include "kernels/step/census.h"
#include "kernels/step/drive.h"
#include "kernels/step/find_events.h"
#include "kernels/step/follow.h"
#include "kernels/step/list_conflicts.h"
#include "kernels/step/list_neighbors.h"
#include "kernels/step/measure.h"
#include "kernels/step/sort.h"
#include "kernels/step/tour.h"

#endif
