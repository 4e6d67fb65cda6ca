#include "engine/support/c_locale.h"

#include <pthread.h>

static locale_t c_locale;

static void make_locale(void) { c_locale = newlocale(LC_ALL_MASK, "C", NULL); }

locale_t throng_enter_c_locale(void) {
    static pthread_once_t made = PTHREAD_ONCE_INIT;
    pthread_once(&made, make_locale);
    return uselocale(c_locale);
}
