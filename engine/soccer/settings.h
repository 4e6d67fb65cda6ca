/* Checking a def. */
#ifndef THRONG_ENGINE_SOCCER_SETTINGS_H
#define THRONG_ENGINE_SOCCER_SETTINGS_H

#include <throng/soccer.h>

throng_status throng_soccer_check(const throng_soccer_def *def);

#endif
